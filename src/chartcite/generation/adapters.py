"""Opening the folders that `chartcite train writer` writes."""

from pathlib import Path

from chartcite.errors import ChartciteError
from chartcite.generation.prompts import Task
from chartcite.runtime.causal import load_writer
from chartcite.runtime.generator import Generator
from chartcite.runtime.tuned import SHIPPED, open_tuned

_SHIPPED = {"rewrite": SHIPPED / "writer", "question": SHIPPED / "interpreter"}


def load_adapted(adapter: str | None, task: Task, model: str | None = None) -> Generator:
    """The adapter, by default the shipped one, on the base that it was trained on, or on the copy named `model`."""
    tuned = open_tuned(adapter or _SHIPPED[task], "writer")
    if tuned.settings["task"] != task:
        raise ChartciteError(
            f"{tuned.folder} was trained for the task '{tuned.settings['task']}', and this stage needs '{task}'. "
            f"Train one with `chartcite train writer CASES --task {task} -o my-writer`."
        )
    return load_writer(model or tuned.settings["base"], Path(tuned.folder, "weights.safetensors"))
