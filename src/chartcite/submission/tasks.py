"""The five ArchEHR-QA tasks."""

from dataclasses import dataclass

from chartcite.errors import ChartciteError, suggest


@dataclass(frozen=True)
class Task:
    name: str
    preset: str
    """The preset that measured best on this task."""
    field: str = "prediction"
    max_words: int = 0
    """The scorer cuts text after this many words; 0 for the tasks that have no text."""


TASKS = {
    task.name: task
    for task in (
        Task("2025", preset="quote", field="answer", max_words=75),
        Task("2026-1", preset="default", max_words=15),
        Task("2026-2", preset="default"),
        Task("2026-3", preset="default", max_words=75),
        Task("2026-4", preset="default"),
    )
}


def find_task(name: str) -> Task:
    if name not in TASKS:
        raise ChartciteError(f"There is no task '{name}'. {suggest(name, TASKS)}")
    return TASKS[name]
