import csv


def test_a_message_in_another_language_comes_first_undrafted(cli, write_jsonl, read_jsonl, tmp_path):
    texts = {"en": "Why was my aspirin stopped?", "es": "Hello, estoy vomitando sangre. Should I take aspirin?"}
    note = "Aspirin was stopped because of bleeding."
    inbox = write_jsonl("inbox.jsonl", *({"id": id, "message": text, "note": note} for id, text in texts.items()))
    for _ in range(2):  # the second run counts what the first wrote
        run = cli("answer", inbox, "--pipeline", "quote", "-o", tmp_path / "out.ndjson", "-o", tmp_path / "out.csv")
        assert (run.exit_code, "0 urgent" in run.stderr) == (0, True)
    first, second = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert [first[name] for name in ("id", "status", "flags", "answer")] == ["es", "no_evidence", "not_english", ""]
    assert (second["status"], second["topic"]) == ("answered", "medication")
    assert sorted(item["priority"] for item in read_jsonl(tmp_path / "out.ndjson")) == ["routine", "urgent"]
