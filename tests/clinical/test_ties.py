import pytest

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.notes import split_notes
from chartcite.clinical.ties import ties_of
from chartcite.data.records import Note


def ties(note):
    """The ties of the sentence that is marked with a leading `@`, as each other sentence's first word and the kind."""
    chart = split_notes([Note("n", note.replace("@", ""))])
    place = next(at for at, one in enumerate(chart) if one.end > note.index("@"))
    return {(tie.sentence.statement.split()[0], tie.kind) for tie in ties_of(chart, place, load_glossary())}


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("@Digoxin 1.25 mg daily. That was a typo. Use 0.125 mg.", {("That", "correction"), ("Use", "correction")}),
        ("@X-ray shows a fracture. Splinted. Home. Rest.\n\nAddendum: no fracture.", {("Addendum:", "correction")}),
        ("@May return Monday. Must be fever-free for a day first.", {("Must", "condition")}),
        ("@Urine culture no growth.\n\n12/19 update: grew E. coli.", {("12/19", "correction")}),
        ("@Biopsy shows cancer. Disregard the above, wrong chart.", {("Disregard", "retraction")}),
        ("@Start ramipril 5 mg. Walk daily. Eat well. Ramipril was stopped for cough.", {("Ramipril", "context")}),
        ("@Start ramipril 5 mg. She has a refractive error.", set()),
        ("If the wheeze returns, call. Rest. @Take prednisone 40 mg.", {("If", "condition")}),
        ("@Take amoxicillin 500 mg. Do not start it unless fever returns.", {("Do", "condition")}),
        ("If the wheeze returns, call. @Continue lisinopril.", set()),
        ("Asked about days with no dinner. @Skip the lispro.", {("Asked", "context")}),
        ("@Due date is October 4. Redated to October 16.", {("Redated", "correction")}),
        ("Her sister was tested. @She is BRCA1 positive.", {("Her", "person")}),
        ("Her brother was tested. @She is BRCA1 positive.", set()),
        ("72M came with his wife. @She takes warfarin.", {("72M", "person")}),
        ("Mother reports a cough.\n@Takes albuterol.", set()),
        ("Mother is anemic. The patient is well. @Takes iron.", set()),
        ("Ava has strep.\n@Amoxicillin 500 mg.\nNoah has a cold.", {("Ava", "person")}),
    ],
)
def test_a_sentence_is_tied_to_what_limits_it_and_to_nothing_else(note, expected):
    assert ties(note) == expected
