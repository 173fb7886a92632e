"""What escapes quotation, and what must not."""

import pytest
from drafting import case_of, text_of

from chartcite.clinical.glossary import load_glossary
from chartcite.composing.compose import compose
from chartcite.composing.subjects import Setting
from chartcite.composing.whole import is_sentence, with_sure_word
from chartcite.composing.words import read_words, write_words


def draft(note):
    case = case_of(note, audience="clinician")
    return text_of(compose(case, case.essential))


def supplied(text, **setting):
    words = with_sure_word(read_words(text, load_glossary()), Setting(**setting))
    return words and write_words(words)


@pytest.mark.parametrize(
    "note",
    [
        "Cardiac MRI showed edema but no scar.",
        "Troponin T rose to 0.62 overnight, then trended down.",
        "Two attempts to wean it each led to hypotension, dizzy both times.",
        "Heat, massage and stretching were all tried, no relief.",
        "Until then, swelling may persist, worse at night.",
    ],
)
def test_a_whole_sentence_is_left_word_for_word(note):
    assert draft(note).removeprefix("The ").lower() == note.lower()


@pytest.mark.parametrize(
    "text",
    [
        "last night had a fever",
        "no workouts until soreness is gone",
        "told it can recur",
        "consistent with his living will",
        "numbness from a nerve that was stretched",
        "morphine given and was ill",
    ],
)
def test_a_fragment_with_a_verb_in_it_is_no_sentence(text):
    assert not is_sentence(read_words(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("had a week of diarrhea", "the patient had a week of diarrhea"),
        ("warfarin and aspirin held on arrival", "warfarin and aspirin were held on arrival"),
        ("toxicity attributed to dehydration", "toxicity was attributed to dehydration"),
        ("gallbladder removed", "gallbladder was removed"),
        ("had grown since June", None),
        ("needs removal", None),
        ("tolerated well", None),
        ("developed nausea and switched to aspirin", None),
        ("warfarin stopped working", None),
        ("warfarin held, aspirin tomorrow", None),
        ("warfarin held for bleeding, aspirin too risky", None),
        ("surgery deferred", None),
    ],
)
def test_a_word_is_supplied_only_where_it_is_sure(text, expected):
    assert supplied(text) == expected


def test_the_patient_is_not_supplied_after_another_person():
    assert supplied("had a week of diarrhea", after_person=True) is None


def test_a_heading_does_not_lead_a_plan_that_it_does_not_describe():
    assert draft("Operations performed:\nContinue aspirin.") == "The plan was to continue aspirin."


def test_a_heading_with_a_side_is_kept():
    assert "left eye" in draft("Left eye:\nContinue timolol.").lower()


def test_a_dose_with_no_unit_does_not_run_into_its_frequency():
    assert draft("He takes gabapentin 300 t.i.d. for pain.") == "He takes gabapentin 300, three times a day for pain."
    assert "300 mg three times a day" in draft("He takes gabapentin 300 mg t.i.d. for pain.")
