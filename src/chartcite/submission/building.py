"""Makes a valid submission from a file of cases, whatever the pipeline does with them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from chartcite.data.archehr import read_answer_sentences, read_cases, read_key
from chartcite.data.records import Case, DraftSentence, Record
from chartcite.errors import ChartciteError
from chartcite.submission.fallback import guess
from chartcite.submission.predictions import predict, within_limit
from chartcite.submission.tasks import Task
from chartcite.submission.validity import KnownIds, check_same_cases, check_submission, find_problem


@dataclass(frozen=True, repr=False)
class Entry(Record):
    """A case as the pipeline gets it, and the ids that its prediction may name."""

    case: Case
    sentence_ids: frozenset[str]
    answer_ids: tuple[str, ...] = ()

    @property
    def known(self) -> KnownIds:
        return KnownIds(self.sentence_ids, frozenset(self.answer_ids))


@dataclass(frozen=True, repr=False)
class Submission(Record):
    predictions: dict[str, Any]
    fallbacks: dict[str, str]
    """Why, for each case whose prediction is not the pipeline's."""


def read_entries(task: Task, path: str | Path, key: str | Path | None = None) -> list[Entry]:
    """The task's input. Of a key, only the case ids and subtask 4's answer sentences are read."""
    cases = read_cases(path)
    if key:
        check_same_cases([case.message.id for case in cases], str(path), read_key(key, labels=False), str(key))
    answers = read_answer_sentences(path, key) if task.name == "2026-4" else {}
    entries = [_entry(task, case, answers.get(case.message.id, {})) for case in cases]
    if task.name != "2026-1" and not any(entry.sentence_ids for entry in entries):
        raise ChartciteError(f"{path} has no note sentences, which task {task.name} needs. Give that task's release.")
    if task.name == "2026-4" and not any(entry.answer_ids for entry in entries):
        raise ChartciteError(f"{path} has no answer sentences to link. Give a key that holds them, with --key.")
    return entries


def build_submission(task: Task, entries: list[Entry], results: Iterable[Case]) -> Submission:
    """One checked prediction for each entry, from its result or, failing that, from a guess."""
    predictions, fallbacks = {}, {}
    for entry, result in zip(entries, results, strict=True):
        case_id = entry.case.message.id
        if failure := _failure(task, entry, result):
            fallbacks[case_id], result = failure, guess(task, entry.case)
        elif task.name in ("2025", "2026-3") and not within_limit(result, task):
            fallbacks[case_id] = f"Every sentence of its draft and evidence is over {task.max_words} words."
        predictions[case_id] = predict(task, result, entry.answer_ids)
    check_submission(task, predictions, {entry.case.message.id: entry.known for entry in entries})
    return Submission(predictions, fallbacks)


def _entry(task: Task, case: Case, answers: Mapping[str, str]) -> Entry:
    case = replace(case, audience="clinician", must_answer=True, draft=tuple(map(DraftSentence, answers.values())))
    if task.name == "2026-1":
        # The clinician's question is this task's label.
        return Entry(replace(case, message=replace(case.message, clinician_question=None), notes=()), frozenset())
    return Entry(case, frozenset(span.id for note in case.notes for span in note.spans), tuple(answers))


def _failure(task: Task, entry: Entry, result: Case) -> str | None:
    if task.name != "2026-1" and not entry.sentence_ids:
        return "It has no note sentences."
    if result.status == "error":
        return result.error
    if any(item.sentence.id not in entry.sentence_ids for item in result.evidence):
        return "The pipeline changed the ids of the note's sentences."
    if task.name == "2026-4":
        if len(result.draft) != len(entry.answer_ids):
            return "The pipeline added or dropped answer sentences."
    elif task.name != "2026-1" and not (result.essential or result.draft):
        return "The pipeline found no evidence."
    if task.name == "2025" and not (result.essential or any(sentence.citations for sentence in result.draft)):
        return "The pipeline cited nothing."
    if find_problem(task, predict(task, result, entry.answer_ids), entry.known):
        return "The pipeline gave nothing that the scorer accepts."
    return None
