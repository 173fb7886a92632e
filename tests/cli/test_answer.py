import json
import stat
import subprocess
import sys

import pytest

MESSAGE = {"id": "m1", "message": "Why was my aspirin stopped?", "note": "Aspirin was stopped because of bleeding."}


def test_the_example_inbox_is_answered_with_exact_citations_from_each_patients_notes(
    cli, examples, tmp_path, read_jsonl
):
    out = tmp_path / "out.jsonl"
    run = cli("answer", examples / "inbox.jsonl", "--notes", examples / "notes.jsonl", "-o", out)
    assert (run.exit_code, run.stdout) == (0, "")
    assert stat.S_IMODE(out.stat().st_mode) == 0o600
    assert "aspirin" not in run.stderr.lower()
    results = read_jsonl(out)
    assert "bleeding" in results[0]["answer"]
    for message, result in zip(read_jsonl(examples / "inbox.jsonl"), results, strict=True):
        own = {message["id"]: message.get("note")} | {
            note["note_id"]: note["text"]
            for note in read_jsonl(examples / "notes.jsonl")
            if note["patient_id"] == message.get("patient_id")
        }
        assert result["id"] == message["id"]
        assert all(own[item["note_id"]][item["start"] : item["end"]] == item["text"] for item in result["evidence"])


def test_bad_messages_get_results_too_and_the_status_is_1(cli, write_jsonl):
    run = cli(
        "answer", write_jsonl("inbox.jsonl", "{broken", MESSAGE, {"id": "m3", "message": "Why?", "patient_id": "x"})
    )
    assert run.exit_code == 1
    assert [json.loads(line)["status"] for line in run.stdout.splitlines()] == ["error", "answered", "error"]
    assert "3 messages: 1 answered, 0 no_evidence, 0 no_question, 2 error" in run.stderr


def test_evidence_at_the_end_of_a_long_note_is_found(cli, write_jsonl):
    filler = " ".join(f"Walked {metres} metres in the hallway with a frame." for metres in range(150))
    run = cli("answer", write_jsonl("inbox.jsonl", MESSAGE | {"note": f"{filler} {MESSAGE['note']}"}))
    assert MESSAGE["note"] in [item["text"] for item in json.loads(run.stdout)["evidence"]]


def test_a_length_limit_drops_whole_sentences_and_keeps_their_evidence(cli, write_jsonl):
    sentences = ["Aspirin was stopped because of stomach bleeding.", "Aspirin was also stopped because of bruising."]
    inbox = write_jsonl("inbox.jsonl", MESSAGE | {"note": " ".join(sentences)})
    run = cli(
        "answer", inbox, "--pipeline", "quote", "--audience", "clinician", "--set", "reply.clinician_max_words=10"
    )
    result = json.loads(run.stdout)
    assert [sentence["text"] for sentence in result["sentences"]] in ([sentences[0]], [sentences[1]])
    assert [item["text"] for item in result["evidence"]] == sentences


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.doc"], "not a known format"),
        (["-o", "inbox.jsonl"], "also an input"),
        (["-o", "missing/out.jsonl"], "cannot be written"),
        (["-o", "out.jsonl", "--set", "ranker.modle=x"], "Did you mean 'model'"),
        (["-o", "out.jsonl", "--pipeline", "wispermed"], "chartcite train"),
    ],
)
def test_unusable_input_gets_one_line_and_writes_nothing(cli, write_jsonl, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    run = cli("answer", write_jsonl("inbox.jsonl", MESSAGE), *arguments)
    assert (run.exit_code, len(run.stderr.splitlines())) == (2, 1)
    assert cause in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["inbox.jsonl"]


def test_an_unexpected_error_is_not_quoted_except_under_debug(cli, write_jsonl, monkeypatch):
    monkeypatch.setattr("chartcite.data.inbox.read_asked", lambda *_: int("patient's words"))
    inbox = write_jsonl("inbox.jsonl", MESSAGE)
    assert cli("answer", inbox).stderr.startswith("Error: Unexpected ValueError. Run again with --debug")
    for arguments in (["--debug", "answer", inbox], ["answer", inbox, "--debug"]):
        with pytest.raises(ValueError, match="patient's words"):
            cli(*arguments)


def test_help_imports_no_haystack_and_answering_no_torch(write_jsonl):
    script = """
import sys
from chartcite.cli import main
for arguments in (["--help"], ["answer", "--help"], ["pipeline", "list"]):
    main(arguments, standalone_mode=False)
assert "haystack" not in sys.modules
main(["answer", sys.argv[1]], standalone_mode=False)
assert not {"torch", "transformers"} & set(sys.modules)
"""
    run = subprocess.run(
        [sys.executable, "-c", script, write_jsonl("inbox.jsonl", MESSAGE)], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert '"status": "answered"' in run.stdout
