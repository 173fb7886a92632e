from dataclasses import replace
from itertools import count

import pytest
from finished import ANSWER, AVOID, DIET, NOTE, SPARE, STAMP, STOPPED, unanswered, urgent, with_spare
from teamwork import decide, store_of

from chartcite import api
from chartcite.data.records import Note
from chartcite.data.results import result_of
from chartcite.review.decisions import digest
from chartcite.training.decided_charts import lessons
from chartcite.training.recommendation import advice, compared
from chartcite.training.split import read_sets
from chartcite.training.writer_examples import read_examples

FIRST = ANSWER.removesuffix(f" {AVOID}")
REWORDED = "We stopped your aspirin because of bleeding."


def patients(held_out, number):
    ids = (f"p{at}" for at in count())
    return [next(id for id in ids if (int(digest(id), 16) % 5 == 0) == held_out) for _ in range(number)]


def test_decisions_become_charts_that_training_reads(cli, tmp_path, read_jsonl, monkeypatch):
    monkeypatch.setattr(api, "verify", lambda _, text, **__: {"supported": "81 mg" not in text})
    ids, secret = patients(False, 5), Note("n9", "Therapy notes.", restriction="restricted")
    store = store_of(
        tmp_path,
        with_spare(patient_id=ids[0], notes=(NOTE, secret)),
        with_spare(patient_id=ids[1], flags=("not_the_patient: writes about their father",)),
        unanswered("m3", "no_evidence", patient_id=ids[2]),
        with_spare(patient_id=ids[3]),
        urgent(),
        with_spare(patient_id=patients(True, 1)[0]),
    )
    decide(store, 1, text=f"{REWORDED} {SPARE}")
    decide(store, 2, text=f"Aspirin 81 mg was stopped for bleeding. {AVOID}")
    decide(store, 3, text="Hello. Please avoid ibuprofen.")
    decide(store, 4, "rejected", reason="Hard to read")
    decide(store, 5, text=ANSWER)
    decide(store, 6)
    run = cli("learn", "export", store.path, "-o", out := tmp_path / "decided.jsonl")
    assert (run.stderr, "Therapy" in out.read_text()) == ("Wrote 3 messages and 3 rewrites; held out 1.\n", False)
    charts = read_jsonl(out)
    assert charts[0]["notes"][0]["sentences"][1::2] == [STOPPED, DIET]
    assert [(chart["reader"], chart["rewrites"]) for chart in charts] == [
        ("you", {"2": REWORDED, "4": SPARE}),
        ("your father", {"3": AVOID}),
        ("you", {}),
    ]
    assert [[label[0] for label in case.relevance.values()] for case in read_sets([out])] == [
        ["n", "e", "n", "e"],
        ["n", "e", "e", "s"],
        ["n", "n", "e", "n"],
    ]
    assert REWORDED in [example.target.strip() for example in read_examples([out], "rewrite")]
    assert cli("learn", "export", store.path, "-o", out).exit_code == 2


@pytest.mark.parametrize(
    ("number", "tuned", "verdict"),
    [
        (20, "better", "Recommended: it is better in evidence and wording"),
        (19, "better", "Not recommended yet"),
        (20, "the same", "Not recommended: any gain may be chance"),
        (20, "garbled", "Not recommended: it is worse in wording"),
    ],
)
def test_only_a_clear_gain_with_no_loss_is_recommended(tmp_path, number, tuned, verdict):
    cases = [with_spare(patient_id=id) for id in patients(True, number)]
    store = store_of(tmp_path, *cases)
    with store.transaction():
        for at in range(number):
            decide(store, at + 1, text=FIRST)
    changes = {"better": {"answer": FIRST}, "garbled": {"answer": "No."}}
    own = [replace(case, draft=case.draft[:1], **changes[tuned]) if tuned in changes else case for case in cases]
    results = ([result_of(case, STAMP) for case in side] for side in (own, cases))
    assert advice(compared(list(lessons(store)), *results), number).startswith(verdict)


def test_compare_drafts_the_held_out_messages_with_both_pipelines(cli, tmp_path):
    store = store_of(tmp_path, *(with_spare(patient_id=patients(held, 1)[0]) for held in (True, False)))
    for number in (1, 2):
        decide(store, number, text=f"Hello. {STOPPED}")
    run = cli("learn", "compare", store.path, "--against", "quote", "--set", "reply.greeting=Hello.")
    held_out, evidence, wording, verdict = run.stdout.splitlines()
    assert (held_out[:32], verdict[:19]) == ("Held out: 1 message of 1 patient", "Not recommended yet")
    assert (evidence.endswith("gain +0.0"), float(wording.split()[-1]) > 0) == (True, True)


def test_a_note_that_its_type_or_banner_restricts_teaches_nothing(tmp_path):
    secrets = (Note("n8", "Therapy notes.", type="Psychotherapy"), Note("n9", "Not for proxy access\nTherapy began."))
    store = store_of(tmp_path, with_spare(patient_id="p", notes=(NOTE, *secrets)))
    decide(store, 1, text=ANSWER)
    [lesson] = lessons(store)
    assert {one.note_id for one in lesson.sentences} == {NOTE.note_id}
