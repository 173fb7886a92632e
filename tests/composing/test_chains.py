"""Telegraphic chains, by the kind of fault that each rule mends."""

import pytest
from drafting import case_of, text_of

from chartcite.composing.compose import compose
from chartcite.composing.patterns import match_end
from chartcite.composing.words import read_words


def draft(note, **options):
    case = case_of(note, audience="clinician", **options)
    return text_of(compose(case, case.essential))


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("He will keep the toes, the heel may take longer.", "He will keep the toes. The heel may take longer."),
        ("Mild swelling, wound looks fine.", "There was mild swelling. The wound looks fine."),
        ("Episodes can recur, call 911 for swelling.", "Episodes can recur. The advice was to call 911 for swelling."),
        (
            "Do not change the rate, call us.",
            "The advice was not to change the rate. The advice was to call the care team.",
        ),
        ("Speech, sensation, gait all normal.", "Speech, sensation and gait were all normal."),
        ("Warfarin started, lifelong.", "Warfarin was started (lifelong)."),
        ("Incisions clean, dry and intact.", "The incisions were clean, dry and intact."),
        ("Feels nauseous, has vomited.", "The patient feels nauseous, and has vomited."),
        ("51F librarian.", "She is a 51-year-old woman, a librarian."),
        ("Complications: None.", "There were no complications."),
        ("70F CKD.", "She is a 70-year-old woman with chronic kidney disease."),
    ],
)
def test_a_comma_chain_becomes_whole_sentences(note, expected):
    assert draft(note) == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Found on routine screen.", "This was found on a routine screen."),
        ("Cannot raise arm.", "The patient cannot raise the arm."),
        ("On arrival was drowsy.", "On arrival the patient was drowsy."),
        ("Holding metformin.", "The care team is holding metformin."),
        ("Called ambulance.", "An ambulance was called."),
        ("MRI no stroke.", "The MRI showed no stroke."),
        ("Cause of death: septic shock.", "The cause of death was septic shock."),
        ("Return if no improvement.", "The advice was to return if there is no improvement."),
        ("Pain now controlled.", "Pain is now controlled."),
        ("Nurse placed splint on wrist.", "The nurse placed a splint on the wrist."),
    ],
)
def test_a_missing_subject_verb_or_article_is_supplied(note, expected):
    assert draft(note) == expected


@pytest.mark.parametrize(
    ("note", "wrong"),
    [
        ("Return if it enlarges, throbs.", "and"),
        ("Call for fever, vomiting.", "and"),
        ("Call if fever, vomiting.", ". "),
        ("Do not drive, drink alcohol.", ";"),
        ("Do not drive, drink alcohol.", "and"),
        ("No fever, cough.", "or cough"),
        ("No fever, cough.", "and cough"),
        ("Steroids hasten recovery but do not alter the outcome.", "advice"),
        ("PCP had added a diuretic, also takes doxazosin.", "and also takes"),
        ("Hgb stable, skipped the last dose.", "and skipped"),
        ("Declined surgery, chemotherapy.", "lists"),
        ("Rule out MI, PE.", "("),
        ("Hold for SBP <100, HR <55.", "("),
        ("Avoid NSAIDs, alcohol, Tylenol ok.", "("),
        ("Risk of bleeding, infection, stroke discussed.", "describes infection"),
        ("Rescan in 4 wks, sooner if fever, vomiting.", "("),
        ("Never flush the line, would bolus her.", "team would"),
        ("Prior concussion, took 3 wks to clear.", "patient took"),
        ("Localized reaction to insect bite.", "was localized"),
        ("The last time it was checked, it was normal.", ". It"),
        ("Fever, chills absent.", "here was"),
        ("Nausea, vomiting, diarrhea all denied.", "here was"),
        ("MI, PE ruled out.", "describes"),
        ("Stopped aspirin, Plavix.", "was stopped"),
        ("Sister with lupus, takes Plaquenil.", "patient"),
        ("Her sister has lupus. Takes Plaquenil.", "patient takes"),
        ("Magnesium 4 g.", "was 4"),
        ("Pulled out 2 IVs.", "was pulled"),
        ("Pins pulled in office at 3-4 wks.", "were pulled"),
        ("Knew her name, friend, address.", "describes"),
        ("Works in 9 of 10.", "patient"),
        ("Recognized after overdose.", "patient"),
        ("Agreed on aspirin.", "patient"),
        ("Eye pain or redness -> clinic.", "then"),
        ("Risks quoted: subdural 5%, infection 3%.", "was"),
        ("Etiology: carotids <30%.", "was carotids"),
        ("Given that the film was clear, it is a sprain.", ";"),
    ],
)
def test_no_joint_or_subject_is_guessed_where_it_could_change_the_meaning(note, wrong):
    assert wrong not in draft(note)


def test_a_pronoun_stays_unclear_once_its_chain_is_split():
    case = case_of("She is 9. Options reviewed with mom, she chose to wait.", essential=["Options"])
    assert "ou chose" not in text_of(compose(case, case.essential))


def test_only_what_cannot_be_read_is_quoted():
    assert draft("Sodium 128, no fever, cough.") == "Sodium was 128. The note says: “No fever, cough.”"
    assert draft("From there up ~5/day.") == "The note says: “From there up about 5 per day.”"


def test_a_bare_list_stays_under_its_heading():
    assert draft("Risks: bleeding, infection") == "Under “risks”, the note lists bleeding and infection."


@pytest.mark.parametrize(
    ("problem", "statement", "is_said"),
    [
        ("Knee osteoarthritis", "Avoid ibuprofen while on apixaban.", False),
        ("Hepatitis C", "She will be given a higher dose of the buprenorphine.", False),
        ("Hypertension", "Continue lisinopril.", True),
        ("Left knee pain", "Avoid ibuprofen while on apixaban.", True),
    ],
)
def test_a_problem_is_named_only_where_it_adds_meaning(problem, statement, is_said):
    assert draft(f"# {problem}\n{statement}", essential=[statement]).startswith("Regarding") is is_said


def test_ordinary_words_lose_their_capitals_but_warnings_and_short_forms_do_not():
    assert draft("The PCR was NEGATIVE, so it is NOT contagious.") == "The PCR was negative, so it is NOT contagious."
    assert "LET" in draft("The cut was numbed with LET.")


@pytest.mark.parametrize(
    ("pattern", "end"),
    [("~send home on|with", 4), ("=past ..:num", 6), ("sent :prep <", 3), ("sent !:adv&:word", None), ("sent $", None)],
)
def test_a_pattern_passes_over_adverbs_and_says_where_it_ends(pattern, end):
    assert match_end(read_words("sent quickly home on day 3"), pattern) == end
