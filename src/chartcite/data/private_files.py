"""Files that hold patient text: readable by their owner alone, and never seen half written."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from chartcite.errors import ChartciteError


@contextlib.contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write to an owner-only file that takes the place of `path` when the block ends without an error."""
    target = path.resolve()
    check_output(path)
    try:
        descriptor, partial = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.", suffix=".partial")
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(target)
    finally:
        Path(partial).unlink(missing_ok=True)


def write_private(path: Path, content: str | bytes) -> None:
    """Write a whole file with `private_file`; text as UTF-8."""
    with private_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def private_folder(path: Path) -> "tempfile.TemporaryDirectory[str]":
    """An owner-only folder beside `path`, for a library that needs scratch files to write it."""
    target = path.resolve()
    return tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.", suffix=".partial")


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a place where writing would do harm."""
    if path.exists() and not path.is_file():
        raise ChartciteError(f"{path} is not an ordinary file. Name a file to write.")
    for source in inputs:
        if path.exists() and path.samefile(source):
            raise ChartciteError(f"{path} is also an input, and would be overwritten. Name another output.")
        if path.resolve().is_relative_to(source.resolve()):
            raise ChartciteError(f"{path} is inside {source}, and would be read as a note. Write it somewhere else.")


@contextlib.contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keep other runs from writing `path`, and clear away what a killed one left half written."""
    import filelock

    target = path.resolve()
    if not target.parent.is_dir():
        raise _unwritable(path, "No such folder")
    lock = filelock.FileLock(target.with_name(f".{target.name}.lock"), mode=0o600)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise ChartciteError(f"Another run is writing {path}. Wait for it to end, or name another output.") from None
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    try:
        partial = re.compile(rf"\.{re.escape(target.name)}\.\w+\.partial")
        for leftover in [entry for entry in target.parent.iterdir() if partial.fullmatch(entry.name)]:
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        yield
    finally:
        with contextlib.suppress(OSError):  # Before the release: afterwards the file could be another run's lock.
            Path(lock.lock_file).unlink()
        lock.release()


def _unwritable(path: Path, cause: str | None) -> ChartciteError:
    return ChartciteError(f"{path} cannot be written: {cause}. Check its folder.")
