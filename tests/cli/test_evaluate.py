import json
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from chartcite.cli import main

FIXTURE = Path(__file__).parents[1] / "fixtures" / "archehr"
KEY = FIXTURE / "archehr-qa_key.json"
OFFICIAL = json.loads((FIXTURE / "official_scores.json").read_text())


def evaluate(submission, task, *more, key=KEY):
    arguments = [submission, "--task", task, "--data", FIXTURE / "archehr-qa.xml", *(["--key", key] if key else [])]
    return CliRunner().invoke(main, ["evaluate", *map(str, [*arguments, *more])])


@pytest.mark.parametrize("task", OFFICIAL)
def test_scores_are_the_organisers_and_no_others(tmp_path, task):
    result = evaluate(FIXTURE / "submissions" / f"{task}.json", task, "-o", tmp_path / "scores.json")
    assert result.exit_code == 0, result.output
    assert json.loads((tmp_path / "scores.json").read_text()) == pytest.approx(OFFICIAL[task], abs=0.01)


@pytest.mark.parametrize(
    ("task", "change", "cause"),
    [
        ("2025", {"answer": "Uncited."}, "cites nothing"),
        ("2026-1", {"prediction": " "}, "blank"),
        ("2026-2", {"prediction": [1]}, "string"),
        ("2026-2", {"prediction": ["99"]}, "unknown sentence"),
        ("2026-2", {"case_id": "other"}, "e001-1 is missing from the submission"),
        ("2026-2", {"case_id": "e002-1"}, "twice"),
        ("2026-4", {"prediction": [{"answer_id": "99", "evidence_id": []}]}, "unknown answer"),
        ("2026-4", {"prediction": [{"answer_id": "1", "evidence_id": ["99"]}]}, "unknown evidence"),
        ("2026-4", {"prediction": ["1"]}, "shape"),
    ],
)
def test_an_invalid_submission_is_refused_in_one_line(tmp_path, task, change, cause):
    records = json.loads((FIXTURE / "submissions" / f"{task}.json").read_text())
    records[0] |= change
    (tmp_path / "submission.json").write_text(json.dumps(records))
    result = evaluate(tmp_path / "submission.json", task)
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert cause in result.output


@pytest.mark.parametrize(("member", "said"), [("submission.json", "overall_score"), ("a/submission.json", "its root")])
def test_a_zip_must_hold_the_submission_at_its_root(tmp_path, member, said):
    with zipfile.ZipFile(tmp_path / "submission.zip", "w") as archive:
        archive.write(FIXTURE / "submissions" / "2026-2.json", member)
    assert said in evaluate(tmp_path / "submission.zip", "2026-2").output


def test_a_missing_or_unlabelled_key_is_refused(tmp_path):
    submission = FIXTURE / "submissions" / "2026-2.json"
    assert "--key" in evaluate(submission, "2026-2", key=None).output
    assert "no evidence labels" in evaluate(submission, "2026-2", key=submission).output


def test_the_scores_never_overwrite_an_input(tmp_path):
    key = Path(shutil.copy(KEY, tmp_path))
    assert evaluate(FIXTURE / "submissions" / "2026-2.json", "2026-2", "-o", key, key=key).exit_code == 2
    assert key.read_bytes() == KEY.read_bytes()


def test_a_case_without_a_reference_answer_counts_and_is_reported(tmp_path):
    records = json.loads(KEY.read_text())
    records[0] |= {"clinician_answer_without_citations": "", "clinician_answer_sentences": []}
    (tmp_path / "key.json").write_text(json.dumps(records))
    scores = tmp_path / "scores.json"
    result = evaluate(FIXTURE / "submissions" / "2026-3.json", "2026-3", "-o", scores, key=tmp_path / "key.json")
    assert "1 of 5 cases" in result.output
    assert json.loads(scores.read_text())["rouge1"] < OFFICIAL["2026-3"]["rouge1"]
