import pytest
from exports import attachment, bundle, ccda, document

from chartcite.data.inbox import read_inbox
from chartcite.data.notes import read_chart

SECRET = {"meta": {"security": [{"code": "R"}]}}
ABOUT = {"subject": {"reference": "Patient/a"}}
REPORT = {"resourceType": "DiagnosticReport", "presentedForm": [attachment("Text.")], **ABOUT}
RESULT = {"resourceType": "Observation", "id": "o", "code": {"text": "HIV"}, "valueString": "positive", **ABOUT}


def test_labels_are_given_in_words(samples):
    [note] = read_inbox(samples / "label.json")[0].notes
    assert note.restriction == "very restricted, not for the patient (NOPAT), preliminary"
    assert read_chart([samples / "restricted.xml"]).all_notes[0].restriction == "very restricted"


@pytest.mark.parametrize(
    "content",
    [
        document("d", **SECRET),
        bundle(document("d")) | SECRET,
        bundle(document("d", {"url": "Binary/b"}), {"resourceType": "Binary", "id": "b", **attachment("X."), **SECRET}),
        bundle(document("d"), REPORT | SECRET),
        bundle(REPORT | SECRET | {"result": [{"reference": "Observation/o"}]}, RESULT),
        bundle(
            document("d", context={"encounter": [{"reference": "Encounter/e"}]}),
            {"resourceType": "Encounter", "id": "e", **ABOUT, **SECRET},
        ),
        document("d", attachment(ccda("X.", header='<confidentialityCode code="R"/>'), "text/xml")),
        document("d", type={"coding": [{"display": "Psychotherapy note"}]}),
        REPORT | {"status": "preliminary"},
    ],
    ids=["own", "bundle", "binary", "copy", "results", "visit", "attached", "type", "report"],
)
def test_a_label_holds_for_all_that_it_covers(save, content):
    assert all(note.restriction for note in read_chart([save("a.json", content)]).all_notes)


def test_a_restricted_section_restricts_its_document(save):
    text = ccda("X.", header='<confidentialityCode code="N"/>')
    labelled = text.replace("</section>", '<confidentialityCode code="R"/></section>')
    assert [read_chart([save("a.xml", item)]).all_notes[0].restriction for item in (text, labelled)] == [
        None,
        "restricted",
    ]


@pytest.mark.parametrize(
    ("column", "closed", "open_", "words"),
    [
        ("Confidentiality", "V", "Normal", "very restricted"),
        ("restricted", True, False, "restricted"),
        ("SENSITIVE_YN", "Y", "N", "sensitive"),
        ("released", False, "Yes", "not released"),
        ("status", "Unsigned", "Signed", "unsigned"),
        ("type", "Psychotherapy Note", "Progress note", "psychotherapy note"),
    ],
)
def test_a_tables_column_restricts_a_note(write_jsonl, column, closed, open_, words):
    path = write_jsonl("a.jsonl", *({"text": f"{value}.", column: value} for value in (closed, open_, None)))
    assert [note.restriction for note in read_chart([path]).all_notes] == [words, None, None]
