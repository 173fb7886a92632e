import pytest

from chartcite.evaluation.bartscore import bartscore
from chartcite.evaluation.bertscore import BertScore
from chartcite.evaluation.concepts import concept_overlap, faithful_recall, medical_weights
from chartcite.evaluation.measures import MEASURES
from chartcite.evaluation.pico import pico_overlap
from chartcite.evaluation.readability import reading_grade, syllables
from chartcite.evaluation.text import TextPair
from chartcite.runtime.generator import load_generator


def test_shorthand_and_brands_are_the_same_concept_as_what_they_stand_for():
    assert concept_overlap("Lasix for HTN.", "Furosemide for hypertension. Also warfarin.") == (4, 5)


def test_far_counts_only_reference_concepts_that_the_source_has():
    assert faithful_recall("Aspirin, warfarin.", "Aspirin, heparin.", "Aspirin, warfarin, heparin.") == (1, 2)


def test_medical_words_and_their_shorthand_weigh_double():
    assert medical_weights("Took Lasix for HTN", [(0, 4), (5, 8), (8, 10), (11, 14), (15, 18)]) == [1, 2, 2, 1, 2]


def test_pico_elements_match_once_and_within_their_kind():
    predicted = [("INT", {"aspirin"}), ("INT", {"oral", "aspirin"}), ("PAR", {"pain"})]
    assert pico_overlap(predicted, [("INT", {"aspirin", "daily"}), ("OUT", {"pain"})]) == (2, 5)
    assert pico_overlap([], predicted) == (0, 3)


def test_reading_grade_follows_the_formula():
    assert [syllables(word) for word in ("stopped", "started", "table", "dose", "anemia")] == [1, 2, 2, 1, 4]
    assert reading_grade("The cat sat on the mat. It ran.") == pytest.approx(0.39 * 4 + 11.8 - 15.59)
    assert reading_grade("...") is None


def test_meteor_credits_a_synonym():
    pairs = [TextPair(f"the {word} child", "the sick child") for word in ("ill", "red")]
    synonym, other = MEASURES["meteor"].load(None)(pairs)["meteor"].scores.values
    assert synonym > 90 > 50 > other


def test_medical_bertscore_punishes_a_wrong_drug_more_than_a_wrong_day():
    scorer, reference = BertScore(), "She took warfarin on Monday."
    plain, medical = scorer.plain_and_medical("She took insulin on Monday.", reference)
    assert medical < plain == pytest.approx(scorer.official("She took insulin on Monday.", reference))
    plain, medical = scorer.plain_and_medical("She took warfarin on Friday.", reference)
    assert medical > plain


def test_bertscore_reads_past_the_first_window():
    filler = "a " * 520
    assert BertScore().plain_and_medical(filler + "Her leg was broken in a fall.", filler)[0] < 99.9


def test_bartscore_finds_support_in_a_later_window():
    generator, text = load_generator("google/flan-t5-small"), "Warfarin was stopped because of bleeding."
    filler = "The sky is blue. " * 110
    (supported, _), (plain, medical) = (bartscore(generator, given, text) for given in (filler + text, filler))
    assert supported > plain + 1
    assert medical != plain
