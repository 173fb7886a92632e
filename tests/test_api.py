import pytest

from chartcite import Answerer, ChartciteError, Message, Note


@pytest.mark.parametrize(
    ("question", "notes", "cause"),
    [
        (Message("m1", "Why?", patient_id="a"), [Note("n1", "Text.", "b")], "different patient ids"),
        ("Why?", [Note("n1", "Text."), Note("n1", "Other.")], "same note_id"),
        ("Why?", " ", "empty"),
    ],
)
def test_ask_refuses_notes_that_cannot_be_cited_as_one_patients(question, notes, cause):
    with pytest.raises(ChartciteError, match=cause):
        Answerer().ask(question, notes)
