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
        ("Lisinopril held, creatinine 2.1, K 5.9.", "Lisinopril was held. Creatinine was 2.1. Potassium was 5.9."),
        ("Warfarin started, lifelong.", "Warfarin was started, lifelong."),
        ("He takes Lasix 20 mg b.i.d. This helps.", "He takes Lasix 20 mg twice a day. This helps."),
        ("Incisions clean, dry and intact.", "The incisions were clean, dry and intact."),
        ("Complications: None.", "There were no complications."),
    ],
)
def test_a_comma_chain_becomes_whole_sentences(note, expected):
    assert draft(note) == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Cannot raise arm.", "The patient cannot raise arm."),
        ("On arrival was drowsy.", "On arrival the patient was drowsy."),
        ("Called ambulance.", "An ambulance was called."),
        ("MRI no stroke.", "The MRI showed no stroke."),
        ("Cause of death: septic shock.", "The cause of death was septic shock."),
        ("Return if no improvement.", "The advice was to return if there is no improvement."),
        ("Pain now controlled.", "Pain is now controlled."),
        ("Nurse placed splint on wrist.", "The nurse placed splint on wrist."),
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


@pytest.mark.parametrize(
    "note",
    [
        "Sodium 128, no fever, cough.",
        "Vascular surgery reviewed and recommends bypass.",
        "Presented to transplant committee and declined for now.",
        "Admitted to ICU, refused surgery.",
        "Admitted to drinking.",
        "WBC 12, 61% neutrophils, 21% lymphocytes.",
        "Agitated, pulling lines, seeing children in the room.",
        "Heart rate 140, then had a seizure.",
        "Accusing staff of kidnapping.",
        "Spends hours in a hot shower.",
        "Began tracking and following commands.",
        "Continue Paxil and Xanax use was recommended.",
        "Holding off on Entresto.",
    ],
)
def test_shorthand_that_would_take_a_guess_is_quoted_whole(note):
    assert draft(note) == f"The note says: “{note}”"


@pytest.mark.parametrize(
    "note",
    [
        "The baby tolerated by mouth foods.",
        "His status continued to improve and on July 26, 2008, he went home.",
        "Her pressure has been high and so instead of metoprolol, she takes labetalol.",
        "This is a 36-year-old, gravida 3, para 3 female who has leg cellulitis.",
        "The abscess is beginning to wall off.",
        "Speech, sensation, and gait are normal.",
        "If it recurs they should lay him down, put nothing in his mouth, and call 911.",
    ],
)
def test_prose_is_left_as_it_is(note):
    assert draft(note) == note


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("GI thinks it is a GI bleed.", "Gastroenterology thinks it is a gastrointestinal bleed."),
        ("LV gram normal.", "Left ventriculogram was normal."),
        ("He had a R hemicolectomy and is weak on the L.", "He had a right hemicolectomy and is weak on the left."),
        ("He smokes 1/2 ppd.", "He smokes 1/2 pack per day."),
        ("Imp: contact dermatitis", "The assessment was contact dermatitis."),
        ("BRIEF HISTORY OF PRESENT ILLNESS: The pain is new.", "The pain is new."),
        ("CONDITION OF PATIENT AT DISCHARGE: Stable.", "Condition at discharge was stable."),
    ],
)
def test_shorthand_and_headings_are_read_by_their_place(note, expected):
    assert draft(note) == expected


def test_a_patient_is_not_told_of_themselves_as_a_stranger():
    case = case_of("27F started sertraline.")
    assert text_of(compose(case, case.essential)).startswith("The note says: “27-year-old woman started")


def test_a_bare_list_stays_under_its_heading():
    assert draft("Risks: bleeding, infection") == "Risks: bleeding, infection."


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
