import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.inbox import read_inbox
from chartcite.data.readers.dates import parse_date
from chartcite.errors import ChartciteError

GOOD = {"id": "m1", "message": "Why?", "note": "Because."}


def note(patient_id, text="Text.", note_id="n1", **others):
    return {"note_id": note_id, "patient_id": patient_id, "text": text, **others}


def test_a_message_gets_its_own_patients_notes_by_exact_id(write_jsonl):
    notes = write_jsonl("notes.jsonl", note("7", "Seven."), note("007", "Agent."), note("p", "Lower."))
    asks = [{"id": at, "message": "Why?", "patient_id": patient} for at, patient in enumerate([7, "007", "P", None])]
    cases = read_inbox(write_jsonl("inbox.jsonl", *asks), [notes])
    assert [[note.text for note in case.notes] for case in cases] == [["Seven."], ["Agent."], [], []]
    assert [case.status for case in cases] == [None, None, "error", "error"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('{"id": "m2", "message": "secret', "line 2: not valid JSON"),
        ("[" * 100_000, "line 2: not valid JSON"),
        ('["secret"]', "line 2: not a JSON object"),
        ({"id": "m2", "message": ["secret"], "note": "x"}, "line 2: `message`"),
        ({"message": "secret", "note": "x"}, "line 2: `id`"),
        ({"id": "m2", "message": "secret", "note": " "}, "note is empty"),
        ('{"id": "m2", "message": "secret", "patient_id": "a", "patient_id": "b"}', "line 2: a key is given twice"),
    ],
    ids=range(7),
)
def test_a_bad_line_is_an_error_on_that_message_alone(write_jsonl, line, error):
    first, bad, last = read_inbox(write_jsonl("inbox.jsonl", GOOD, line, GOOD | {"id": "m3"}))
    assert (first.status, last.status) == (None, None)
    assert error in bad.error
    assert "secret" not in bad.error


@pytest.mark.parametrize("content", [b"", b"id,message\n1,Why?\n", json.dumps(GOOD).encode("utf-16")])
def test_a_file_with_no_message_is_refused(tmp_path, content):
    (tmp_path / "inbox.jsonl").write_bytes(content)
    with pytest.raises(ChartciteError, match=r"inbox\.jsonl"):
        read_inbox(tmp_path / "inbox.jsonl")


def test_a_bom_blank_lines_and_other_spellings_of_keys_change_nothing(write_jsonl, tmp_path):
    (tmp_path / "odd.JSONL").write_bytes(
        b'\xef\xbb\xbf\r\n{"ID": "m1", "Message": "Why?", " NOTE": "Because."}\r\n\r\n'
    )
    assert read_inbox(tmp_path / "odd.JSONL") == read_inbox(write_jsonl("clean.jsonl", GOOD))


def test_empty_repeated_and_misdated_notes_are_reported_on_their_patient(write_jsonl):
    rows = [note("a"), note("a"), note("a", "Other."), note("a", "", "n2"), note("a", "X.", "n3", date="3/4/2026")]
    notes = write_jsonl("notes.jsonl", *rows, note("b", ""))
    inbox = write_jsonl("inbox.jsonl", *({"id": id_, "message": "Why?", "patient_id": id_} for id_ in "ab"))
    some, none = read_inbox(inbox, [notes])
    assert len({note.note_id for note in some.notes}) == len(some.notes) == 3
    assert [flag.partition(":")[0] for flag in some.flags] == ["duplicate_note_id", "note_unread", "date_unread"]
    assert "all empty" in none.error


@pytest.mark.parametrize("line", ["{broken", {"note_id": "n2", "text": "Whose?"}])
def test_a_note_that_could_be_anybodys_is_refused(write_jsonl, line):
    with pytest.raises(ChartciteError, match=r"notes\.jsonl line 2"):
        read_inbox(write_jsonl("inbox.jsonl", GOOD), [write_jsonl("notes.jsonl", note("a"), line)])


@pytest.mark.parametrize("text", ["2026-03-04", "2026-03-04T23:30:00-05:00", "20260304", "4 March 2026", "2026/03/04"])
def test_a_date_is_read_in_its_usual_spellings(text):
    assert parse_date(text) == datetime.date(2026, 3, 4)


@pytest.mark.parametrize("text", ["03/04/2026", "March 2026", "soon", "2026-02-30", "9" * 50])
def test_an_ambiguous_or_invalid_date_is_not_guessed(text):
    assert parse_date(text) is None


@given(texts=st.lists(st.text().filter(str.strip), min_size=1, max_size=4))
def test_note_text_is_read_exactly(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "exact.jsonl"
    path.write_text("\n".join(json.dumps(GOOD | {"note": text}, ensure_ascii=False) for text in texts), "utf-8")
    assert [case.notes[0].text for case in read_inbox(path)] == texts
