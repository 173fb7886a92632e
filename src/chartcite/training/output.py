"""Completing a trained model's folder with its settings and its card."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chartcite.errors import ChartciteError
from chartcite.runtime.tuned import save_settings


@dataclass(frozen=True)
class Trained:
    """What a training run found, besides the weights that it wrote."""

    kind: str
    settings: dict[str, Any]
    scores: dict[str, float]


def prepare_folder(out: Path) -> None:
    """Make the folder owner-only, since weights can reveal the text that they were trained on."""
    if (out / "model.json").exists():
        raise ChartciteError(f"{out} already holds a trained model. Name another folder, or delete this one.")
    if out.is_dir() and any(out.iterdir()) and not (out / "checkpoints").is_dir():
        raise ChartciteError(f"{out} holds other files. Name a new folder for the model.")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    (out / "checkpoints").mkdir(exist_ok=True)


def complete_folder(out: Path, trained: Trained, command: str, data: Sequence[str]) -> None:
    card = [
        f"# chartcite {trained.kind}",
        "## Data\n\n" + "\n".join(f"- {line}" for line in data),
        f"## Command\n\n```\n{command}\n```",
        "## Scores\n\nOn held-out data, which also set any threshold.\n\n| measure | value |\n|---|---|\n"
        + "\n".join(f"| {name} | {value} |" for name, value in trained.scores.items()),
    ]
    (out / "README.md").write_text("\n\n".join(card) + "\n", encoding="utf-8")
    save_settings(out, trained.kind, trained.settings)
    shutil.rmtree(out / "checkpoints")
