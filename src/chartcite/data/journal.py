"""The JSON Lines file that takes each result as it is made, and from which a stopped batch goes on."""

import contextlib
import json
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from chartcite.data.records import Case
from chartcite.data.results import FORMAT, Result
from chartcite.data.writers.jsonl import result_line

_SYNC_SECONDS = 1.0
"""A killed process loses nothing that was appended. A power cut loses at most about this much work."""


class Journal:
    """Line N is the result of message N, so repeated ids need no special care. The caller holds the lock."""

    def __init__(self, path: Path, batch: str) -> None:
        self.path, self.batch = path, batch
        self.count = 0
        self._size = 0
        self._file: IO[bytes] | None = None
        self._synced = time.monotonic()

    def recover(self, cases: Sequence[Case]) -> bool:
        """Take over what an earlier run of this batch saved. False if the file holds anything else."""
        if not self.path.exists():
            return True
        opening = json.dumps({"format": FORMAT, "batch": self.batch})[:-1].encode()
        count = size = 0
        with self.path.open("rb") as file:
            for line in file:
                if line.startswith(opening) and count < len(cases) and _id_in(line) == cases[count].message.id:
                    count, size = count + 1, size + len(line)
                    continue
                ours = opening.startswith(line.rstrip(b"\0\r\n")[: len(opening)])
                torn = _id_in(line) is None and (ours or (count and not line.endswith(b"\n")))
                if not torn or file.read(1):
                    return False
        self.count, self._size = count, size
        return True

    def forget(self) -> None:
        """Start again. The file stays as it is until there is a new result to put in it."""
        self.count = self._size = 0

    def append(self, result: Result) -> None:
        file = self._open()
        stamped = {"format": FORMAT, "batch": self.batch} | result
        line = result_line(stamped).encode()
        written = 0
        while written < len(line):
            written += file.write(line[written:])
        self.count, self._size = self.count + 1, self._size + len(line)
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        """Make the file hold exactly the results counted. One that did so all along is not touched."""
        if self._file or self.path.stat().st_size > self._size:
            os.fsync(self._open().fileno())
        self._synced = time.monotonic()

    def close(self) -> None:
        """Leave whole lines only."""
        if self._file:
            with self._file, contextlib.suppress(OSError):
                self._cut(self._file)

    def __iter__(self) -> Iterator[Result]:
        with self.path.open("rb") as file:
            yield from map(json.loads, file)

    def _open(self) -> IO[bytes]:
        if self._file is None:
            self._file = open(self.path, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
            self.path.chmod(0o600)
            self._cut(self._file)
        return self._file

    def _cut(self, file: IO[bytes]) -> None:
        if os.fstat(file.fileno()).st_size > self._size:
            file.truncate(self._size)


def _id_in(line: bytes) -> str | None:
    """None unless the line is a whole record."""
    try:
        return str(json.loads(line)["id"]) if line.endswith(b"\n") else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
