"""Notes as clinics type them. A draft matches `says` (null: there is none), not `never`, and carries any `flag`."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from chartcite.cli import main

FILE = Path(__file__).parents[1] / "fixtures" / "layouts.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    out = tmp_path_factory.mktemp("layouts") / "out.jsonl"
    assert CliRunner().invoke(main, ["answer", str(FILE), "-o", str(out)]).exit_code == 0
    return {result["id"]: result for result in map(json.loads, out.read_text("utf-8").splitlines())}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_the_draft_says_what_the_page_does(case, results):
    result = results[case["id"]]
    if case["says"] is None:
        assert result["answer"] is None
    else:
        assert re.search(case["says"], result["answer"], re.IGNORECASE)
        assert "never" not in case or not re.search(case["never"], result["answer"], re.IGNORECASE)
    assert "flag" not in case or case["flag"] in [flag.partition(":")[0] for flag in result["flags"]]
    assert all(case["note"][item["start"] : item["end"]] == item["text"] for item in result["evidence"])


def test_a_row_cites_the_line_that_names_its_columns(results):
    result = results["layout-3"]
    cited = [item["text"] for item in result["evidence"] if item["id"] in result["sentences"][0]["citations"]]
    assert [text.split()[0] for text in cited] == ["Test", "Potassium"]


def test_a_quotation_keeps_its_lead_in_and_leaves_an_empty_box(cli, write_jsonl):
    inbox = write_jsonl("inbox.jsonl", *(case for case in CASES if case["id"] in ("checkbox-4", "donot-1")))
    boxes, forbidden = (
        json.loads(line)["answer"] for line in cli("answer", inbox, "--pipeline", "quote").stdout.splitlines()
    )
    assert "Continue warfarin" in boxes
    assert "Stop" not in boxes
    assert "Do NOT take ibuprofen" in forbidden


def test_a_restricted_note_is_held_from_the_patient_but_not_from_a_clinician(cli, write_jsonl):
    inbox = write_jsonl("inbox.jsonl", {"id": "1", "patient_id": "p", "message": "What did my biopsy show?"})
    notes = write_jsonl("notes.jsonl", {"patient_id": "p", "text": "The biopsy showed melanoma.", "restricted": "yes"})
    held = json.loads(cli("answer", inbox, "--notes", notes).stdout)
    assert held["answer"] is None
    assert any(flag.startswith("hold:") for flag in held["flags"])
    assert "melanoma" in json.loads(cli("answer", inbox, "--notes", notes, "--audience", "clinician").stdout)["answer"]
