import json

EXAMPLES = {"urgent": "My chest hurts badly", "question": "What did the scan show", "no_question": "Thanks a lot"}


def write_set(path, labels):
    path.write_text("".join(f"{label}\t{EXAMPLES[label]} {end}\n" for label in labels for end in "abcdef"))
    return path


def test_a_trained_model_and_its_thresholds_are_used_by_answer(cli, tmp_path, write_jsonl):
    model = tmp_path / "model"
    run = cli("train", "triage", write_set(tmp_path / "set.tsv", EXAMPLES), "-o", model, "--epochs", 1)
    assert run.exit_code == 0, run.output
    assert "set.tsv: urgent caught (%): 100.0" in run.stdout

    def urgent():
        messages = [{"id": label, "message": text, "note": "Scan normal."} for label, text in EXAMPLES.items()]
        inbox = write_jsonl("inbox.jsonl", *messages)
        run = cli("answer", inbox, "--pipeline", "quote", "--set", f"triage.model={model}")
        return [json.loads(line)["urgent"] for line in run.stdout.splitlines()]

    assert urgent() == [True, False, False]
    settings = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(settings | {"urgent_from": -99}))
    assert urgent() == [True, True, True]


def test_a_set_that_lacks_a_label_is_refused(cli, tmp_path):
    run = cli("train", "triage", write_set(tmp_path / "set.tsv", ["question", "no_question"]), "-o", tmp_path / "out")
    assert run.exit_code == 2
    assert "0 messages labelled urgent" in run.stderr
