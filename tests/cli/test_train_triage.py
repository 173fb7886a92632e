import json

from chartcite.data.records import TOPICS
from chartcite.triage.judge import Judge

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
        results = [json.loads(line) for line in run.stdout.splitlines()]
        assert [result["topic"] for result in results] == ["symptom", "result", "thanks"]  # though it learnt none
        return [result["urgent"] for result in results]

    assert urgent() == [True, False, False]
    settings = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(settings | {"urgent_from": -99}))
    assert urgent() == [True, True, True]


def test_a_set_that_lacks_a_label_is_refused(cli, tmp_path):
    run = cli("train", "triage", write_set(tmp_path / "set.tsv", ["question", "no_question"]), "-o", tmp_path / "out")
    assert run.exit_code == 2
    assert "0 messages labelled urgent" in run.stderr


def test_one_run_learns_the_topics_of_its_set(cli, tmp_path):
    colours = dict(zip(TOPICS, ["red", "blue", "green", "pink", "grey", "black", "white", "brown"], strict=True))
    rows = [f"{label}\t{topic}\t{text}, {colours[topic]}\n" for label, text in EXAMPLES.items() for topic in TOPICS]
    (tmp_path / "set.tsv").write_text("".join(rows))
    run = cli("train", "triage", tmp_path / "set.tsv", "-o", tmp_path / "model", "--folds", 1, "--epochs", 2)
    assert "set.tsv: topics right (%)" in run.stdout
    assert Judge(str(tmp_path / "model"))("green").topic == "refill"
