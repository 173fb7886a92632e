import pytest

from chartcite.triage.cues import danger_cues, plain_alarm, too_grave_to_skip


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("My CHEST really hurts.", "present"),
        ("I have no chest pain.", "denied"),
        ("No fever, but chest pain.", "present"),
        ("What if I get chest pain?", "denied"),
        ("I had chest pain two years ago.", "past"),
        ("The chest pain from last year is back today.", "present"),
    ],
)
def test_a_sign_is_present_denied_or_past(text, told):
    assert {how for group, how in danger_cues(text) if group == "heart"} == {told}


def test_an_alarm_is_its_sentence_as_written():
    assert plain_alarm("Thanks for the form. I Can’t  breathe! Bye.") == "I Can’t  breathe!"


@pytest.mark.parametrize(
    "text",
    [
        "I am not suicidal.",
        "What do I do if I can't wake him?",
        "Years ago I took a handful of pills.",
        "I can't breathe through my nose.",
    ],
)
def test_denied_supposed_past_and_harmless_wordings_are_no_alarm(text):
    assert plain_alarm(text) is None


def test_only_a_grave_sign_that_is_present_forbids_skipping():
    assert too_grave_to_skip("Cancel today please, I fainted.")
    assert not too_grave_to_skip("Cancel today please, no bleeding or fainting.")
