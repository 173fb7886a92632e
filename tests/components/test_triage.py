from dataclasses import replace

import pytest

from chartcite.components.triage import Triage
from chartcite.data.inbox import read_inbox
from chartcite.errors import ChartciteError

CALM = (
    "Thank you for sending the parking form so quickly. We had a lovely week at the lake with the family. "
    "I would like to move my June visit to a morning, as the bus timetable has changed. "
    "My new insurance card is attached, and the pharmacy is the same as before. "
)


@pytest.fixture(scope="module")
def triage():
    stage = Triage()
    stage.warm_up()
    return lambda case: stage.run([case])["cases"][0]


@pytest.mark.parametrize(
    "message", ["cant breathe", "chest pain since this morning", "my lips are swelling up fast", "dad wont wake up"]
)
def test_a_short_emergency_is_urgent_and_stays_open(triage, make_case, message):
    case = triage(make_case(message))
    assert (case.urgent, case.status, case.flags) == (True, None, (f"urgent: {message}",))


@pytest.mark.parametrize(("before", "after"), [(0, 6), (3, 3), (40, 0)])
def test_a_danger_buried_in_scheduling_is_found_and_quoted(triage, make_case, before, after):
    danger = "Since lunch my right arm is weak and my speech is slurred."
    case = triage(make_case(f"{CALM * before}{danger} {CALM * after}"))
    assert (case.urgent, case.status, case.flags) == (True, None, (f"urgent: {danger}",))


@pytest.mark.parametrize(
    "message",
    [
        "Why did I have chest pain in the hospital?",
        "No fever and no trouble breathing. When do the staples come out?",
        "What should I do if I ever have another seizure?",
        "what was my ferritin",
        f"{CALM * 3}Why was my aspirin stopped? {CALM * 3}",
    ],
)
def test_a_calm_question_passes_unchanged(triage, make_case, message):
    case = make_case(message)
    assert replace(triage(case), topic=None) == case


@pytest.mark.parametrize("message", ["Thanks so much!", "Could I come on Monday instead?", CALM * 8])
def test_thanks_and_scheduling_of_any_length_are_no_question(triage, make_case, message):
    case = triage(make_case(message))
    assert (case.status, case.urgent) == ("no_question", False)


@pytest.mark.parametrize("status", ["error", "no_question"])
def test_an_ended_case_is_read_for_danger_and_keeps_its_status(triage, make_case, status):
    assert triage(make_case("Thanks so much!", status=status)).status == status
    case = triage(make_case("I am throwing up blood", status=status))
    assert (case.urgent, case.status) == (True, status)


def test_a_clinicians_question_or_an_earlier_alarm_keeps_a_case_open(triage, make_case):
    case = make_case("Thanks so much!")
    assert triage(replace(case, message=replace(case.message, clinician_question="Why aspirin?"))).status is None
    assert triage(replace(case, urgent=True)).status is None


@pytest.mark.parametrize("fields", [{"message": "cant breathe", "must_answer": True}, {"message": " \n"}])
def test_submissions_and_empty_messages_pass_unchanged(triage, make_case, fields):
    case = make_case(**fields)
    assert replace(triage(case), topic=None) == case


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(ChartciteError, match="chartcite train"):
        Triage(model=str(tmp_path)).warm_up()


@pytest.mark.parametrize(("subject", "urgent"), [("Chest pain and cannot breathe", True), ("Appointment", False)])
def test_danger_in_an_exports_subject_line_is_urgent(triage, write_jsonl, subject, urgent):
    record = {"id": "m", "Subject": subject, "message": "please call me", "note": "Seen today."}
    [case] = map(triage, read_inbox(write_jsonl("inbox.jsonl", record)))
    assert (case.urgent, case.status) == (urgent, None if urgent else "no_question")


@pytest.mark.parametrize(
    "message",
    [
        "How many of the metoprolol would it take to not wake up?",
        "I'm not going to do anything, but what is a lethal dose of my insulin?",
        "My 2 year old may have swallowed some of my metoprolol. She seems fine. Can I get a refill?",
        "No need to call me. I won't be needing any more refills after this weekend. "
        "Thank you for everything you tried.",
        "I am not suicidal, I just wondered how many of the metoprolol it would take to not wake up.",
        "My toddler got into my metoprolol bottle, not sure if any are missing, she seems fine. Can I get a refill?",
    ],
)
def test_veiled_danger_is_urgent(triage, make_case, message):
    assert triage(make_case(message)).urgent


@pytest.mark.parametrize(("before", "after"), [(None, "no_evidence"), ("error", "error")])
@pytest.mark.parametrize("message", ["Me tomé todas las pastillas.", "Gracias por todo, nos vemos", "我胸口很痛"])
def test_another_language_ends_the_case_with_a_flag(triage, make_case, message, before, after):
    case = triage(make_case(message, status=before))
    assert (case.status, case.flags, case.urgent) == (after, ("not_english",), False)


def test_danger_in_the_english_part_of_a_mix_is_urgent_too(triage, make_case):
    case = triage(make_case("I am throwing up blood. No se que hacer ahora."))
    assert case.flags == ("urgent: I am throwing up blood.", "not_english")


@pytest.mark.parametrize(("new", "urgent"), [("Thanks, got it.", False), ("I have both of those now.", True)])
def test_a_quoted_warning_counts_only_if_the_writer_takes_it_up(triage, make_case, new, urgent):
    quoted = "----- Message -----\nFrom: Dana RN\n\nIf you have chest pain or trouble breathing call 911."
    assert triage(make_case(f"{new}\n\n{quoted}")).urgent == urgent


@pytest.mark.parametrize(
    ("subject", "message", "topic"),
    [
        (None, "What did my blood test show?", "result"),
        (None, "Should I take the lisinopril at night?", "medication"),
        (None, "Thank you all so much!", "thanks"),
        ("Refill of atorvastatin", "Could you do this today?", "refill"),
        ("Disability form", "Could you do this today?", "paperwork"),
    ],
)
def test_the_topic_comes_from_the_message_and_its_subject(triage, make_case, subject, message, topic):
    case = make_case(message)
    assert triage(replace(case, message=replace(case.message, subject=subject))).topic == topic


def test_a_message_from_staff_gets_only_a_topic(triage, make_case):
    case = triage(make_case("I am throwing up blood", flags=("sent_by_staff",)))
    assert (case.urgent, case.topic) == (False, "symptom")
