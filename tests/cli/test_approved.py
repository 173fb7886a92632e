import json
import stat

import pytest
from browsing import APPROVED, SAVED
from fhir_validation import validate
from finished import answered

from chartcite.review.decisions import message_key

KEY = message_key(answered("007").message)
YES = {"id": "007", "patient_id": "p1", "verdict": "approved", "text": "Take it.", "key": f"{KEY}-1"}
NO = YES | {"verdict": "rejected", "text": "Wrong.", "key": f"{KEY}-2"}


def test_only_approved_replies_are_written_each_once(cli, write_jsonl, read_jsonl, tmp_path):
    first = write_jsonl("a.jsonl", YES, NO, {"id": "m3", "verdict": "open", "text": "Half"})
    out = tmp_path / "replies.ndjson"
    run = cli("approved", first, write_jsonl("b.jsonl", YES), "-o", out)
    assert (run.exit_code, run.stderr) == (0, "Wrote 1 approved; left out 1 rejected, 1 open.\n")
    [reply] = map(validate, read_jsonl(out))
    assert (reply["status"], reply["payload"]) == ("preparation", [{"contentString": "Take it."}])
    assert reply["inResponseTo"][0]["reference"] == "Communication/007"
    assert reply["subject"] == {"type": "Patient", "identifier": {"value": "p1"}}
    assert stat.S_IMODE(out.stat().st_mode) == 0o600


def test_a_file_that_a_spreadsheet_saved_again_is_read(cli, read_jsonl, tmp_path):
    text = 'Monday\r\n\r\nID;Patient ID;Verdict;Text\r\nm1;p1;Approved;"\'- 5 µg; daily\r\nBye"\r\n;;;\r\n'
    (tmp_path / "d.csv").write_bytes(text.encode("cp1252"))
    assert cli("approved", tmp_path / "d.csv", "-o", tmp_path / "r.ndjson", "--encoding", "cp1252").exit_code == 0
    assert read_jsonl(tmp_path / "r.ndjson")[0]["payload"] == [{"contentString": "- 5 µg; daily\nBye"}]


@pytest.mark.parametrize("name", ["0.1.0.csv", "0.1.0.jsonl", "page.csv"])
def test_a_file_gives_the_same_resources_as_in_the_first_release(cli, read_jsonl, tmp_path, name):
    cli("approved", SAVED / name, "-o", tmp_path / "r.ndjson")
    released = read_jsonl(SAVED / "0.1.0-replies.ndjson")
    for reply in released:  # A plain patient id may be a record number, so it gives only an identifier.
        del reply["subject"]["reference"]
    assert read_jsonl(tmp_path / "r.ndjson") == released


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_the_encoding_is_only_for_the_files_that_a_spreadsheet_saved(cli, read_jsonl, tmp_path, encoding):
    files = [SAVED / name for name in ("0.1.0.jsonl", "page.csv", f"libreoffice-{encoding}.csv")]
    (own := tmp_path / "own.jsonl").write_text('{"id": "m9", "verdict": "approved", "text": "Olé"}', "utf-8")
    cli("approved", *files, own, "-o", tmp_path / "r.ndjson", "--encoding", encoding)
    assert [one["payload"][0]["contentString"] for one in read_jsonl(tmp_path / "r.ndjson")] == [*APPROVED, "Olé"]


@pytest.mark.parametrize("ids", [{"id": "007", "patient_id": "p1"}, {"id": "007"}, {"id": "7", "patient_id": "p1"}])
@pytest.mark.parametrize("order", [1, -1])
def test_a_row_with_no_key_is_checked_against_one_that_has_it(cli, write_jsonl, read_jsonl, tmp_path, ids, order):
    def run(**decision):
        files = [write_jsonl("a.jsonl", YES), write_jsonl("b.jsonl", ids | decision)]
        return cli("approved", *files[::order], "-o", tmp_path / "r.ndjson")

    conflict = run(verdict="rejected", text="")
    assert all(name in conflict.stderr for name in ("a.jsonl line 1", "b.jsonl line 1", repr(ids["id"])))
    assert (conflict.exit_code, run(verdict="approved", text="Take it.").exit_code) == (2, 0)
    assert len(read_jsonl(tmp_path / "r.ndjson")) == 1


def test_json_in_another_encoding_is_refused_whatever_the_option(cli, tmp_path):
    (tmp_path / "d.jsonl").write_text('{"id": "m9", "verdict": "approved", "text": "Olé"}', "cp1252")
    run = cli("approved", tmp_path / "d.jsonl", "-o", tmp_path / "r.ndjson", "--encoding", "cp1252")
    assert (run.exit_code, "not UTF-8 text, as JSON must be" in run.stderr) == (2, True)


def test_a_bundle_with_nothing_approved_is_valid(cli, write_jsonl, tmp_path):
    cli("approved", write_jsonl("d.jsonl", NO), "-o", tmp_path / "r.json")
    assert validate(json.loads((tmp_path / "r.json").read_text())) == {"resourceType": "Bundle", "type": "collection"}


def test_other_replies_are_replaced_only_on_request(cli, write_jsonl, tmp_path):
    def run(decision, *options):
        return cli("approved", write_jsonl("d.jsonl", decision), "-o", tmp_path / "r.ndjson", *options).exit_code

    other = YES | {"text": "Stop it."}
    assert [run(YES), run(YES), run(other), run(other, "--overwrite")] == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([YES, YES | {"verdict": "rejected"}], "different decision"),
        ([YES | {"verdict": "aproved"}], "needs an id and a verdict"),
        ([YES | {"text": " "}], "no text"),
        ([YES | {"id": "7"}], "leading zeros"),
        ([YES | {"patient_id": "p2"}], "patient id changed"),
        ([YES, '{"id": "m2", "verd'], "not valid JSON"),
        ([], "no decisions"),
    ],
)
def test_a_doubtful_file_gets_one_line_and_nothing_is_written(cli, write_jsonl, tmp_path, rows, cause):
    run = cli("approved", write_jsonl("d.jsonl", *rows), "-o", tmp_path / "r.ndjson")
    assert (run.exit_code, len(run.stderr.splitlines())) == (2, 1)
    assert cause in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["d.jsonl"]
