import json
from dataclasses import replace

import pytest

from chartcite.components.evidence_ranker import EvidenceRanker
from chartcite.components.sentence_splitter import SentenceSplitter

NOTE = (
    "Admitted with a fall at home. CT head was normal. Apixaban was stopped because of a stomach bleed. "
    "Eating a regular diet. Walks with a cane. Follow up in the eye clinic in June."
)


@pytest.fixture(scope="module")
def rank():
    ranker = EvidenceRanker()
    ranker.warm_up()
    return lambda *cases: ranker.process(SentenceSplitter().process(list(cases)))


def essential(case):
    return [item.sentence.text for item in case.essential]


def test_a_lay_question_finds_the_clinical_sentence(rank, make_case):
    [case] = rank(make_case("Why did they take me off my blood thinner?", NOTE))
    assert essential(case) == ["Apixaban was stopped because of a stomach bleed."]


def test_it_abstains_and_shows_the_nearest_sentences(rank, make_case):
    [case] = rank(make_case("What did the biopsy of my thyroid show?", NOTE))
    assert (case.status, case.evidence, len(case.nearest)) == ("no_evidence", (), 3)


def test_a_submission_guesses_where_an_inbox_abstains(rank, make_case):
    [case] = rank(make_case("What did the biopsy of my thyroid show?", NOTE, must_answer=True))
    assert case.status is None
    assert case.essential


def test_a_one_sentence_note_can_answer_or_not(rank, make_case):
    note = "Urine culture grew E. coli, start nitrofurantoin for 5 days."
    yes, no = rank(make_case("What did my urine test show?", note), make_case("When is my knee surgery?", note))
    assert (essential(yes), no.status) == ([note], "no_evidence")


def test_a_table_row_answers_a_short_question(rank, make_case):
    rows = [f"Test: {test}; Result: {value}" for test, value in [("Sodium", 139), ("Potassium", 5.4), ("Glucose", 92)]]
    [case] = rank(make_case("What was my potassium level?", "\n".join(rows)))
    assert essential(case) == [rows[1]]


def test_a_question_at_the_end_of_a_long_message_is_read(rank, make_case):
    message = "We had a lovely week by the sea with the grandchildren. " * 60 + "Why was my apixaban stopped?"
    [case] = rank(make_case(message, NOTE))
    assert "Apixaban was stopped because of a stomach bleed." in essential(case)


def test_other_messages_in_the_batch_change_no_score(rank, make_case):
    case = make_case("Why did they take me off my blood thinner?", NOTE)
    assert rank(case)[0] == rank(make_case(), case, replace(case, must_answer=True))[1]


def test_the_answer_threshold_can_be_set(cli, write_jsonl):
    inbox = write_jsonl("inbox.jsonl", {"id": "m1", "message": "Why was my apixaban stopped?", "note": NOTE})
    statuses = [
        json.loads(cli("answer", inbox, "--set", f"ranker.answer_threshold={value}").stdout)["status"]
        for value in (0, 1)
    ]
    assert statuses == ["answered", "no_evidence"]


def test_the_part_of_a_message_that_the_notes_do_not_answer_is_flagged(rank, make_case):
    [case] = rank(make_case("Why was my apixaban stopped? Is my cholesterol level high?", NOTE))
    assert case.essential
    assert case.flags == ("open_question: Is my cholesterol level high?",)
