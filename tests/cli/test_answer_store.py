import pytest
from teamwork import decide, state

from chartcite.store import filing
from chartcite.store.database import Store

STOPPED, RASH = "Aspirin was stopped because of bleeding.", "Aspirin was stopped because of a rash."


@pytest.fixture
def answer(cli, write_jsonl, tmp_path):
    def run(ids, notes, *options):
        asking = ({"id": id, "patient_id": f"p{id}", "message": "Why was my aspirin stopped?"} for id in ids)
        charts = ({"note_id": "n", "patient_id": f"p{id}", "text": text} for id, text in notes.items())
        files = [write_jsonl("inbox.jsonl", *asking), "--notes", write_jsonl("notes.jsonl", *charts)]
        return cli("answer", *files, "-o", tmp_path / "inbox.db", "--pipeline", "quote", *options)

    return run


def test_each_run_adds_what_is_new_and_redoes_what_waits_on_changed_notes(answer, tmp_path):
    first = answer("1234", dict.fromkeys("123", STOPPED))
    assert (first.exit_code, "Added 4 and redrafted 0." in first.stderr) == (1, True)  # 4 has no notes yet.
    store = Store(tmp_path / "inbox.db")
    approved = decide(store, 1)["reply"]
    # 2 is no longer in the inbox, and the export has nothing on 3.
    second = answer("1345", dict.fromkeys("1245", RASH))
    assert (second.exit_code, "Added 1 and redrafted 2." in second.stderr) == (0, True)
    assert [RASH in state(store, number)[1] for number in range(1, 6)] == [False, True, False, True, True]
    assert (state(store, 1)[1], STOPPED in state(store, 3)[1]) == (approved, True)
    assert [filing.load(store, number).case.notes[0].text for number in (1, 2)] == [STOPPED, RASH]
    assert "Added 0 and redrafted 0." in answer("1345", dict.fromkeys("1245", RASH)).stderr
    again = answer("15", dict.fromkeys("15", RASH), "--overwrite", "--set", "reply.sign_off=Bye")
    assert "redrafted 1." in again.stderr
    assert (state(store, 1)[1], state(store, 5)[1][-3:]) == (approved, "Bye")


def test_a_refused_run_leaves_no_store(answer, tmp_path):
    assert "no other output" in answer("1", {"1": STOPPED}, "-o", tmp_path / "review.html").stderr
    assert answer("1", {"1": STOPPED}, "--set", "nothing.here=1").exit_code == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["inbox.jsonl", "notes.jsonl"]
