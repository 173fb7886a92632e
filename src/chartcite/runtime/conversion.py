"""The cache of models converted for fast inference. It holds weights only, never text."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from chartcite.errors import ChartciteError

_LAYOUT = 1  # raise this when a converter's output changes
_LARGEST_HASHED_FILE = 64 * 2**20

Setting = Path | str | int | bool | None


def cache_folder() -> Path:
    return Path(os.environ.get("CHARTCITE_CACHE") or user_cache_path("chartcite"))


def converted(converter: str, **settings: Setting) -> Path:
    """The folder that `runtime.converters.<converter>.convert` makes from these settings, made on first use.

    It runs in another process, so that this one needs neither torch's import time nor its memory. A lock and a
    final rename make it safe against a second process and a kill.
    """
    identity = {name: _identity(value) if isinstance(value, Path) else value for name, value in settings.items()}
    key = hashlib.sha256(json.dumps([_LAYOUT, identity], sort_keys=True).encode()).hexdigest()[:20]
    target = cache_folder() / f"{converter}-{key}"
    if target.is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not target.is_dir():
                _convert(converter, settings, target)
    except OSError as error:
        raise ChartciteError(
            f"Cannot write the model cache {target.parent} ({error.strerror}). Set CHARTCITE_CACHE to another folder."
        ) from error
    return target


def _convert(converter: str, settings: dict[str, Setting], target: Path) -> None:
    for leftover in target.parent.glob(f"{target.name}.partial*"):
        shutil.rmtree(leftover, ignore_errors=True)
    partial = target.with_suffix(f".partial{os.getpid()}")
    partial.mkdir()
    arguments = json.dumps({"out": partial, **settings}, default=str)
    command = [sys.executable, "-P", "-m", "chartcite.runtime.converters", converter, arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        shutil.rmtree(partial)
        cause = done.stdout.strip().splitlines()[-1:] or [f"exit status {done.returncode}"]
        sources = ", ".join(str(value) for value in settings.values() if isinstance(value, Path))
        raise ChartciteError(f"Cannot prepare {sources}: {cause[0]}. Check that this kind of model suits the stage.")
    partial.rename(target)


def _identity(path: Path) -> list[str]:
    """What changes when the model does: its revision on the hub, or else its files."""
    if path.parent.name == "snapshots":
        return [path.parent.parent.name, path.name]
    files = sorted(file for file in path.iterdir() if file.is_file()) if path.is_dir() else [path]
    return [f"{file.name}:{_fingerprint(file)}" for file in files]


def _fingerprint(file: Path) -> str:
    stat = file.stat()
    if stat.st_size > _LARGEST_HASHED_FILE:
        return f"{stat.st_size}:{stat.st_mtime_ns}"
    return hashlib.sha256(file.read_bytes()).hexdigest()
