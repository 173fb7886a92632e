import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.glossary import load_glossary
from chartcite.generation.faithfulness import is_faithful, keeps_words
from chartcite.generation.projection import projected
from chartcite.generation.questions import stays_within
from chartcite.generation.vocabulary import tokens


@pytest.mark.parametrize(
    ("statement", "rewrite"),
    [
        ("The note describes left femoral neck T-score -2.7.", "Her left femoral neck T-score was -2.7."),
        ("The note says: no palpable nodes.", "There were no palpable nodes."),
        ("CT with 3 mm stone.", "A CT showed a 3 mm stone."),
        ("Wound healing well.", "The wound healed well."),
    ],
)
def test_linking_words_may_change(statement, rewrite):
    assert is_faithful(statement, rewrite, "female", load_glossary())


@pytest.mark.parametrize(
    ("statement", "rewrite"),
    [
        ("Hysteroscopy was normal.", "Hysterectomy was normal."),
        ("T-score -2.7.", "The T-score was 2.7."),
        ("Dose 2.5 mg.", "The dose was 2, 5 mg."),
        ("No fever.", "She had fever."),
        ("Possible pneumonia.", "She had pneumonia."),
        ("Fever and rash.", "Fever because of rash."),
        ("Warfarin replaced apixaban.", "Apixaban replaced warfarin."),
        ("She is allergic to penicillin.", "She was allergic to penicillin."),
        ("Hold aspirin.", "Held aspirin."),
        ("Stable overnight.", "He was stable overnight."),
    ],
)
def test_a_new_word_order_time_or_person_is_refused(statement, rewrite):
    assert not is_faithful(statement, rewrite, "female", load_glossary())


@given(st.text())
def test_tokens_are_exact_spans_that_miss_no_sign(text):
    found = tokens(text)
    assert all(text[token.start : token.end] == token.text for token in found)
    assert "".join(token.text for token in found) == "".join(text.split())


def test_a_statement_takes_on_the_words_of_its_answer_and_keeps_its_frame():
    statement = "The note lists swallow study next AM no leak, contrast flows freely."
    pair = projected(statement, ["He went home.", "A swallow study the next morning showed no leak."], "male")
    assert pair == (
        "The note lists swallow study next morning showed no leak.",
        "A swallow study the next morning showed no leak.",
    )
    assert keeps_words(*pair, "male")


def test_an_unrelated_answer_gives_no_pair():
    assert projected("Potassium was 3.1.", ["He may drive after six weeks."], "male") is None


@pytest.mark.parametrize(
    ("question", "allowed"),
    [
        ("What are the side effects of metformin 500 mg?", True),
        ("What are the side effects of metoprolol?", False),
        ("What are the side effects of metformin 50 mg?", False),
        ("Does metformin cause pancreatitis?", False),
    ],
)
def test_a_question_may_name_only_what_the_message_names(question, allowed):
    assert (
        stays_within(question, "I take metformin 500 mg and feel sick. Is that the pill?", load_glossary()) == allowed
    )
