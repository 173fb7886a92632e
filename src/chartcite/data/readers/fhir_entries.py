"""The chart's structured entries as rows of `Column: value`. What is not so gets another first column."""

from collections.abc import Iterator
from typing import Any

from chartcite.data.readers import fhir_values as values
from chartcite.data.readers.fhir import Resource, concept, every, first
from chartcite.data.readers.fhir_values import concepts, day, joined

Columns = dict[str, str]
TYPES = {  # The note's type, and where its date stands.
    "MedicationRequest": ("Medication order", "authoredOn dispenseRequest.validityPeriod.start"),
    "MedicationStatement": ("Medication statement", "dateAsserted effectiveDateTime effectivePeriod.start"),
    "AllergyIntolerance": ("Allergy", "recordedDate lastOccurrence onsetDateTime"),
    "Condition": ("Problem", "abatementDateTime recordedDate onsetDateTime onsetPeriod.start"),
    "Observation": ("Result", "effectiveDateTime effectiveInstant effectivePeriod.start issued"),
    "Immunization": ("Immunization", "occurrenceDateTime recorded"),
    "Encounter": ("Visit", "period.start"),
}
PLANS = ("MedicationRequest", "Encounter")
"""That one of these was cancelled is itself a fact of the chart."""
_ENDED = ("stopped", "completed", "cancelled")


def entry(resource: Resource, medication: Any = None, report: Any = None) -> dict[str, str | None]:
    """The fields of its note. `medication` is the resource that it refers to, and `report` the one that lists it."""
    data, (kind, date_paths) = resource.data, TYPES[resource.type]
    date = next((found for path in date_paths.split() if len(found := day(data, path)) == 10), "")
    if kind == "Result":
        rows = list(_results(data, date or day(report, *date_paths.split()), first(report, "status")))
    elif kind.startswith("Medication"):
        rows = list(_medication(data, medication))
        ended = rows[0]["End date"] if rows and first(data, "status") == "completed" else ""
        date = max(date, ended) if len(ended) == 10 else date
    else:
        rows = [{"Allergy": _allergy, "Problem": _problem, "Immunization": _vaccine, "Visit": _visit}[kind](data)]
    whole = [row for row in rows if next(iter(row.values())) and row.get("Result") != ""]
    if every(data, "modifierExtension"):  # FHIR forbids using a resource whose modifier is not understood.
        whole = []
    comment = joined((first(note, "text") for note in every(data, "note")), " ")
    return {
        "note_id": f"{resource.type}/{first(data, 'id')}" if first(data, "id") else resource.full_url,
        "text": "\n".join(_line({**row, "Comment": comment}) for row in whole),
        "date": date,
        "type": kind,
        "unread": "has a name, value or modifier that cannot be read. Read it yourself." if whole != rows else None,
    }


def _line(row: Columns) -> str:
    return "; ".join(f"{name}: {' '.join(value.replace(';', ',').split())}" for name, value in row.items() if value)


def _status(data: Any) -> str:
    return first(data, "status").replace("-", " ")


def _reason(data: Any) -> str:
    return concepts(data, "reasonCode", "reasonReference")


def _medication(data: Any, medication: Any) -> Iterator[Columns]:
    name = concept(data, "medicationCodeableConcept") or concept(medication, "code")
    name = name or first(data, "medicationReference.display")
    dosages, status = every(data, "dosageInstruction") + every(data, "dosage"), _status(data)
    bounds = [item for dosage in dosages for item in every(dosage, "timing.repeat.boundsPeriod")]
    bounds = bounds or every(data, "effectivePeriod")
    start = min((day(item, "start") for item in bounds), default="") or day(data, "effectiveDateTime", "authoredOn")
    end = max((day(item, "end") for item in bounds), default="") if all(day(item, "end") for item in bounds) else ""
    directions, why = values.directions(dosages), concepts(data, "statusReason")
    if True in every(data, "doNotPerform"):
        if status not in _ENDED:
            barred = f"{name} ({directions})" if name and directions else name
            yield {"Do not take": barred, "Start date": start, "End date": end, "Reason": joined([_reason(data), why])}
        return
    if status == "draft" or (first(data, "intent") in ("proposal", "option") and status == "active"):
        status = "proposed, not ordered"
    yield {
        "Medication": name,
        "Directions": directions,
        "Start date": start,
        "End date": end,
        "Status": status,
        "Reason": _reason(data),
        "Status reason": why,
        "Refills": first(data, "dispenseRequest.numberOfRepeatsAllowed") if status == "active" else "",
    }


def _clinical_status(data: Any) -> str:
    clinical, verified = (
        (first(data, f"{name}.coding.code", f"{name}.text", name)).lower()
        for name in ("clinicalStatus", "verificationStatus")
    )
    return verified if verified == "refuted" else joined([clinical, verified * (verified != "confirmed")])


def _allergy(data: Any) -> Columns:
    name, status = concept(data, "code", "reaction.substance"), _clinical_status(data)
    if status == "refuted":
        return {"Ruled out": name and f"{name} allergy", "Status": status}
    return {
        "Allergy": name,
        "Reaction": concepts(data, "reaction.manifestation") or first(data, "reaction.description"),
        "Status": status,
        "Severity": joined(map(str, every(data, "reaction.severity"))),
        "Type": "intolerance" * (first(data, "type") == "intolerance"),
    }


def _problem(data: Any) -> Columns:
    name, status = concept(data, "code"), _clinical_status(data)
    if status == "refuted":
        return {"Ruled out": name, "Status": status}
    onset = day(data, "onsetDateTime", "onsetPeriod.start") or first(data, "onsetString")
    ended = day(data, "abatementDateTime", "abatementPeriod.end") or first(data, "abatementString")
    return {"Problem": name, "Onset": onset, "Status": status, "End date": ended, "Site": concepts(data, "bodySite")}


def _results(data: Any, date: str, report_status: str) -> Iterator[Columns]:
    """A panel has no value of its own, only components or members."""
    components, name = every(data, "component"), concept(data, "code")
    for item in [data, *components]:
        result = values.result(item) or "pending" * (_status(data) == "registered")
        if item is not data or result or not (components or every(data, "hasMember")):
            yield {
                "Test": name if item is data else joined([name, concept(item, "code")]),
                "Result": result,
                "Range": values.reference_range(item),
                "Flag": joined(values.worded("flags", flag) for flag in concepts(item, "interpretation").split(", ")),
                "Date": date,
                "Status": _status(data) or report_status,
            }


def _vaccine(data: Any) -> Columns:
    return {
        "Vaccine not given" if _status(data) == "not done" else "Vaccine": concept(data, "vaccineCode"),
        "Date": day(data, "occurrenceDateTime") or first(data, "occurrenceString"),
        "Status": joined([_status(data), "subpotent dose" * (True in every(data, "isSubpotent"))]),
        "Reason": concepts(data, "statusReason"),
    }


def _visit(data: Any) -> Columns:
    start, end = day(data, "period.start"), day(data, "period.end")
    return {
        "Visit": concept(data, "type", "serviceType") or values.worded("visits", first(data, "class.code")) or "visit",
        "Date": start,
        "Reason": _reason(data),
        "Status": _status(data),
        "End date": end * (end != start),
        "With": concepts(data, "participant.individual"),
    }
