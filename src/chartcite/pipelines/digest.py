"""A fingerprint of everything that decides a pipeline's answers."""

import contextlib
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from chartcite.errors import ChartciteError
from chartcite.pipelines.checking import TRUSTED_PACKAGES
from chartcite.pipelines.source import is_component
from chartcite.runtime.hub import HUB_NAME, locate, name_and_revision, pinned_revisions
from chartcite.runtime.tuned import SHIPPED
from chartcite.version import __version__

_MODEL_SUFFIXES = {".json", ".safetensors", ".onnx", ".bin"}
_MODEL_SETTINGS = ("model", "base", "entailment")


def pipeline_digest(stages: dict[str, Any], connections: list[tuple[str, ...]]) -> str:
    """Hash the package version, the settings, the files and revisions that they name and the code of users' stages."""
    shipped = [json.loads(file.read_bytes()) for file in sorted(SHIPPED.glob("*/model.json"))]
    revisions = [pinned_revisions(), shipped, [name_and_revision(model) for model in _hub_models(stages)]]
    described = json.dumps([__version__, revisions, _describe(stages), sorted(connections)], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:16]


def settle_revisions(stages: dict[str, Any]) -> None:
    """Fetch the models that have no pin, whose revisions are unknown until then."""
    for model in _hub_models(stages):
        if model not in pinned_revisions():
            with contextlib.suppress(ChartciteError):  # the stage reports it, as it loads
                locate(model)


def _hub_models(stages: dict[str, Any]) -> list[str]:
    ours = [stage for _, stage in sorted(stages.items()) if stage["type"].startswith("chartcite.")]
    named = [str(stage["init_parameters"].get(setting) or "") for stage in ours for setting in _MODEL_SETTINGS]
    return [name for name in named if HUB_NAME.fullmatch(name) and not os.path.exists(name)]  # noqa: PTH110


def _describe(value: Any) -> Any:
    if isinstance(value, dict):
        described = {str(key): _describe(item) for key, item in value.items()}
        if is_component(value) and value["type"].partition(".")[0] not in TRUSTED_PACKAGES:
            described["code"] = _contents(getattr(sys.modules.get(value["type"].rpartition(".")[0]), "__file__", ""))
        return described
    if isinstance(value, list | tuple):
        return [_describe(item) for item in value]
    if isinstance(value, str | Path):
        return [str(value), _contents(str(value))]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if value is None or isinstance(value, int | float):
        return value
    return str(value) if type(value).__module__ == "datetime" else type(value).__name__


def _contents(name: str | None) -> list[tuple[str, str]]:
    """The hashes of the file, or of the model folder's files, that a setting names. Most settings name neither."""
    path = Path(os.path.expanduser(name or ""))  # noqa: PTH111  (os.path does not raise on text that is no path)
    if os.path.isfile(path):  # noqa: PTH113
        return [("", _hash(path))]
    is_folder = path.name and os.path.isdir(path)  # noqa: PTH112
    if is_folder and any(file.suffix in _MODEL_SUFFIXES for file in path.iterdir()):
        places = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
        return [(place, _hash(path / place)) for place in places if not place.startswith(".")]
    return []


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
