"""Finding a base model's files: in a folder, in the Hugging Face cache, or on the hub."""

import re
import shutil
from functools import cache
from pathlib import Path

import yaml

from chartcite.errors import ChartciteError
from chartcite.runtime.conversion import cache_folder

HUB_NAME = re.compile(r"\w+([.-]\w+)*(/\w+([.-]\w+)*)?(@[\w.-]+)?", re.ASCII)
_COMMIT = re.compile("[0-9a-f]{40}")
_TEXT_FILES = ["*.json", "vocab.txt", "merges.txt", "*.model", "*.jinja"]
_WEIGHT_FILES = ["model*.safetensors", "pytorch_model*.bin"]  # in order of preference
_TOKENIZER_FILES = ["tokenizer.json", "vocab.*", "*.model"]

_located: dict[str, Path] = {}


@cache
def pinned_revisions() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_name("revisions.yaml").read_text("utf-8")))


def name_and_revision(model: str) -> tuple[str, str | None]:
    """The commit that `model` stands for: the one after its "@", its pin, or else the one on this machine.

    A folder has none. The network is never used.
    """
    if Path(model).expanduser().is_dir():
        return model, None
    name, revision = _asked_for(model)
    if not _COMMIT.fullmatch(revision or "") and HUB_NAME.fullmatch(model) and (found := _on_this_machine(model)):
        return name, found.name
    return name, revision


def locate(model: str) -> Path:
    """The folder of `model`. The network is used only when the model is not on this machine yet."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise ChartciteError(f"{model} holds no config.json. Name the folder that the model was saved to.")
        return folder.resolve()
    try:
        _located[model] = _on_this_machine(model) or _download(*_asked_for(model))
    except Exception as error:  # the hub client and its HTTP library raise many unrelated types
        raise ChartciteError(
            f"Cannot fetch the model '{model}' ({type(error).__name__}). Check its name and the connection to "
            "huggingface.co, or name a folder that holds it."
        ) from error
    return _located[model]


def bundle_located() -> None:
    """Copy each hub model that this process has used into the cache folder, which then needs no other."""
    for model, snapshot in _located.items():
        if not (_bundle_of(model) / "snapshots" / snapshot.name).is_dir():
            partial = _bundle_of(model) / "partial"
            partial.mkdir(parents=True, exist_ok=True)
            weights = next(pattern for pattern in _WEIGHT_FILES if any(snapshot.glob(pattern)))
            for file in (file for pattern in (*_TEXT_FILES, weights) for file in snapshot.glob(pattern)):
                shutil.copyfile(file, partial / file.name)
            (_bundle_of(model) / "snapshots").mkdir(exist_ok=True)
            partial.rename(_bundle_of(model) / "snapshots" / snapshot.name)


def _bundle_of(model: str) -> Path:
    """Laid out like the hub's own cache, so that conversions are found under the same revision."""
    return cache_folder() / "hub" / f"models--{_asked_for(model)[0].replace('/', '--')}"


def _asked_for(model: str) -> tuple[str, str | None]:
    name, _, revision = model.partition("@")
    return name, revision or pinned_revisions().get(name)


def _on_this_machine(model: str) -> Path | None:
    name, revision = _asked_for(model)
    bundled = next(_bundle_of(model).glob(f"snapshots/{revision or '*'}"), None)
    return bundled or _located.get(model) or _cached(name, revision)


def _cached(model: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(model, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    complete = all(any(any(folder.glob(name)) for name in names) for names in (_WEIGHT_FILES, _TOKENIZER_FILES))
    return folder if complete else None


def _download(model: str, revision: str | None) -> Path:
    from huggingface_hub import constants, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    constants.HF_HUB_DISABLE_TELEMETRY = True  # for a host program that imported it before the switch was set
    folder = Path(snapshot_download(model, revision=revision, allow_patterns=_TEXT_FILES, ignore_patterns=["*/*"]))
    for pattern in _WEIGHT_FILES:
        snapshot_download(model, revision=folder.name, allow_patterns=[pattern])
        if any(folder.glob(pattern)):
            return folder
    raise FileNotFoundError("no weights")
