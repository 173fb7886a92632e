import datetime
import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from finished import ANSWER, NOTE, STAMP, answered, unanswered, urgent
from teamwork import decide, file_cases, state, store_of

from chartcite.data.inbox import Asked
from chartcite.data.records import Note
from chartcite.data.results import result_of
from chartcite.store import deciding, filing, leaving, queue

NEWER = (NOTE, Note("n2", "Restart aspirin."))


def sent(day, text="Why?"):
    case = answered(message=text)
    return replace(case, message=replace(case.message, date=day and datetime.date(2026, 3, day)))


@pytest.mark.parametrize(
    ("again", "is_new"),
    [
        (sent(1, "Why  is\r\nthat?"), False),
        (sent(None, "Why is that?"), False),
        (replace(sent(1, "Why is that?"), notes=(replace(NOTE, note_id="notes.csv row 9"),)), False),
        (sent(2, "Why is that?"), True),
        (sent(1, "And another thing."), True),
        (answered(message="Why is that?", patient_id="p2"), True),
    ],
)
def test_a_message_is_known_by_its_id_patient_words_and_day(tmp_path, again, is_new):
    store = store_of(tmp_path, sent(1, "Why is that?"))
    assert file_cases(store, again, again) == [2] * is_new
    assert store.value("SELECT count(DISTINCT key) FROM messages") == 1 + is_new


def test_a_second_message_of_one_patient_under_one_id_is_flagged(tmp_path):
    store = store_of(tmp_path, answered(), answered(message="Other words."))
    assert [row["flags"] for row in queue.listed(store)[0]] == [[], ["duplicate_id"]]


def test_a_new_draft_sets_an_edit_aside_and_the_same_draft_keeps_it(tmp_path):
    store = store_of(tmp_path, answered("m1"), answered("m2"))
    for number in (1, 2):
        decide(store, number, "open", "Half")
    file_cases(store, answered("m1", notes=NEWER, answer="Restart it."), answered("m2", notes=NEWER))
    rows = [deciding.stored(store, number) for number in (1, 2)]
    assert [(row["reply"], json.loads(row["earlier"]), row["redone"]) for row in rows] == [
        ("Restart it.", ["Half"], 1),
        ("Half", [], 0),
    ]
    assert store.value("SELECT count(*) FROM notes") == 2


def test_a_message_decided_while_it_is_being_redrafted_is_not_changed(tmp_path):
    store, newer = store_of(tmp_path, answered()), answered(notes=NEWER, answer="Restart it.")
    [due] = filing.plan(store, [(Asked(newer), newer)])
    decide(store, 1)
    filing.file(store, due, result_of(newer, STAMP))
    assert (due.is_due, state(store, 1), filing.load(store, 1).case.notes) == (
        True,
        ("approved", ANSWER, "Ana"),
        (NOTE,),
    )


def test_a_message_on_which_a_stage_failed_is_tried_again(tmp_path):
    store, case = store_of(tmp_path, unanswered("m1", "error", error="Stage failed.")), answered(status=None)
    store.run("UPDATE messages SET inputs=?", filing._inputs(case))
    assert file_cases(store, case) == [1]


def test_the_counts_and_the_pages_agree_with_the_messages_after_any_steps(tmp_path):
    chance = random.Random(3)
    kinds = [urgent, answered, lambda id: answered(id, topic="refill", flags=("hold",))]
    store = store_of(tmp_path, *(chance.choice(kinds)(f"m{at}") for at in range(30)))
    for number in chance.sample(range(1, 31), 20):
        who = chance.choice(["Ana", "Ben"])
        decide(store, number, chance.choice(["approved", "open", "phoned", "passed"]), "Rest.", who)
    file_cases(store, *(answered(f"m{at}", notes=NEWER, topic="result") for at in range(15)))
    decide(store, 31, "phoned")
    store.run("UPDATE messages SET decided=1 WHERE verdict='phoned'")
    assert leaving.purge(store, 1, False, False)[0] > 0
    counts, (rows, _) = queue.counts(store), queue.listed(store, limit=99)
    assert counts["states"] == {name: len(queue.listed(store, name, limit=99)[0]) for name in counts["states"]}
    assert counts["reviewers"] == Counter(row["reviewer"] for row in rows if row["reviewer"])
    assert counts["topics"] == Counter(row["topic"] for row in rows if row["topic"])
    order = [(row["verdict"] != "open", row["verdict"] != "open" or not row["urgent"]) for row in rows]
    paged, after = [], -1
    while after:
        page, after = queue.listed(store, after=after, limit=4)
        paged += page
    assert (order, paged) == (sorted(order), rows)
