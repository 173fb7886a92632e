import datetime
from dataclasses import replace

import pytest
from drafting import case_of

from chartcite.components.composer import Composer
from chartcite.components.quote_writer import QuoteWriter
from chartcite.components.reply_builder import ReplyBuilder
from chartcite.data.records import Note
from chartcite.errors import ChartciteError


def reply(case, writer=QuoteWriter, **settings):
    return ReplyBuilder(**settings).run(writer().run([case])["cases"])["cases"][0]


def test_the_fixed_wording_is_in_the_answer_only_and_note_text_is_no_template():
    case = reply(
        case_of("The {date} form is signed."), greeting="Hello,", sign_off="Ward 4", notice="Drafted by software."
    )
    assert case.answer == "Hello,\n\nThe {date} form is signed.\n\nWard 4\n\nDrafted by software."
    assert (case.status, len(case.draft), case.flags) == ("answered", 1, ("undated_note",))


def test_each_statement_stands_under_its_own_date():
    notes = [
        Note("a", "The dose was 10 mg.", date=datetime.date(2026, 1, 8)),
        Note("b", "The drug was stopped.", date=datetime.date(2026, 2, 19)),
        Note("c", "The cough is gone."),
    ]
    assert reply(case_of(notes, audience="clinician"), Composer).answer.split("\n\n") == [
        "From the note of February 19, 2026:\nThe drug was stopped.",
        "From the note of January 8, 2026:\nThe dose was 10 mg.",
        "From an undated note:\nThe cough is gone.",
    ]


def test_the_limit_drops_the_least_valuable_group_whole_and_keeps_its_evidence():
    note = "He may drive. However, not at night. The scan was normal."
    case = reply(case_of(note, audience="clinician", scores={"scan": 0.9}), clinician_max_words=8)
    assert case.answer == "The scan was normal."
    assert "cut_for_length: evidence 1, 2" in case.flags
    assert len(case.evidence) == 3


def test_of_equal_evidence_the_conclusion_is_kept_before_the_story():
    note = "He came in with a cough. The scan was done on Monday. The cause was a viral infection."
    assert (
        reply(case_of(note, audience="clinician"), clinician_max_words=6).answer == "The cause was a viral infection."
    )


@pytest.mark.parametrize(
    ("note", "answer"),
    [
        ("The scan was normal, and he went home the next day.", "The scan was normal."),
        ("He may drive, and he may work, unless he feels dizzy.", None),
        ("He may drive. However, he must not drive at night.", None),
        ("The scan of the chest was entirely normal.", None),
    ],
)
def test_a_clinicians_reply_is_cut_at_a_safe_boundary_or_withheld_rather_than_run_over(note, answer):
    case = reply(case_of(note, audience="clinician"), clinician_max_words=5)
    assert (case.answer, case.status) == (answer, "answered")
    assert case.evidence
    assert any(flag.startswith("cut_for_length") for flag in case.flags)
    assert any(flag.startswith("no_draft") for flag in case.flags) == (answer is None)


def test_when_nothing_fits_a_patients_best_statement_stays_whole_and_is_flagged():
    case = reply(case_of("The scan was entirely normal."), patient_max_words=3, greeting="", sign_off="")
    assert case.answer == "The scan was entirely normal."
    assert case.flags[0].startswith("over_length: 5 words")


def test_an_urgent_message_has_only_the_notes_own_words_and_no_answer():
    case = reply(replace(case_of("Pt to continue apixaban b.i.d."), urgent=True))
    assert (case.status, case.answer) == ("answered", None)
    assert [(item.text, item.check) for item in case.draft] == [("Pt to continue apixaban b.i.d.", "quoted")]


def test_a_case_with_no_evidence_still_gets_its_flags():
    case = reply(
        replace(case_of("He slept.", "Does my father have cancer? Is he ok?", essential=[]), status="no_evidence")
    )
    assert (case.answer, case.flags) == (None, ("not_the_patient: writes about their father", "sensitive: cancer"))


@pytest.mark.parametrize(
    ("note", "topics"),
    [
        ("Biopsy pending.", ["pending results"]),
        ("HIV negative, hCG positive.", ["sexually transmitted infection", "pregnancy"]),
        ("Hospice was discussed.", ["prognosis"]),
        ("Likely has months to live.", ["prognosis"]),
        ("HCV Ab reactive.", ["serious infection"]),
        ("Hep B vaccine given, alcohol swabs sent, six days left of pills.", []),
        ("Denies SI.", ["mental health"]),
        ("EtOH withdrawal.", ["substance use"]),
        ("She disclosed domestic violence.", ["abuse"]),
        ("ST depression, SI joint pain, terminal ileum normal, hearing aids.", []),
    ],
)
def test_sensitive_content_is_flagged(note, topics):
    assert [flag.removeprefix("sensitive: ") for flag in reply(case_of(note)).flags if "sensitive" in flag] == topics


@pytest.mark.parametrize(
    ("message", "is_prognosis"),
    [
        ("I have six days left. Can you refill it?", False),
        ("Only two weeks left of my pills, and I am dying to get off them.", False),
        ("How long do I have to take it?", False),
        ("They said I have 3 months left on my referral.", False),
        ("How long does my father have left?", True),
        ("The doctor said he only has a few months left.", True),
        ("I’m dying, aren’t I?", True),
    ],
)
def test_time_left_is_a_prognosis_only_when_it_is_a_persons(message, is_prognosis):
    assert ("sensitive: prognosis" in reply(case_of("The scan was normal.", message)).flags) == is_prognosis


def test_only_the_question_that_the_draft_leaves_open_is_flagged():
    case = reply(case_of("The scan showed a small stone.", "What did my scan show? Can I drive to work?"))
    assert [flag for flag in case.flags if "open" in flag] == ["open_question: Can I drive to work?"]


@pytest.mark.parametrize(
    ("question", "is_open"),
    [("Is this pancreatitis?", True), ("Could it happen again?", True), ("What was hurting me so badly?", False)],
)
def test_a_question_is_open_for_what_it_asks_and_not_for_using_other_words(question, is_open):
    case = reply(case_of("The scan showed a small stone.", f"What did my scan show? {question}"))
    assert (f"open_question: {question}" in case.flags) == is_open


@pytest.mark.parametrize(
    "settings", [{"greeting": "Dear {name},"}, {"date_heading": "Earlier:"}, {"patient_max_words": 0}, {"notice": 3}]
)
def test_an_unusable_setting_is_refused_by_name(settings):
    with pytest.raises(ChartciteError, match=next(iter(settings))):
        ReplyBuilder(**settings)


def test_a_list_number_that_was_taken_off_a_dose_is_flagged():
    case = reply(case_of("Plan:\n1.Rest\n2.25 mg hydroxyzine at night\n3.Fluids", essential=["hydroxyzine"]))
    assert "\n25 mg hydroxyzine" in case.answer
    assert case.has_flag("list_number")
    assert not reply(case_of("2.25 mg hydroxyzine at night.")).has_flag("list_number")


def test_a_bare_request_to_disregard_is_not_drafted():
    assert not reply(case_of("Please disregard.")).draft
