"""Finding a base model's files: in a folder, in the Hugging Face cache, or on the hub."""

from functools import cache
from pathlib import Path

from chartcite.errors import ChartciteError

_TEXT_FILES = ["*.json", "vocab.txt", "merges.txt", "*.model", "*.jinja"]
_WEIGHT_FILES = ["model*.safetensors", "pytorch_model*.bin"]  # in order of preference


@cache
def locate(model: str) -> Path:
    """The folder of `model`. The network is used only when the model is not on this machine yet."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise ChartciteError(f"{model} holds no config.json. Name the folder that the model was saved to.")
        return folder.resolve()
    try:
        return _cached(model) or _download(model)
    except Exception as error:  # the hub client and its HTTP library raise many unrelated types
        raise ChartciteError(
            f"Cannot fetch the model '{model}' ({type(error).__name__}). Check its name and the connection to "
            "huggingface.co, or name a folder that holds it."
        ) from error


def _cached(model: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(model, "config.json")
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    # Weights are downloaded last, so their presence means that the rest is there.
    return folder if any(any(folder.glob(pattern)) for pattern in _WEIGHT_FILES) else None


def _download(model: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    disable_progress_bars()
    folder = Path(snapshot_download(model, allow_patterns=_TEXT_FILES, ignore_patterns=["*/*"]))
    for pattern in _WEIGHT_FILES:
        snapshot_download(model, allow_patterns=[pattern])
        if any(folder.glob(pattern)):
            return folder
    raise FileNotFoundError("no weights")
