import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.corrector.changes import Change, applied, changes_between

sentences = st.lists(st.sampled_from(["left", "knee", "2.5", "mg", "not", "was", "<7", "µg", "x-ray"]), min_size=1).map(
    " ".join
)


@given(sentences, sentences)
def test_the_changes_between_two_sentences_turn_one_into_the_other(before, after):
    assert applied(f"He {before}.", changes_between(f"He {before}.", f"He {after}.")) == f"He {after}."


def test_a_decimal_changes_as_a_whole():
    assert changes_between("Take 2.5 mg.", "Take 2.0 mg.") == [Change(5, 8, "2.0")]


@pytest.mark.parametrize(
    ("sentence", "old", "new", "expected"),
    [
        ("She had a CT scan.", "CT", "MRI", "She had an MRI scan."),
        ("Morphine was given.", "Morphine", "fentanyl", "Fentanyl was given."),
        ("No clot was seen.", "No", "", "Clot was seen."),
        ("Rest and ice, then walk.", "and ice", "", "Rest, then walk."),
        ("Vitamin A was low.", "was", "is", "Vitamin A is low."),
        ("Rest, ice.", ",", "and", "Rest and ice."),
    ],
)
def test_spaces_capitals_and_articles_follow_the_change(sentence, old, new, expected):
    start = sentence.index(old)
    assert applied(sentence, [Change(start, start + len(old), new)]) == expected
