"""The five ArchEHR-QA tasks."""

from dataclasses import dataclass
from pathlib import Path

from chartcite.errors import ChartciteError, suggest


@dataclass(frozen=True)
class Task:
    name: str
    pipeline: str
    """The preset or file that measured best on this task."""
    field: str = "prediction"
    max_words: int = 0
    """The scorer cuts text after this many words; 0 for the tasks that have no text."""


TASKS = {
    task.name: task
    for task in (
        Task("2025", pipeline="quote", field="answer", max_words=75),
        Task("2026-1", pipeline="seq2seq", max_words=15),
        Task("2026-2", pipeline="default"),
        Task("2026-3", pipeline="default", max_words=75),
        Task("2026-4", pipeline=str(Path(__file__).with_name("align.yaml"))),
    )
}


def find_task(name: str) -> Task:
    if name not in TASKS:
        raise ChartciteError(f"There is no task '{name}'. {suggest(name, TASKS)}")
    return TASKS[name]
