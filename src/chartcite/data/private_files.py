"""Files that hold patient text: readable by their owner alone, and never seen half written."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from chartcite.errors import ChartciteError


@contextlib.contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write to an owner-only file that takes the place of `path` when the block ends without an error."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise ChartciteError(f"{path} is not an ordinary file. Name a file to write.")
    try:
        descriptor, partial = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.", suffix=".partial")
    except OSError as error:
        raise ChartciteError(f"{path} cannot be written: {error.strerror}. Check its folder.") from None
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
