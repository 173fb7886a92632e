import json

import pytest
from exports import bundle, communication, document

from chartcite.data.inbox import read_inbox


def resource(kind, **others):
    about = "patient" if kind in ("AllergyIntolerance", "Immunization") else "subject"
    return {"resourceType": kind, "id": "1", about: {"reference": "Patient/a"}, **others}


def coded(code):
    return {"coding": [{"code": code}]}


def named(text):
    return {"coding": [{"display": text}]}


def step(sequence, milligrams, days):
    repeat = {"frequency": 2, "period": 1, "periodUnit": "d", "boundsDuration": {"value": days, "code": "d"}}
    dose = {"doseQuantity": {"value": milligrams, "unit": "mg"}}
    return {"sequence": sequence, "timing": {"repeat": repeat}, "doseAndRate": [dose]}


DAY = "2026-03-04"
ORDER = resource("MedicationRequest", status="active", authoredOn=DAY, medicationCodeableConcept=named("Prednisone"))
ALLERGY = resource("AllergyIntolerance", code=named("Penicillin"), recordedDate=DAY, clinicalStatus=coded("active"))
PROBLEM = resource("Condition", code=named("Gout (disorder)"), onsetDateTime=DAY, clinicalStatus=coded("active"))
RESULT = resource("Observation", status="final", code=named("A1c"), effectiveDateTime=f"{DAY}T08:00:00Z")
VACCINE = resource("Immunization", status="completed", vaccineCode=named("Tdap"), occurrenceDateTime=DAY)


@pytest.mark.parametrize(
    ("item", "text"),
    [
        (
            ORDER | {"dosageInstruction": [step(2, 5, 1), step(1, 20, 3)], "reasonCode": [named("Gout")]},
            "Medication: Prednisone; Directions: 20 mg twice every day for 3 days, then 5 mg twice every day for "
            f"1 day; Start date: {DAY}; Status: active; Reason: Gout",
        ),
        (
            ORDER | {"dosageInstruction": [{"text": "1 tablet; daily", "asNeededBoolean": True}], "status": "on-hold"},
            f"Medication: Prednisone; Directions: 1 tablet, daily, as needed; Start date: {DAY}; Status: on hold",
        ),
        (ORDER | {"doNotPerform": True}, f"Do not take: Prednisone; Start date: {DAY}"),
        (ORDER | {"intent": "proposal"}, f"Medication: Prednisone; Start date: {DAY}; Status: proposed, not ordered"),
        (
            resource(
                "MedicationStatement",
                status="completed",
                medicationReference={"reference": "Medication/m"},
                effectivePeriod={"start": "2026-01-01", "end": DAY},
            ),
            f"Medication: Iron; Start date: 2026-01-01; End date: {DAY}; Status: completed",
        ),
        (
            ALLERGY | {"reaction": [{"manifestation": [named("Hives"), named("Wheeze")]}]},
            "Allergy: Penicillin; Reaction: Hives, Wheeze; Status: active",
        ),
        (ALLERGY | {"verificationStatus": coded("refuted")}, "Ruled out: Penicillin allergy; Status: refuted"),
        (
            PROBLEM | {"verificationStatus": coded("provisional")},
            f"Problem: Gout; Onset: {DAY}; Status: active, provisional",
        ),
        (PROBLEM | {"verificationStatus": coded("refuted")}, "Ruled out: Gout; Status: refuted"),
        (
            RESULT
            | {
                "valueQuantity": {"value": 6.9, "unit": "%"},
                "referenceRange": [{"low": {"value": 4.0, "unit": "%"}, "high": {"value": 5.6, "unit": "%"}}],
            },
            f"Test: A1c; Result: 6.9 %; Range: 4.0 - 5.6 %; Date: {DAY}; Status: final",
        ),
        (VACCINE, f"Vaccine: Tdap; Date: {DAY}; Status: completed"),
        (VACCINE | {"status": "not-done"}, f"Vaccine not given: Tdap; Date: {DAY}; Status: not done"),
        (
            resource("Encounter", status="cancelled", period={"start": DAY}, **{"class": {"code": "AMB"}}),
            f"Visit: outpatient visit; Date: {DAY}; Status: cancelled",
        ),
    ],
)
def test_an_entry_is_a_dated_row_with_its_status(save, cases_of, item, text):
    iron = {"resourceType": "Medication", "id": "m", "code": named("Iron")}
    [case] = cases_of("a", save("a.json", bundle(item, iron)))
    assert ([(note.text, str(note.date)) for note in case.notes], case.flags) == ([(text, DAY)], ())


@pytest.mark.parametrize(
    "items",
    [
        [ORDER | {"status": "entered-in-error"}],
        [ORDER | {"status": "stopped", "doNotPerform": True}],
        [ALLERGY | {"verificationStatus": coded("entered-in-error")}],
        [ORDER | {"modifierExtension": [{"url": "urn:not"}]}],
        [
            RESULT | {"valueString": "high"},
            resource("DiagnosticReport", status="entered-in-error", result=[{"reference": "Observation/1"}]),
        ],
    ],
)
def test_what_does_not_hold_is_left_out(save, cases_of, items):
    [case] = cases_of("a", save("a.json", bundle(*items, document("d"))))
    assert [note.text for note in case.notes] == ["Text."]


def test_a_reports_results_keep_their_comment_status_and_codes_and_are_given_once(samples):
    [note] = read_inbox(samples / "obs.json")[0].notes
    assert note.text.splitlines() == [
        "Test: Potassium; Result: 6.4 mmol/L; Flag: critically high (HH); Date: 2026-03-01; Status: preliminary; "
        "Comment: Specimen hemolyzed, result is not reliable.",
        "Test: LOINC 4548-4; Result: 7.1 %; Date: 2026-03-01; Status: final",
        "Test: Urine culture, Titer; Result: 1:640; Date: 2026-03-01; Status: final",
    ]


def test_a_run_cites_an_entry_and_names_the_types_that_it_skipped(cli, save):
    asked = communication("m", "Am I allergic to penicillin?")
    run = cli("answer", save("a.json", bundle(asked, ALLERGY, resource("Procedure"))), "--pipeline", "quote")
    assert json.loads(run.stdout)["evidence"][0]["note_id"] == "AllergyIntolerance/1"
    assert "FHIR resources not read: 1 Procedure." in run.stderr
