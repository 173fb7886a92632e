"""The folder that training writes: `model.json` with the base models and thresholds, beside the tuned weights."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chartcite.errors import ChartciteError

FORMAT = 1
SHIPPED = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True)
class TunedModel:
    folder: Path
    settings: dict[str, Any]


def open_tuned(folder: str | Path | None, kind: str) -> TunedModel:
    """The model of this kind in `folder`, or the one that ships in the package if no folder is named."""
    path = SHIPPED / kind if folder is None else Path(folder).expanduser()
    try:
        settings = json.loads((path / "model.json").read_text(encoding="utf-8"))
        found, version = settings["kind"], settings["format"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ChartciteError(
            f"{path} holds no readable model.json. Name a folder that `chartcite train` wrote."
        ) from error
    if found != kind:
        raise ChartciteError(f"{path} holds a model of the kind '{found}', and this stage needs '{kind}'.")
    if version > FORMAT:
        raise ChartciteError(f"{path} was written by a newer chartcite. Upgrade to use it.")
    return TunedModel(path, settings)


def save_settings(folder: Path, kind: str, settings: dict[str, Any]) -> None:
    """Write `model.json`. Do it last: it marks the folder as complete."""
    text = json.dumps({"format": FORMAT, "kind": kind, **settings}, indent=1)
    (folder / "model.json").write_text(text + "\n", encoding="utf-8")
