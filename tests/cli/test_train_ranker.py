import json
import stat
from pathlib import Path

SET = Path(__file__).parents[1] / "fixtures" / "archehr"


def f1(cli, tmp_path, task, *options):
    data = [SET / "archehr-qa.xml", "--task", task, "--key", SET / "archehr-qa_key.json"]
    assert cli("submit", *data, "-o", tmp_path / "submission.zip", *options).exit_code == 0
    assert cli("evaluate", tmp_path / "submission.zip", "--data", *data, "-o", tmp_path / "scores.json").exit_code == 0
    return json.loads((tmp_path / "scores.json").read_text())["overall_score"]


def test_going_on_from_the_shipped_ranker_fits_a_participants_cases(cli, tmp_path):
    model = tmp_path / "ranker"
    run = cli("train", "ranker", SET, "--start-from", "default", "--folds", 2, "--epochs", 6, "-o", model)
    assert run.exit_code == 0, run.output
    assert "strict micro F1, as given, before training" in run.stdout
    assert {file.name for file in model.iterdir()} == {
        "README.md",
        "model.json",
        "encoder.safetensors",
        "head.safetensors",
    }
    assert stat.S_IMODE(model.stat().st_mode) == 0o700
    assert f1(cli, tmp_path, "2026-2", "--set", f"ranker.model={model}") > f1(cli, tmp_path, "2026-2")


def test_a_trained_aligner_links_the_cases_that_it_saw(cli, tmp_path):
    model = tmp_path / "aligner"
    run = cli("train", "aligner", SET, "--folds", 2, "--epochs", 60, "-o", model)
    assert run.exit_code == 0, run.output
    assert f1(cli, tmp_path, "2026-4", "--set", f"aligner.model={model}") > 80


def test_a_folder_that_holds_other_files_is_not_written_to(cli, tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    run = cli("train", "ranker", SET, "-o", tmp_path)
    assert (run.exit_code, (tmp_path / "README.md").read_text()) == (2, "Mine.")


def test_a_label_that_names_no_sentence_is_refused_with_its_line(cli, tmp_path, write_jsonl):
    chart = {
        "id": "c",
        "notes": [{"sentences": ["Scan normal."]}],
        "messages": [{"message": "Scan?", "essential": [2]}],
    }
    run = cli("train", "ranker", write_jsonl("charts.jsonl", chart), "-o", tmp_path / "out")
    assert run.exit_code == 2
    assert "charts.jsonl line 1" in run.stderr
