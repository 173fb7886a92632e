import random

import pytest

from chartcite.errors import ChartciteError
from chartcite.training.ranker_examples import epoch_steps, examples_of
from chartcite.training.split import originals, read_sets
from chartcite.training.triage_examples import read_messages

NOTES = [
    {"date": "2026-01-05", "text": "Start lisinopril 10 mg. Diet is regular."},
    {"date": "2026-02-05", "text": "Stop lisinopril. Biopsy shows melanoma."},
]


def chart(expect, must=(), must_not=()):
    message = {"message": "?", "expect": expect, "must_cite": must, "must_not_cite": must_not}
    return {"patient_id": "p", "notes": NOTES, "messages": [message]}


def test_quotations_become_sentence_labels(write_jsonl):
    charts = chart("answer", ["Stop lis"], ["10 mg"]), chart("hold", [], ["melanoma"]), chart("decline"), chart("route")
    cases = read_sets([write_jsonl("charts.jsonl", *charts)])
    assert [[id for id, label in case.relevance.items() if label == "essential"] for case in cases] == [
        ["3"],
        ["4"],
        [],
    ]


def test_a_charts_messages_are_labelled_for_triage(write_jsonl):
    charts = write_jsonl("charts.jsonl", *map(chart, ("urgent", "route", "hold")))
    assert [message.label for message in read_messages(charts)] == ["urgent", "no_question", "question"]


def test_a_quotation_that_is_in_no_note_is_refused_with_its_line(write_jsonl):
    with pytest.raises(ChartciteError, match="line 2"):
        read_sets([write_jsonl("charts.jsonl", chart("decline"), chart("answer", ["aspirin"]))])


def test_lay_questions_are_sampled_in_training_and_never_scored(write_jsonl):
    sentences = [f"Wound {at} is clean." for at in range(20)]
    note = {"id": "n", "notes": [{"sentences": sentences}], "messages": [{"message": "?", "essential": [1]}]}
    cases = read_sets([write_jsonl("notes.jsonl", note | {"questions": dict.fromkeys(range(1, 21), "Is it ok?")})])
    drills = [one for step in epoch_steps(examples_of(cases), random.Random(0)) for one in step if one.is_drill]
    assert (len(cases), len(originals(cases)), len(drills)) == (21, 1, 6)
