"""`approved`, `report` and `store` on a store."""

import csv
import datetime
import io
import json
import stat
from dataclasses import replace

import pytest
from fhir_validation import validate
from finished import ANSWER, AVOID, NOTE, SPARE, answered, unanswered, urgent, with_spare
from teamwork import decide, file_cases, state, store_of

from chartcite.data.records import Note
from chartcite.review.decisions import message_key
from chartcite.store import access, deciding, queue
from chartcite.store.database import Store

DAY = 86400


@pytest.fixture
def store(tmp_path):
    return store_of(tmp_path, *(answered(f"m{at}") for at in range(1, 5)))


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_a_reply_has_one_id_in_every_form_and_its_reviewer_and_time(cli, store, tmp_path, read_jsonl, write_jsonl):
    decide(store, 1, text="=Rest, José.")
    decide(store, 2, "rejected", reason="Hard to read")
    row = {
        "id": "m1",
        "patient_id": "p1",
        "verdict": "approved",
        "text": "x",
        "key": f"{message_key(answered().message)}-1",
    }
    cli("approved", write_jsonl("decisions.jsonl", row), "-o", tmp_path / "from-file.ndjson")
    runs = [cli("approved", store.path, "-o", tmp_path / f"out.{form}") for form in ("ndjson", "json", "csv")]
    assert {run.stderr for run in runs} == {"Wrote 1 approved; left out 1 rejected, 2 open.\n"}
    [reply], [cells] = (
        map(validate, read_jsonl(tmp_path / "out.ndjson")),
        table((tmp_path / "out.csv").read_text("utf-8")),
    )
    assert validate(json.loads((tmp_path / "out.json").read_text()))["entry"][0]["resource"] == reply
    assert reply["id"] == cells["reply_id"] == read_jsonl(tmp_path / "from-file.ndjson")[0]["id"]
    assert (reply["sender"]["display"], cells["reviewer"], cells["text"]) == ("Ana", "Ana", "'=Rest, José.")
    assert (
        reply["extension"][0]["valueDateTime"] == cells["approved"] == queue.listed(store, "approved")[0][0]["decided"]
    )
    with pytest.raises(deciding.Conflict, match="written out"):
        decide(store, 1, "open")


@pytest.mark.parametrize("form", ["ndjson", "json", "csv"])
def test_only_what_is_new_is_written_and_no_earlier_file_loses_a_reply(cli, store, tmp_path, form):
    def write(name, *options):
        return cli("approved", store.path, "-o", tmp_path / f"{name}.{form}", *options).stderr

    assert write("all").startswith("Wrote 0")
    decide(store, 1, text="One,\ntwo.")
    assert write("all").startswith("Wrote 1")
    decide(store, 2)
    assert "holds something else" in write("all", "--new")
    assert write("tuesday", "--new").startswith("Wrote 1 approved; left out 1 written before")
    assert "One," not in (tmp_path / f"tuesday.{form}").read_text("utf-8")
    assert [write("wednesday", "--new")[:7], write("all")[:7]] == ["Wrote 0", "Wrote 2"]


def test_a_purge_erases_the_text_from_the_disk_and_the_message_does_not_come_back(cli, store, tmp_path):
    old = answered("old", "Zanzibar question", notes=(NOTE, Note("n2", "Quixotic finding. " * 900)))
    old = replace(old, message=replace(old.message, patient_name="Wolfeschlegel"))
    [number] = file_cases(store, old)
    decide(store, number, "open", "Xylophone half")
    decide(store, number, "rejected", "Xylophone reply", "Ben", reason="Vexing remark")
    decide(store, 1)
    store.run("UPDATE messages SET added=added - ?1, decided=decided - ?1 WHERE number IN (1, 2, 5)", 40 * DAY)
    purge = ["store", "purge", store.path, "--older-than", 30]
    assert cli(*purge, "--dry-run").stderr.startswith("Would purge 1 message. Kept 2")
    assert cli(*purge).stderr.startswith("Purged 1 message. Kept 2")
    disk = b"".join(path.read_bytes() for path in tmp_path.iterdir()).lower()
    assert [word for word in (b"anzibar", b"uixotic", b"olfeschlegel", b"ylophone", b"exing") if word in disk] == []
    assert (b"ibuprofen" in disk, file_cases(store, old)) == (True, [])
    cli("approved", store.path, "-o", tmp_path / "out.csv")
    assert cli(*purge, "--undecided").stderr == "Purged 2 messages.\n"
    log = table(cli("store", "log", store.path).stdout)
    assert [row["action"] for row in log if row["id"] == "old"] == ["added", "edited", "rejected", "purged"]


def test_a_backup_is_whole_and_private(cli, store, tmp_path):
    decide(store, 1)
    assert cli("store", "backup", store.path, "-o", copy := tmp_path / "copy.db").exit_code == 0
    assert (state(Store(copy), 1), stat.S_IMODE(copy.stat().st_mode)) == (("approved", ANSWER, "Ana"), 0o600)
    assert cli("store", "backup", copy, "-o", store.path).exit_code == 2


def test_access_is_given_listed_and_revoked_and_no_secret_is_kept(cli, store):
    token = cli("store", "token", store.path, "portal").stdout.strip()
    link = cli("store", "invite", store.path, "José Núñez", "--url", "https://clinic.example/inbox/").stdout.strip()
    assert link.startswith("https://clinic.example/inbox/sign-in#")
    assert cli("store", "people", store.path).stdout == "José Núñez\tinvitation\nportal\ttoken\n"
    assert (access.holder(store, "token", token), access.holder(store, "session", token)) == ("portal", None)
    assert token not in str([tuple(row) for row in store.run("SELECT * FROM secrets, log")])
    assert [cli("store", "revoke", store.path, "Portal").exit_code for _ in range(2)] == [0, 2]
    assert access.holder(store, "token", token) is None


def test_the_report_counts_what_became_of_the_drafts_and_holds_no_patient_text(cli, store, tmp_path):
    dated = with_spare("m5", topic="refill")
    dated = replace(dated, message=replace(dated.message, date=datetime.date(2026, 3, 9)))
    file_cases(store, dated, urgent(), unanswered("m7", "no_evidence"))
    decide(store, 1, seconds=20)
    decide(store, 2, "rejected", reason="Hard to read: Ada hates jargon")
    decide(store, 3, "rejected", reason="Ada said so")
    decide(store, 5, text=ANSWER.replace(AVOID, SPARE))
    decide(store, 6, "phoned")
    decide(store, 7, text="Please call.", seconds=90)
    store.run("UPDATE messages SET added=decided - iif(priority=0, 600, 7200) WHERE decided")

    def report(name, *options):
        assert cli("report", store.path, "-o", tmp_path / name, *options).exit_code == 0
        return (tmp_path / name).read_text("utf-8")

    found = json.loads(report("r.json"))
    assert found["messages"] == 7
    assert found["drafts"] == {
        "unchanged": 1,
        "edited": 1,
        "own_reply": 0,
        "rejected": 2,
        "phoned": 0,
        "passed": 0,
        "open": 1,
    }
    assert (found["topics"]["refill"], found["reasons"]) == ({"edited": 1}, {"Hard to read": 1, "Other": 1})
    assert found["sentences"] == {"kept": 3, "reworded": 0, "removed": 1, "added": 1}
    assert found["share_edited"]["median"] == round(4 / 9, 3)
    waits = {name: (own["median"], own["waiting"]) for name, own in found["seconds_to_decision"].items()}
    assert waits == {"urgent": (600, 0), "routine": (7200, 1)}
    assert [found["seconds_in_review"][name]["median"] for name in ("unchanged", "own_reply", "edited")] == [
        20,
        90,
        None,
    ]
    assert [word for word in ("Ada", "spirin", "Ana") if word in report("r.html") + report("r.json")] == []
    assert json.loads(report("r.json", "--until", "2026-03-09"))["messages"] == 1
    assert "None yet" in report("r.html", "--until", "2020-01-01")
    (tmp_path / "review.html").write_text("<!doctype html>")
    assert cli("report", store.path, "-o", tmp_path / "review.html").exit_code == 2
