import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.glossary import load_glossary
from chartcite.generation.faithfulness import faithful_part, keeps_words
from chartcite.generation.projection import projected
from chartcite.generation.questions import stays_within
from chartcite.generation.vocabulary import tokens


@pytest.mark.parametrize(
    ("statement", "rewrite"),
    [
        ("The note describes creatinine 1.9.", "Her creatinine was 1.9."),
        ("CT with 3 mm stone.", "A CT showed a 3 mm stone."),
        ("The note describes cholecystitis.", "She had cholecystitis."),
        ("Drain placed in pelvis.", "A drain was placed in the pelvis."),
    ],
)
def test_linking_words_may_change(statement, rewrite):
    assert faithful_part(statement, rewrite, "female", load_glossary()) == rewrite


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
        ("Wound healing well.", "The wound healed well."),
        ("Son asked about the tube.", "Son was asked about the tube."),
        ("Committee: not a candidate.", "Committee was not a candidate."),
        ("The note lists a repeat study in 4 weeks.", "She had a repeat study in 4 weeks."),
        ("The note lists clevidipine.", "Clevidipine."),
        ("She will follow with her cardiologist.", "She will follow a cardiologist."),
        ("She had the scan.", "She had the the scan."),
        ("Hold aspirin.", "Held aspirin."),
        ("Stable overnight.", "He was stable overnight."),
    ],
)
def test_a_new_word_order_time_or_person_is_refused(statement, rewrite):
    assert faithful_part(statement, rewrite, "female", load_glossary()) is None


def test_a_harmless_change_is_kept_beside_a_harmful_one():
    kept = faithful_part("Son asked, creatinine 1.9.", "Son was asked, creatinine was 1.9.", "male", load_glossary())
    assert kept == "Son asked, creatinine was 1.9."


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
