"""The rules by which the organisers' scorers reject a submission."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from chartcite.errors import ChartciteError
from chartcite.submission.cited_lines import parse_lines
from chartcite.submission.tasks import Task


@dataclass(frozen=True)
class KnownIds:
    """The ids that one case's prediction may name."""

    sentences: Collection[str] = ()
    answers: Collection[str] = ()


def check_submission(task: Task, predictions: Mapping[str, Any], known: Mapping[str, KnownIds]) -> None:
    """Raise ChartciteError for the first thing that the task's scorer would reject."""
    check_same_cases(predictions, "the submission", known, "the reference")
    for case_id, prediction in predictions.items():
        if problem := find_problem(task, prediction, known[case_id]):
            raise ChartciteError(f"The submission is not valid for task {task.name}. Case {case_id}: {problem}")


def check_same_cases(first: Collection[str], first_name: str, second: Collection[str], second_name: str) -> None:
    for ids, others, lacking in ((second, first, first_name), (first, second, second_name)):
        if missing := sorted(set(ids) - set(others)):
            listed = ", ".join(missing[:5]) + (f" and {len(missing) - 5} more" if len(missing) > 5 else "")
            raise ChartciteError(
                f"Case {listed} is missing from {lacking}. Use files that hold the same cases, from the same release."
            )


def find_problem(task: Task, prediction: Any, known: KnownIds) -> str | None:
    """Why the scorer would reject this case's prediction, with the fix."""
    if task.max_words:
        if not isinstance(prediction, str) or not prediction.strip():
            return f'its "{task.field}" is blank or not text. Give it a sentence.'
        if task.name == "2025" and not parse_lines(prediction)[1]:
            return "it cites nothing. End a line with sentence ids, such as |2,3|."
        return None
    if task.name == "2026-2":
        return _id_problem(prediction, known.sentences, "sentence")
    if not isinstance(prediction, list) or not all(isinstance(link, dict) for link in prediction):
        return 'its prediction has the wrong shape. Write [{"answer_id": "1", "evidence_id": ["2"]}].'
    problems = [
        _id_problem([link.get("answer_id") for link in prediction], known.answers, "answer"),
        *(_id_problem(link.get("evidence_id"), known.sentences, "evidence") for link in prediction),
    ]
    return next(filter(None, problems), None)


def _id_problem(ids: Any, known: Collection[str], kind: str) -> str | None:
    if not isinstance(ids, list) or not all(isinstance(item, str) for item in ids):
        return f'its {kind} ids are absent or of the wrong type. Write each as a string, such as "2".'
    if not all(item in known for item in ids):
        return f"it names an unknown {kind} id. Use only the ids of that case, exactly as given."
    return None
