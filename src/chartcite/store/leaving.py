"""What leaves a store: approved replies for the portal, copies, and old messages for good."""

import contextlib
import sqlite3
import time
from pathlib import Path

from chartcite.data.private_files import exclusive, private_folder
from chartcite.errors import ChartciteError
from chartcite.review.decisions import Decision
from chartcite.review.replies import write_approved
from chartcite.store.database import Store, utc


def write_replies(store: Store, path: Path, only_new: bool, overwrite: bool) -> int:
    """Write the approved replies, and fix them for good. After a crash they are written again, with the same ids."""
    with store.transaction():
        rows = store.run(
            "SELECT key, id, patient_id, reply, json_extract(message, '$.patient_reference'), patient_system, "
            "reviewer, decided FROM messages JOIN texts USING (number) "
            "WHERE verdict='approved' AND (sent IS NULL OR NOT ?) ORDER BY decided",
            only_new,
        )
        replies = [
            Decision(
                store.path.name, id, patient_id, "approved", text, key, (reference, system), reviewer, utc(decided)
            )
            for key, id, patient_id, text, reference, system, reviewer, decided in rows
        ]
        write_approved(path, replies, overwrite)
        marking = "UPDATE messages SET sent=?, version=version + 1 WHERE verdict='approved' AND sent IS NULL"
        if new := store.run(f"{marking} RETURNING number", time.time()).fetchall():
            store.log(None, "written out", *(number for (number,) in new))
        store.log(None, "exported", detail=f"{len(replies)} replies")
    return len(replies)


def back_up(store: Store, path: Path) -> None:
    if path.exists():
        raise ChartciteError(f"{path} exists. Name a new file.")
    with exclusive(path), private_folder(path) as folder:
        (copy := Path(folder, "copy.db")).touch(0o600)
        with contextlib.closing(sqlite3.connect(copy)) as target:
            store.run("SELECT 1").connection.backup(target)
        copy.replace(path)
    store.log(None, "backed up")


def purge(store: Store, days: int, undecided: bool, dry_run: bool) -> tuple[int, int]:
    """Erase what was decided over `days` ago. Returns how many messages go, and how many old ones are still needed."""
    with store.transaction():
        old = store.run(
            "SELECT number, iif(verdict='open', ?, verdict != 'approved' OR sent) FROM messages "
            "WHERE coalesce(decided, added) < ?",
            *(undecided, time.time() - days * 86400),
        ).fetchall()
        going = [number for number, is_done in old if is_done]
        if going and not dry_run:
            for number in going:
                store.run("DELETE FROM messages WHERE number=?", number)
            store.run("DELETE FROM notes WHERE number NOT IN (SELECT note FROM charts)")
            store.run("INSERT INTO search (search) VALUES ('rebuild')")  # Its index keeps deleted words until then.
            store.log(None, "purged", *going)
    if not dry_run and store.value("PRAGMA wal_checkpoint(TRUNCATE)"):
        raise ChartciteError(f"Purged, but another program keeps old pages in {store.path}-wal. Purge again later.")
    return len(going), len(old) - len(going)
