import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.chat.material import windows
from chartcite.chat.writing import cited_sentences
from chartcite.runtime.chat import as_json

FIRST, SECOND = "Aspirin was stopped.", "He bled."


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Aspirin was stopped. [1]\nHe bled. [2, 3]", [(FIRST, ("1",)), (SECOND, ("2", "3"))]),
        ("Aspirin was stopped [1]. He bled [2][3].", [(FIRST, ("1",)), (SECOND, ("2", "3"))]),
        ("Aspirin was stopped.[1] He bled. [1-3]", [(FIRST, ("1",)), (SECOND, ("1", "2", "3"))]),
        ("Aspirin was stopped. He bled. [2]", [(FIRST, ("2",)), (SECOND, ("2",))]),
        ("Aspirin was stopped. [1] He bled.", [(FIRST, ("1",)), (SECOND, ())]),
        ("[1] Aspirin was stopped.", [(FIRST, ("1",))]),
        ('```\n1. **Aspirin** was stopped ["1"]\n- He bled. [S9]\n```', [(FIRST, ("1",)), (SECOND, ("S9",))]),
        ("Take it [with food]. [1]", [("Take it [with food].", ("1",))]),
        ("[1]\n...", []),
    ],
)
def test_citations_are_read_as_models_write_them(reply, expected):
    assert [(item.text, item.citations) for item in cited_sentences(reply, {"1", "2", "3"})] == expected


@given(st.text("Ab 12[],.-\n\x1b"))
def test_any_reply_gives_only_printable_unchecked_sentences(reply):
    for sentence in cited_sentences(reply, {"1"}):
        assert sentence.text.isprintable() and sentence.check == "unchecked"


@given(st.lists(st.text("ab", max_size=30)), st.integers(50, 200))
def test_windows_hold_every_sentence_once_and_fit(texts, room):
    sentences = [{"text": text} for text in texts]
    parts = windows(sentences, room)
    assert [sentence for part in parts for sentence in part] == sentences
    assert all(len(as_json(part)) <= room for part in parts)
