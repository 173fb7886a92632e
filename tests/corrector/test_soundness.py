import pytest

from chartcite.corrector.proposals import denied_verbs
from chartcite.corrector.soundness import offered
from chartcite.corrector.words import words_of


def is_offered(source, sentence, old, new, chance=0.9):
    assert old in sentence
    return bool(offered(source, sentence, [(sentence.replace(old, new), chance)]))


@pytest.mark.parametrize(
    ("source", "sentence", "old", "bad", "good"),
    [
        ("Take 3 tablets.", "Take one tablet at night.", "one tablet", "three tablet", "three tablets"),
        ("Bilateral pain.", "Pain was on the left side.", "the left side", "the bilateral side", "both sides"),
        ("Rest, ice.", "He needs rest, ice and a brace.", ", ice and a brace", ", ice", " and ice"),
        ("Failed the trial.", "He did not fail the trial.", "did not fail", "did not failed", "failed"),
        ("Hematology to see.", "A cardiology referral was sent.", "cardiology", "hematologist", "hematology"),
        ("Scan planned.", "It hurt, and no scan was planned.", "no scan", "scan", "a scan"),
        ("Nephrology agreed.", "Then cardiology agreed.", "cardiology", "renal", "nephrology"),
        ("Stop warfarin.", "She must continue warfarin today.", "continue warfarin", "stop", "stop warfarin"),
        ("On apixaban for a clot.", "She takes warfarin for a clot.", "warfarin", "clot", "apixaban"),
        ("Burn shallow, heals.", "It is not shallow, but it heals.", "not shallow, but", "shallow, but", "shallow, so"),
        (
            "Essential thrombocytosis, on aspirin. Marrow biopsy: moderate fibrosis.",
            "The marrow biopsy came back with mild fibrosis.",
            "mild fibrosis",
            "essential thrombocytosis",
            "moderate fibrosis",
        ),
    ],
)
def test_a_bad_repair_is_withheld_and_its_sound_twin_is_offered(source, sentence, old, bad, good):
    assert not is_offered(source, sentence, old, bad)
    assert is_offered(source, sentence, old, good)


def test_a_deletion_needs_more_confidence_than_a_number():
    source, sentence = "Aspirin 81 mg.", "She takes aspirin 325 mg with meals."
    assert is_offered(source, sentence, "325", "81", 0.2)
    assert not is_offered(source, sentence, " with meals", "", 0.2)
    assert is_offered(source, sentence, " with meals", "", 0.6)


def test_a_deletion_is_not_offered_behind_a_likelier_replacement():
    ranked = [("She took aspirin and zolpidem.", 0.8), ("She took aspirin.", 0.7)]
    assert offered("Took aspirin, zolpidem.", "She took aspirin and lorazepam.", ranked) == [ranked[0][0]]


def test_do_goes_with_its_negation():
    assert [one.changes[0].words for one in denied_verbs(words_of("He did not need oxygen."))] == ["needed"]
