"""The folder that training writes: `model.json` with the base models and thresholds, beside the tuned weights."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chartcite.errors import ChartciteError
from chartcite.runtime.hub import name_and_revision

FORMAT = 1
SHIPPED = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True)
class TunedModel:
    folder: Path
    settings: dict[str, Any]
    """Its `base` is ready to load: `NAME@COMMIT`, if the folder records a revision."""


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
    revision = settings.pop("revision", None)
    if revision and not Path(settings["base"]).expanduser().is_dir():
        settings["base"] += f"@{revision}"
    return TunedModel(path, settings)


def save_settings(folder: Path, kind: str, settings: dict[str, Any]) -> None:
    """Write `model.json`, with the revision of the base that was used. Do it last: it marks the folder as complete."""
    if "base" in settings:
        settings = settings | dict(zip(("base", "revision"), name_and_revision(settings["base"]), strict=True))
    text = json.dumps({"format": FORMAT, "kind": kind, **settings}, indent=1)
    (folder / "model.json").write_text(text + "\n", encoding="utf-8")
