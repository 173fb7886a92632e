"""The store's file: opening it, migrating it, and writing to it so that nothing acknowledged is lost."""

import contextlib
import datetime
import getpass
import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from chartcite.errors import ChartciteError

MIGRATIONS = Path(__file__).with_name("migrations")
_APPLICATION = int.from_bytes(b"CCit")
# Deleted text is overwritten, none goes to a temporary file, and a commit waits for the disk.
_SETTINGS = "PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY; PRAGMA synchronous=FULL"


def is_store(path: Path) -> bool:
    return path.suffix.lower() in (".db", ".sqlite", ".sqlite3")


def utc(seconds: float | None) -> str | None:
    """A stored time as ISO 8601."""
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat(timespec="seconds") if seconds else None


class Store:
    """Any thread may use it, and other processes may have the same file open."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path, self._threads, self._writer = path, threading.local(), threading.Lock()
        if create and not (path.exists() and path.stat().st_size):
            path.touch(0o600)  # SQLite gives its side files the same mode.
            path.chmod(0o600)
        try:
            is_new = create and not self.value("SELECT count(*) FROM sqlite_schema")
            is_ours = path.is_file() and self.value("PRAGMA application_id") == _APPLICATION
        except sqlite3.OperationalError as error:
            raise ChartciteError(f"{path} cannot be opened: {error}. Check its permissions and its folder's.") from None
        except sqlite3.DatabaseError:
            is_new = is_ours = False
        if not (is_new or is_ours):
            raise ChartciteError(f"{path} is not a chartcite store. Make one with `chartcite answer -o NEW.db`.")
        self._migrate()

    def run(self, sql: str, /, *values: Any, **named: Any) -> sqlite3.Cursor:
        if not hasattr(self._threads, "connection"):
            connection = sqlite3.connect(self.path, timeout=60, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.executescript(_SETTINGS)
            self._threads.connection = connection
        cursor: sqlite3.Cursor = self._threads.connection.execute(sql, named or values)
        return cursor

    def value(self, sql: str, /, *values: Any) -> Any:
        """The first cell, or None."""
        return next((row[0] for row in self.run(sql, *values).fetchall()), None)

    @contextlib.contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """All of the block sees one state of the store, and its changes happen whole or not at all."""
        connection = self.run("SELECT 1").connection
        if connection.in_transaction:
            yield
            return
        try:  # Threads queue on the lock: SQLite's own waiting sleeps in long steps.
            with self._writer if writing else contextlib.nullcontext(), connection:
                self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield
        except sqlite3.OperationalError as error:
            raise ChartciteError(f"{self.path}: {error}. Check the free space, then try again.") from None

    def log(self, who: str | None, action: str, *messages: int, detail: str = "") -> None:
        """`who` is None for whoever runs a command. `detail` must hold no patient text."""
        with contextlib.suppress(KeyError, OSError):  # In a container, a user may have no name.
            who = who or f"{getpass.getuser()} (command line)"
        with self.transaction():
            for message in messages or [None]:
                self.run("INSERT INTO log VALUES (?, ?, ?, ?, ?)", time.time(), who or "?", action, message, detail)

    def _migrate(self) -> None:
        latest, found = len(list(MIGRATIONS.glob("*.sql"))), self.value("PRAGMA user_version")
        if found > latest:
            raise ChartciteError(f"{self.path} was made by a newer chartcite. Upgrade this one to open it.")
        if found == latest:
            return
        self.run("PRAGMA journal_mode=WAL")
        with self.transaction():
            for version in range(self.value("PRAGMA user_version") + 1, latest + 1):
                statement = ""  # One at a time, since `executescript` would commit.
                for line in (MIGRATIONS / f"{version}.sql").read_text("utf-8").splitlines(keepends=True):
                    if sqlite3.complete_statement(statement := statement + line):
                        self.run(statement)
                        statement = ""
            self.run(f"PRAGMA user_version={latest}")
            self.run(f"PRAGMA application_id={_APPLICATION}")
