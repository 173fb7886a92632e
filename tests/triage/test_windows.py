from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from chartcite.triage.windows import WINDOW_WORDS, sentences, windows

MESSAGES = st.lists(st.sampled_from(["pain ", "ok. ", "why?\n", "é" * 70, "  ", "a b c d e f g h i j "]), max_size=80)


@given(MESSAGES.map("".join) | st.text())
def test_sentences_are_exact_and_lose_nothing(message):
    found = sentences(message)
    assert all(sentence in message for sentence in found)
    assert "".join("".join(found).split()) == "".join(message.split())


@given(MESSAGES.map("".join))
def test_windows_are_short_and_exact_and_keep_neighbours_together(message):
    found = windows(message)
    assert all(window in message and len(window.split()) <= WINDOW_WORDS for window in found)
    for first, second in pairwise(sentences(message)):
        assert any(first in window and second in window for window in found)


def test_a_message_with_no_stops_is_still_cut():
    assert len(windows("word " * 500)) > 7
