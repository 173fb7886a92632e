"""Scores a submission as the organisers do, under their names for the scores."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chartcite.data.archehr import KeyEntry, read_cases, read_key
from chartcite.data.records import Case, Record
from chartcite.errors import ChartciteError
from chartcite.evaluation.evidence import Counts, alignment_scores, count_matches, evidence_scores, ids_with
from chartcite.evaluation.text import TextPair, text_scores
from chartcite.submission.cited_lines import parse_lines
from chartcite.submission.files import read_submission
from chartcite.submission.tasks import Task, find_task
from chartcite.submission.validity import KnownIds, check_same_cases, check_submission

TEXT_MEASURES = {
    "2025": ("bleu", "rouge", "sari", "bertscore"),
    "2026-1": ("rouge", "bertscore"),
    "2026-3": ("bleu", "rouge", "sari", "bertscore"),
}
"""The official overall score of these tasks also needs AlignScore and MEDCON, so none is given."""


@dataclass(frozen=True, repr=False)
class Submission(Record):
    """A valid submission with its cases and their labels. Its results come in the order of the key."""

    task: Task
    predictions: Mapping[str, Any]
    cases: Mapping[str, Case]
    entries: Mapping[str, KeyEntry]

    @property
    def text_measures(self) -> tuple[str, ...]:
        return TEXT_MEASURES.get(self.task.name, ())

    def pairs(self) -> list[TextPair]:
        """Empty for a task that asks for no text."""
        return [
            _pair(self.task, self.predictions[case_id], self.cases[case_id], entry)
            for case_id, entry in self.entries.items()
            if self.text_measures
        ]

    def citation_counts(self) -> dict[str, list[Counts]]:
        """Each case's counts, under the name of the F1 that ranks this task's citations."""
        cited, entries = self._cited(), self.entries.values()
        if self.task.name == "2026-4":
            return {"micro_f1": list(map(count_matches, cited, map(_links, entries)))}
        essential = (ids_with(entry.relevance, "essential") for entry in entries)
        return {"strict_micro_f1": list(map(count_matches, cited, essential))} if cited else {}

    def scores(self) -> dict[str, float]:
        """The organisers' scores, under their names."""
        return self._citation_scores() | text_scores(self.pairs(), self.text_measures)

    def _cited(self) -> list[Any]:
        predictions = [self.predictions[case_id] for case_id in self.entries]
        if self.task.name == "2025":
            return [parse_lines(answer)[1] for answer in predictions]
        if self.task.name == "2026-4":
            return [[(it["answer_id"], cited) for it in links for cited in it["evidence_id"]] for links in predictions]
        return predictions if self.task.name == "2026-2" else []

    def _citation_scores(self) -> dict[str, float]:
        if not (cited := self._cited()):
            return {}
        if self.task.name == "2026-4":
            scores = alignment_scores(cited, [_links(entry) for entry in self.entries.values()])
            return scores | {"overall_score": scores["micro_f1"]}
        scores = evidence_scores(cited, [entry.relevance for entry in self.entries.values()], task=self.task.name)
        overall = "overall_factuality_score" if self.task.name == "2025" else "overall_score"
        return scores | {overall: scores["strict_micro_f1"]}


def open_submission(
    submission: str | Path,
    task_name: str,
    data: str | Path,
    key: str | Path | None = None,
    report: Callable[[str], None] = warnings.warn,
) -> Submission:
    """Read and check a submission. Subtask 1 is scored against `data` alone; the others need the key."""
    task = find_task(task_name)
    predictions = read_submission(submission, task)
    cases = {case.message.id: case for case in read_cases(data)}
    entries = _read_references(task, cases, data, key, report)
    known = {
        case_id: KnownIds(entry.relevance, {sentence.id for sentence in entry.answer_sentences})
        for case_id, entry in entries.items()
    }
    check_submission(task, predictions, known)
    return Submission(task, predictions, cases, entries)


def score_submission(
    submission: str | Path,
    task_name: str,
    data: str | Path,
    key: str | Path | None = None,
    report: Callable[[str], None] = warnings.warn,
) -> dict[str, float]:
    """The content of scores.json."""
    return open_submission(submission, task_name, data, key, report).scores()


def _read_references(
    task: Task, cases: Mapping[str, Case], data: str | Path, key: str | Path | None, report: Callable[[str], None]
) -> dict[str, KeyEntry]:
    if task.name == "2026-1":
        entries = {case_id: KeyEntry(answer=case.message.clinician_question or "") for case_id, case in cases.items()}
        needed, source = "clinician question", data
    elif key is None:
        raise ChartciteError(f"Task {task.name} is scored against a key. Give it with --key archehr-qa_key.json.")
    else:
        entries = read_key(key)
        check_same_cases(entries, str(key), cases.keys() & entries.keys(), str(data))  # The data may hold more.
        needed, source = "reference answer" if task.name == "2026-3" else "evidence labels", key
    lacking = sum(not (entry.relevance if needed == "evidence labels" else entry.answer) for entry in entries.values())
    if lacking == len(entries):
        raise ChartciteError(f"{source} has no {needed} for any case. Score against a release with labels.")
    if lacking:
        report(f"{source} has no {needed} for {lacking} of {len(entries)} cases. They count, and lower the scores.")
    return entries


def _links(entry: KeyEntry) -> list[tuple[str, str]]:
    return [(sentence.id, cited) for sentence in entry.answer_sentences for cited in sentence.citations]


def _pair(task: Task, prediction: str, case: Case, entry: KeyEntry) -> TextPair:
    message = case.message.message
    chart = message if task.name == "2026-1" else "\n\n".join(note.text for note in case.notes)
    if task.name != "2025":
        return TextPair(_cut(prediction.strip(), None, task.max_words), entry.answer, message, evidence=chart)
    texts = {span.id: note.text[span.start : span.end] for note in case.notes for span in note.spans}
    essential = ids_with(entry.relevance, "essential")
    if not essential <= texts.keys():
        raise ChartciteError(f"Case {case.message.id} lacks sentences that the key labels. Give the key's own --data.")
    # In reading order. The organisers' order is that of a Python set, which changes from run to run.
    evidence = "\n".join(text for sentence_id, text in texts.items() if sentence_id in essential)
    asked = f"{message}\n\n{case.message.clinician_question or ''}"
    answer = _cut(parse_lines(prediction)[0], " ", task.max_words)
    return TextPair(answer, f"{asked}\n\n{evidence}", asked, evidence, chart)


def _cut(text: str, separator: str | None, max_words: int) -> str:
    words = [word for word in text.split(separator) if word.strip()]
    return " ".join(words[:max_words]) if len(words) > max_words else text
