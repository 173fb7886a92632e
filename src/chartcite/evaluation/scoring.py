"""Scores a submission as the organisers do, under their names for the scores."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from chartcite.data.archehr import KeyEntry, read_cases, read_key
from chartcite.data.records import Case
from chartcite.errors import ChartciteError
from chartcite.evaluation.evidence import alignment_scores, evidence_scores, ids_with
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


def score_submission(
    submission: str | Path,
    task_name: str,
    data: str | Path,
    key: str | Path | None = None,
    report: Callable[[str], None] = warnings.warn,
) -> dict[str, float]:
    """The content of scores.json. Subtask 1 is scored against `data` alone; the others need the key."""
    task = find_task(task_name)
    predictions = read_submission(submission, task)
    cases = {case.message.id: case for case in read_cases(data)}
    entries = _read_references(task, cases, data, key, report)
    known = {
        case_id: KnownIds(entry.relevance, {sentence.id for sentence in entry.answer_sentences})
        for case_id, entry in entries.items()
    }
    check_submission(task, predictions, known)
    scores = _citation_scores(task, list(predictions.values()), [entries[case_id] for case_id in predictions])
    if task.name in TEXT_MEASURES:
        pairs = [_pair(task, text, cases[case_id], entries[case_id]) for case_id, text in predictions.items()]
        scores |= text_scores(pairs, TEXT_MEASURES[task.name])
    return scores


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


def _citation_scores(task: Task, predictions: list[Any], entries: list[KeyEntry]) -> dict[str, float]:
    relevance = [entry.relevance for entry in entries]
    if task.name == "2025":
        scores = evidence_scores([parse_lines(answer)[1] for answer in predictions], relevance, task=task.name)
        return scores | {"overall_factuality_score": scores["strict_micro_f1"]}
    if task.name == "2026-2":
        scores = evidence_scores(predictions, relevance, task=task.name)
        return scores | {"overall_score": scores["strict_micro_f1"]}
    if task.name == "2026-4":
        scores = alignment_scores(
            [[(link["answer_id"], cited) for link in links for cited in link["evidence_id"]] for links in predictions],
            [[(item.id, cited) for item in entry.answer_sentences for cited in item.citations] for entry in entries],
        )
        return scores | {"overall_score": scores["micro_f1"]}
    return {}


def _pair(task: Task, prediction: str, case: Case, entry: KeyEntry) -> TextPair:
    if task.name != "2025":
        return TextPair(_cut(prediction.strip(), None, task.max_words), entry.answer, case.message.message)
    texts = {span.id: note.text[span.start : span.end] for note in case.notes for span in note.spans}
    essential = ids_with(entry.relevance, "essential")
    if not essential <= texts.keys():
        raise ChartciteError(f"Case {case.message.id} lacks sentences that the key labels. Give the key's own --data.")
    # In reading order. The organisers' order is that of a Python set, which changes from run to run.
    evidence = "\n".join(text for sentence_id, text in texts.items() if sentence_id in essential)
    asked = f"{case.message.message}\n\n{case.message.clinician_question or ''}"
    return TextPair(_cut(parse_lines(prediction)[0], " ", task.max_words), f"{asked}\n\n{evidence}", asked, evidence)


def _cut(text: str, separator: str | None, max_words: int) -> str:
    words = [word for word in text.split(separator) if word.strip()]
    return " ".join(words[:max_words]) if len(words) > max_words else text
