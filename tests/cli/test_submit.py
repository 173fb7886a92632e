import itertools
import json
import re
import stat
import zipfile
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from chartcite.cli import main
from chartcite.evaluation.scoring import score_submission
from chartcite.submission.cited_lines import parse_lines
from chartcite.submission.tasks import TASKS

FIXTURE = Path(__file__).parents[1] / "fixtures" / "archehr"
CASES, KEY = FIXTURE / "archehr-qa.xml", FIXTURE / "archehr-qa_key.json"
CASE_IDS = [record["case_id"] for record in json.loads(KEY.read_text())]
SPLITTER = "chartcite.components.sentence_splitter.SentenceSplitter"
OWN_STAGES = """
from dataclasses import replace
from haystack import component
from chartcite.components.stage import Stage
from chartcite.data.records import Evidence

@component
class Fragile(Stage):
    def process(self, cases):
        return [self.one(case) for case in cases]

    def one(self, case):
        if case.message.id == "e002-1":
            raise ValueError(case.message.message)
        evidence = tuple(Evidence(sentence, "essential", 1.0) for sentence in case.sentences)
        return replace(case, evidence=evidence, question=case.message.clinician_question or "No label seen?")

@component
class Unloadable(Stage):
    def warm_up(self):
        raise ValueError
"""


@pytest.fixture
def submit(tmp_path):
    def run(task, *more, cases=CASES):
        output = tmp_path / "submission.zip"
        result = CliRunner().invoke(main, ["submit", *map(str, [cases, "--task", task, "-o", output, *more])])
        if result.exit_code == 2:
            return result, None
        with zipfile.ZipFile(output) as archive:
            records = json.loads(archive.read("submission.json"))
        return result, {record["case_id"]: record[TASKS[task].field] for record in records}

    return run


@pytest.fixture
def own_pipeline(tmp_path):
    def write(**stages):
        (tmp_path / "submit_stages.py").write_text(OWN_STAGES)
        names = list(stages)
        settings = {
            "components": {
                name: {"type": cls if "." in cls else f"submit_stages.{cls}"} for name, cls in stages.items()
            },
            "connections": [{"sender": a, "receiver": b} for a, b in itertools.pairwise(names)],
        }
        (tmp_path / "mine.yaml").write_text(yaml.safe_dump(settings))
        return "--pipeline", tmp_path / "mine.yaml", "--allow-module", "submit_stages"

    return write


@pytest.mark.parametrize("task", ["2025", "2026-1", "2026-3"])
def test_text_tasks_answer_every_case_within_the_limit(submit, tmp_path, task):
    result, predictions = submit(task)
    assert (result.exit_code, list(predictions)) == (0, CASE_IDS), result.output
    assert stat.S_IMODE((tmp_path / "submission.zip").stat().st_mode) == 0o600
    for prediction in predictions.values():
        text, citations = parse_lines(prediction)
        assert 3 <= len(text.split()) <= TASKS[task].max_words
        assert bool(citations) == (task == "2025")


@pytest.mark.parametrize(("task", "floor"), [("2026-2", 45), ("2026-4", 60)])
def test_evidence_tasks_score_above_a_floor(submit, tmp_path, task, floor):
    result, _ = submit(task, "--key", KEY)
    assert result.exit_code == 0, result.output
    assert score_submission(tmp_path / "submission.zip", task, CASES, KEY)["overall_score"] > floor


def test_the_keys_labels_change_nothing(submit, tmp_path):
    records = json.loads(KEY.read_text())
    for record in records:
        del record["answers"]
        for sentence in record["clinician_answer_sentences"]:
            sentence["citations"] = ["1"]
    (tmp_path / "key.json").write_text(json.dumps(records))
    assert submit("2026-4", "--key", tmp_path / "key.json")[1] == submit("2026-4", "--key", KEY)[1]


@pytest.mark.parametrize(
    ("task", "stage"),
    [("2025", "ranker"), ("2026-1", "interpreter"), ("2026-2", "ranker"), ("2026-3", "ranker"), ("2026-4", "aligner")],
)
def test_a_failed_case_gets_a_reported_fallback(submit, own_pipeline, task, stage):
    pipeline = own_pipeline(splitter=SPLITTER, triage="Unloadable", **{stage: "Fragile"})
    result, predictions = submit(task, "--key", KEY, *pipeline)
    assert (result.exit_code, list(predictions)) == (1, CASE_IDS), result.output
    assert predictions["e002-1"]
    assert re.findall(r"Case '(.*)' got a fallback", result.output) == ["e002-1"]
    assert "aneurysm" not in result.output


def test_subtask_1_hides_its_label_and_runs_only_the_interpreter(submit, own_pipeline):
    _, predictions = submit("2026-1", *own_pipeline(splitter="Unloadable", interpreter="Fragile", ranker="Unloadable"))
    assert predictions["e001-1"] == "No label seen?"


def test_subtask_2_stops_before_the_writer_and_2025_cites_what_fits_of_it(submit, own_pipeline):
    _, ids = submit("2026-2", *own_pipeline(splitter=SPLITTER, mine="Fragile", writer="Unloadable"))
    reply, writer = "chartcite.components.reply_builder.ReplyBuilder", "chartcite.components.quote_writer.QuoteWriter"
    _, answers = submit("2025", *own_pipeline(splitter=SPLITTER, mine="Fragile", writer=writer, reply=reply))
    assert len(ids["e001-1"]) == 18
    assert set() < parse_lines(answers["e001-1"])[1] < set(ids["e001-1"])
    assert all(parse_lines(answer)[1] <= set(ids[case]) for case, answer in answers.items())
    assert not any(line.startswith("|") for answer in answers.values() for line in answer.split("\n"))


def without_notes(tmp_path, count=0):
    text = re.sub(r"(?s)<note_excerpt>.*?</note_excerpt_sentences>", "", CASES.read_text("utf-8"), count=count)
    (tmp_path / "cases.xml").write_text(text, "utf-8")
    return tmp_path / "cases.xml"


def test_only_subtask_1_works_without_notes(submit, tmp_path):
    assert submit("2026-1", cases=without_notes(tmp_path))[0].exit_code == 0
    assert "no note sentences" in submit("2025", cases=without_notes(tmp_path))[0].output


def test_one_case_without_a_note_does_not_spoil_the_submission(submit, tmp_path):
    result, answers = submit("2025", cases=without_notes(tmp_path, count=1))
    assert result.exit_code == 1
    assert parse_lines(answers["e001-1"])[1] == {"none"}


def test_subtask_4_keeps_cases_that_lack_a_note_or_answers(submit, tmp_path):
    records = json.loads(KEY.read_text())
    records[1]["clinician_answer_sentences"] = []
    (tmp_path / "key.json").write_text(json.dumps(records))
    result, links = submit("2026-4", "--key", tmp_path / "key.json", cases=without_notes(tmp_path, count=1))
    assert "fallbacks: 1" in result.output
    assert ([link["evidence_id"] for link in links["e001-1"]], links["e002-1"]) == ([[]] * 4, [])


def test_subtask_4_without_answers_asks_for_the_key_and_writes_nothing(submit, tmp_path):
    result, _ = submit("2026-4")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "--key" in result.output


def test_a_pipeline_without_an_aligner_gives_way_to_the_tasks_own_and_says_so(submit, own_pipeline):
    result, links = submit("2026-4", "--key", KEY, *own_pipeline(splitter=SPLITTER))
    assert "no stage named 'aligner'" in result.output
    assert links == submit("2026-4", "--key", KEY)[1]


def test_an_unsupported_answer_sentence_is_linked_to_nothing(submit):
    result, links = submit("2026-4", "--key", KEY, "--set", "aligner.threshold=2.1")
    assert result.exit_code == 0
    assert links["e001-1"] == [{"answer_id": answer_id, "evidence_id": []} for answer_id in "1234"]
