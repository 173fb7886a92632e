import re

import pytest
from drafting import case_of, text_of
from hypothesis import given, settings
from hypothesis import strategies as st

from chartcite.clinical.facts import changed_facts
from chartcite.composing import compose as module
from chartcite.composing import labels, statement
from chartcite.composing.compose import compose, reword_for_patient
from chartcite.data.records import DraftSentence

DAUGHTER = "My father is home now. Why was he so unwell?"


def draft(note, **options):
    """The draft without the glossary's explanations, whose wording is not under test."""
    case = case_of(note, **options)
    sentences = compose(case, case.essential)
    text = text_of(sentences)
    for edit in (edit for sentence in sentences for edit in sentence.edits if edit.kind == "explanation"):
        text = text.replace(edit.after, edit.before)
    return text


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Drain removed POD2.", "The drain was removed on day 2 after surgery."),
        ("Sodium 128, potassium normal.", "Sodium was 128. Potassium was normal."),
        ("Cr 2.1 -> 1.0.", "Creatinine went from 2.1 to 1.0."),
        ("Denies fever, chills, cough.", "The patient denies fever, chills, cough."),
        ("No fever, rash or swelling.", "There was no fever, rash or swelling."),
        ("Continue metformin 500 mg BID.", "The plan was to continue metformin 500 mg twice a day."),
        ("Stopped lisinopril for cough.", "Lisinopril was stopped for cough."),
        ("Bleeding stopped.", "Bleeding stopped."),
        ("CT with small effusion.", "The CT showed a small effusion."),
        ("Podiatry offered to operate.", "Podiatry offered to operate."),
        ("I think that we need a biopsy.", "The clinician thinks that the care team needs a biopsy."),
        ("She has type I diabetes.", "She has type I diabetes."),
        ("Do not drive.", "The advice was not to drive."),
        ("No driving for 6 weeks.", "The note specifies no driving for 6 weeks."),
        ("Allergies: penicillin", "The allergy list includes penicillin."),
        ("Family history:\n- Colon cancer at 50", "The family history includes colon cancer at 50."),
        (
            "Discontinued medications:\n1. Warfarin 5 mg daily",
            "The discontinued medicines include warfarin 5 mg daily.",
        ),
        ("Return if:\n- fever >101\n- chest pain", "Return if: fever greater than 101; chest pain."),
        ("Hold aspirin if platelets <50.", "The plan was to hold aspirin if platelets are less than 50."),
        ("I advised him to rest.", "He was advised to rest."),
        ("We will go ahead and order a scan.", "The plan was to order a scan."),
        ("Dx peripartum cardiomyopathy.", "The diagnosis was peripartum cardiomyopathy."),
        ("CT head no bleeding.", "The CT of the head showed no bleeding."),
        ("INR 4.6.", "INR was 4.6."),
        ("Rotate among arms and thighs.", "The advice was to rotate among arms and thighs."),
        ("HPI: The pain began on Monday.", "The pain began on Monday."),
    ],
)
def test_a_fragment_becomes_a_clinicians_sentence(note, expected):
    assert draft(note, audience="clinician") == expected


@pytest.mark.parametrize(
    ("note", "wrong"),
    [
        ("Aspirin, Plavix held.", "Plavix was held"),
        ("If fever, cultures sent and drain removed.", "was removed"),
        ("Plan:\n- Drain out POD3", "was out"),
        ("CT with contrast for pain.", "showed"),
        ("Risks: bleeding, severe pain", "here was"),
        ("Call if:\n- severe pain", "here was"),
        ("Denies fever, pain relieved by rest.", "was relieved"),
        ("Asked to see for low platelets.", "patient asked"),
        ("Calcium 500 mg daily.", "was 500"),
        ("Creon x2 w/ meals.", "week"),
        ("Total hip not favored given low demand.", "was given"),
        ("Stop date to be set in clinic.", "plan was"),
        ("Vaccine too remote to be implicated.", "is to be"),
        ("Two attendings reviewed independently.", "were reviewed"),
        ("Overnight wear + dirty case = presumed source.", "advice"),
        ("Vomited x3 d/t pain.", "days"),
        ("Finger pain at rest, numbness or a blue color means poor flow.", "here was"),
        ("A head CT obtained because of her fall showed no bleeding.", "was obtained"),
        ("Was consented for hysterectomy, not needed.", "patient not needed"),
        ("If you feel a pop, call an ambulance.", "calls"),
        ("Should he fail, a procedure may be discussed.", "and a"),
        ("LET, irrigated, sutured.", "advice"),
        ("Goal INR 2-3.", "was"),
        ("On methotrexate.", "was on"),
        ("Family upset we did not give more, explained overfilling raises pressure.", "and explained"),
        ("Harmless, dose related.", "dose was"),
        ("Sons due to visit, pain controlled.", "a visit"),
        ("MRI age appropriate.", "age was"),
        ("Smear positive, probe = MAC.", "means"),
        ("Plan:\n- Paracetamol regular", "was regular"),
        ("A and B are precancerous.", "a and"),
        ("Follow up CT showed a mass.", "up a CT"),
    ],
)
def test_no_verb_is_guessed_where_it_could_change_the_meaning(note, wrong):
    assert wrong not in draft(note, audience="clinician")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("She takes her pills and feels well.", "You take your pills and feel well."),
        ("He was seen and has improved.", "You were seen and have improved."),
        ("We gave her morphine for her back.", "The care team gave you morphine for your back."),
        ("Given her age, she waited.", "Given your age, you waited."),
        ("Mr. Okafor is a 60-year-old man who smokes.", "You are a 60-year-old man who smokes."),
        ("She is well. Her sister says she fell.", "You are well. Her sister says she fell."),
        ("He saw Dr. Lee, and he will operate.", "He saw Dr. Lee, and he will operate."),
        ('She said "I feel dizzy" today.', 'You said "I feel dizzy" today.'),
        ("Ms. Lee gave a kidney to her brother.", "Ms. Lee gave a kidney to her brother."),
        ("Ms. Lee was admitted for her knee.", "You were admitted for your knee."),
        ("It came from her prior surgery.", "It came from your prior surgery."),
        ("Keep your leg up.", "Keep your leg up."),
        ("She thus meets the criteria.", "You thus meet the criteria."),
    ],
)
def test_the_patient_is_you_only_where_the_pronoun_is_surely_theirs(note, expected):
    assert draft(note) == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("She takes 2.5 mg daily.", "You take 2.5 milligrams daily."),
        ("She takes 1 mg daily.", "You take 1 milligram daily."),
        ("She has a 7 cm cyst.", "You have a 7 centimeter cyst."),
        ("She had IV fluids in the ICU.", "You had intravenous fluids in the intensive care unit."),
        ("If it bleeds go to the hospital.", "If it bleeds, go to the hospital."),
    ],
)
def test_a_patient_reads_units_and_familiar_forms_in_words(note, expected):
    assert draft(note) == expected


@pytest.mark.parametrize("note", ["The disease is stage IV.", "The airway is Mallampati IV."])
def test_the_numeral_iv_is_not_explained_as_a_vein(note):
    case = case_of(note)
    assert "vein" not in text_of(compose(case, case.essential))


def test_a_sentence_takes_two_explanations_and_conditions_come_first():
    case = case_of("She takes warfarin, metformin and lisinopril, and has cellulitis.")
    (sentence,) = compose(case, case.essential)
    assert [edit.before for edit in sentence.edits if edit.kind == "explanation"] == ["warfarin", "cellulitis"]


def test_a_relative_reads_about_their_father_once_and_then_he():
    note = "The patient had a fall. The patient broke his wrist. Keep your arm up."
    assert (
        draft(note, message=DAUGHTER) == "Your father had a fall. He broke his wrist. The advice is to keep his arm up."
    )


def test_a_problem_name_is_kept_and_terms_are_explained_once():
    case = case_of("# AKI: Cr peaked at 2.1, resolved w/ IV fluids. Cr now 1.0.", DAUGHTER)
    text = text_of(compose(case, case.essential))
    assert text.startswith("Regarding acute kidney injury")
    assert text.lower().count("creatinine") == 2
    assert text.lower().count("creatinine (") == 1


def test_a_leading_this_brings_in_and_cites_its_antecedent():
    case = case_of("He slept well. A rash appeared. This was attributed to amoxicillin.", essential=["attributed"])
    assert [(part.citations, part.continues) for part in compose(case, case.essential)] == [
        (("2",), False),
        (("3",), True),
    ]


def test_a_dose_with_no_drug_brings_in_the_drug():
    assert "sertraline" in draft("She takes sertraline. Sleep is poor. Increase to 100 mg daily.", essential=["100 mg"])


def test_a_qualifier_comes_with_its_statement():
    case = case_of("He may resume aspirin. However, if bleeding recurs he must stop.", essential=["resume"])
    assert [part.continues for part in compose(case, case.essential)] == [False, True]


def test_a_repeat_is_said_once_with_both_citations():
    case = case_of("The wound is clean. He walks daily. The wound is clean.")
    assert [part.citations for part in compose(case, case.essential)] == [("1", "3"), ("2",)]


def test_the_conclusion_comes_first():
    assert draft("The headache is throbbing.\nImp: migraine").startswith("The assessment was migraine")


def test_each_edit_is_recorded():
    case = case_of("Tolerated diet w/o nausea.")
    assert [edit.kind for edit in compose(case, case.essential)[0].edits] == ["shorthand", "sentence", "person"]


def test_an_edit_that_loses_a_fact_gives_way_to_a_lighter_one_and_then_to_the_quotation(monkeypatch):
    note = "He should not take aspirin w/ food."
    monkeypatch.setattr(labels, "as_sentences", lambda words, _: [[word for word in words if word.key != "not"]])
    assert draft(note, audience="clinician") == "He should not take aspirin with food."
    monkeypatch.setattr(statement, "spell_out", lambda *_: ("He should take aspirin.", []))
    assert draft(note, audience="clinician") == note


def test_fluent_sentences_are_reworded_for_the_patient_and_keep_their_check():
    sentences = [DraftSentence("She was treated for HTN.", ("1",), "supported")]
    (reworded,) = reword_for_patient(case_of("She has HTN."), sentences)
    assert reworded.text.startswith("You were treated for hypertension (")
    assert (reworded.citations, reworded.check) == (("1",), "supported")


PARTS = st.sampled_from(
    [
        *("Hgb <7", "K 3.1", "no fever or chills", "denies chest pain", "left knee swollen", "right drain removed"),
        *(
            "continue apixaban 5 mg BID",
            "hold metformin until Friday",
            "if INR >3.5 stop warfarin",
            "possible pneumonia",
        ),
        *("her mother had a stroke", "she takes 2 tablets q6h", "CT w/o bleeding", "I doubt infection", "not improved"),
        *("lisinopril increased to 20 mg", "likely viral", "do not drive for 2 wks", "call us unless you feel well"),
    ]
)
STATEMENTS = st.builds(
    str.join, st.sampled_from([", ", "; ", " but ", " so "]), st.lists(PARTS, min_size=1, max_size=4)
)
READERS = st.sampled_from(
    [("patient", "Why am I ill?"), ("patient", "My wife is ill. Is she ok?"), ("clinician", "Why?")]
)


@settings(derandomize=True, max_examples=250, deadline=None)
@given(STATEMENTS, READERS)
def test_protected_facts_survive_every_edit_without_help_from_the_guard(note, reader):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "keeps_facts", lambda *_, **__: True)
        text = draft(f"{note}.", audience=reader[0], message=reader[1])
    changes = changed_facts(note, text)
    assert [fact.normal for fact in changes.lost if fact.kind != "team"] == []
    assert [fact.normal for fact in changes.added if fact.kind != "team" and fact.normal != "wife"] == []
    assert re.findall(r"\d[\d.]*\d|\d", text) == re.findall(r"\d[\d.]*\d|\d", note)


PIECES = ["#", "-", "1.", ":", ";", ",", ".", "(", ")", '"', "=", "->", "?", "\n", "no", "so", "and", "I", "her", "you"]
PIECES += [
    "please",
    "will",
    "do",
    "not",
    "patient",
    "Plan:",
    "FH:",
    "day",
    "3",
    "POD1",
    "w/",
    "stopped",
    "aspirin",
    "é",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map(" ".join), READERS)
def test_any_scrap_of_a_note_gives_cited_sentences(note, reader):
    case = case_of(note, reader[1], reader[0])
    ids = {sentence.id for sentence in case.sentences}
    for sentence in compose(case, case.essential):
        assert sentence.text.strip()
        assert sentence.citations
        assert set(sentence.citations) <= ids
