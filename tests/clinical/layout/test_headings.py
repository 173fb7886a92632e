import pytest

from chartcite.clinical.layout.notes import split_notes
from chartcite.clinical.layout.sections import section_kind
from chartcite.data.records import Note, Span


def headings(text):
    return [sentence.heading for sentence in split_notes([Note("n", text)])]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("FHx", "family history"),
        ("FAMILY HISTORY:", "family history"),
        ("Allergies/Adverse Reactions", "allergies"),
        ("Discontinued medications", "discontinued drugs"),
        ("STOP taking these medications", "discontinued drugs"),
        ("Medications on hold", "held drugs"),
        ("Discharge Meds", "medications"),
        ("PMH", "past history"),
        ("A/P", "plan"),
        ("Brief Hospital Course", "generic"),
        ("Lungs", "labelled"),
        ("Call us if you have", "lead-in"),
        ("# AKI", "problem"),
        ("", ""),
    ],
)
def test_section_kind(heading, kind):
    assert section_kind(heading) == kind


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FHx: Mother had DM. Father had CAD.\nStarted metformin.", ["FHx", "FHx", ""]),
        ("FHx: Mother had DM. Patient started metformin.", ["FHx", ""]),
        ("# AKI: Resolved.\nHome today.", ["AKI", ""]),
        ("# AKI: Resolved.\n- recheck Monday\n\nHome today.", ["AKI", "AKI", ""]),
        ("# AKI: Prerenal.\nGave fluids.\n# Gout: Quiet.\nHome today.", ["AKI", "AKI", "Gout", ""]),
        ("Hospital Course:\n# AKI\nGave fluids.\n\nHome today.", ["Hospital Course", "AKI", "AKI", "Hospital Course"]),
        ("Family history:\nMother: breast cancer\nFather: MI\n\nShe feels well.", ["Family history"] * 3 + [""]),
        ("Family history:\nMother had DM\nLungs: clear\nHome today.", ["Family history"] * 2 + ["Lungs", ""]),
        ("Stopped meds:\n\n1. Lisinopril: cough\n\n2. Aspirin\nTake apixaban.", ["Stopped meds"] * 3 + [""]),
        ("Stopped meds:\n- aspirin\nNew meds:\n- apixaban", ["Stopped meds"] * 2 + ["New meds"] * 2),
        ("Stopped meds: aspirin\n- warfarin\nTake apixaban.", ["Stopped meds"] * 2 + [""]),
        ("1) High PSA\nMRI first.\n2) Gout\nNo flare.", ["High PSA"] * 2 + ["Gout"] * 2),
        ("1. Rest.\n2. Ice.\nReturn Monday.", [""] * 3),
        ("Itching\nUse lotion.\n\nSleep\nKeep a routine.", ["Itching"] * 2 + ["Sleep"] * 2),
        ("Allergies:\nDrug: penicillin; Reaction: hives", ["Allergies"] * 2),
        ("HPI\nCough.\n\nALLERGIES\nNone.\n\nSeen today.", ["HPI"] * 2 + ["ALLERGIES"] * 2 + [""]),
    ],
)
def test_a_heading_covers_its_own_statements_and_no_others(text, expected):
    assert headings(text) == expected


def test_a_heading_alone_is_marked_and_a_run_in_one_holds_itself():
    sentences = split_notes([Note("n", "Plan:\nRest.\n# AKI: Resolved.")])
    assert [(s.heading_id, s.is_heading) for s in sentences] == [("1", True), ("1", False), ("3", False)]


def test_given_spans_get_headings_too():
    note = Note("n", "# AKI\nCr peaked.\nIt resolved.", spans=(Span("a", 0, 16), Span("b", 17, 29)))
    assert [(s.heading, s.heading_id, s.is_heading) for s in split_notes([note])] == [("AKI", "a", False)] * 2
