import json
from pathlib import Path

import pytest
import yaml

import chartcite.pipelines

PRESETS = sorted(Path(chartcite.pipelines.__file__).with_name("presets").glob("*.yaml"))


@pytest.mark.parametrize("preset", PRESETS, ids=lambda path: path.stem)
def test_every_preset_triages_first(preset):
    pipeline = yaml.safe_load(preset.read_text("utf-8"))
    assert pipeline["components"]["triage"]["type"] == "chartcite.components.triage.Triage"
    assert {"sender": "triage.cases", "receiver": "splitter.cases"} in pipeline["connections"]


def test_the_example_inbox_shows_each_status_and_succeeds(cli, examples):
    run = cli("answer", examples / "inbox.jsonl", "--notes", examples / "notes.jsonl")
    results = [json.loads(line) for line in run.stdout.splitlines()]
    assert run.exit_code == 0
    assert {result["status"] for result in results} == {"answered", "no_evidence", "no_question"}
    [urgent] = [result for result in results if result["urgent"]]
    assert urgent["evidence"]
    assert urgent["answer"] is None


def test_an_emergency_from_an_unknown_patient_is_an_urgent_error(cli, write_jsonl):
    run = cli("answer", write_jsonl("inbox.jsonl", {"id": "m1", "message": "I am coughing blood", "patient_id": "x"}))
    result = json.loads(run.stdout)
    assert (result["status"], result["urgent"]) == ("error", True)
    assert "urgent: I am coughing blood" in result["flags"]
    assert "coughing" not in run.stderr
