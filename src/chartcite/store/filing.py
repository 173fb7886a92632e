"""Which messages of an export need a draft, and the keeping of drafts with their notes."""

import hashlib
import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import msgspec

from chartcite.data.inbox import NO_NOTES, Asked
from chartcite.data.records import Case, Message, Note
from chartcite.data.results import Answered, Result
from chartcite.review.decisions import message_key
from chartcite.review.page import draft_of, shown_text
from chartcite.store.database import Store
from chartcite.store.queue import Mark, searchable

_KNOWN = "SELECT seen.*, verdict, inputs, status FROM seen LEFT JOIN messages USING (number)"


class Filing(NamedTuple):
    """A message as it was just read, and its place in the store."""

    asked: Asked
    case: Case
    identity: str
    occurrence: int
    number: int | None
    """None if the store lacks it."""
    is_due: bool


def waiting(store: Store) -> dict[int, Asked]:
    """The undecided messages for which an export may hold newer notes, even if it no longer lists them."""
    rows = store.run("SELECT number, asked FROM messages JOIN texts USING (number) WHERE verdict='open' AND asked > ''")
    return {number: msgspec.convert(json.loads(asked), Asked) for number, asked in rows}


def due(store: Store, read: Sequence[tuple[Asked, Case]], earlier: Sequence[int], redo: bool) -> list[Filing]:
    """What needs a draft. `read` holds an inbox's messages, then those of `waiting`, numbered as in `earlier`."""
    own = len(read) - len(earlier)
    filings = list(plan(store, read[:own], redo))
    listed = {filing.number for filing in filings}
    for number, (asked, case) in zip(earlier, read[own:], strict=True):
        row = store.run(f"{_KNOWN} WHERE number=?", number).fetchone()
        if number not in listed:
            filings.append(Filing(asked, case, row["identity"], row["occurrence"], number, _is_due(row, case, redo)))
    return [filing for filing in filings if filing.is_due]


def plan(store: Store, read: Iterable[tuple[Asked, Case]], redo: bool = False) -> Iterator[Filing]:
    """A filing for each distinct message. With `redo`, every undecided one is due."""
    taken: dict[str, dict[int, Case]] = defaultdict(dict)
    for asked, case in read:
        message, inputs = asked.case.message, _inputs(case)
        patient = message.patient_id or [message.patient_name, str(message.birth_date)]
        identity = _hash([message.id, patient, message.message.split()])
        own = taken[identity]
        if any((other.message.date, _inputs(other)) == (message.date, inputs) for other in own.values()):
            continue  # The same row twice, as in exports that overlap.
        known = store.run(
            f"{_KNOWN} WHERE identity=? ORDER BY inputs IS NOT ?, occurrence", identity, inputs
        ).fetchall()
        same_day = (row for row in known if not message.date or row["date"] in (None, message.date.isoformat()))
        if row := next((row for row in same_day if row["occurrence"] not in own), None):
            filing = Filing(asked, case, identity, row["occurrence"], row["number"], _is_due(row, case, redo))
        else:
            used = {*own, *(row["occurrence"] for row in known)}
            filing = Filing(asked, case, identity, next(at for at in count(1) if at not in used), None, True)
        own[filing.occurrence] = case
        yield filing


def file(store: Store, filing: Filing, result: Result, who: str | None = None) -> int:
    """Add the message or replace its draft, unless it was decided meanwhile. Returns its number."""
    message, identity = filing.case.message, (filing.identity, filing.occurrence)
    with store.transaction():
        number: int = store.value("SELECT number FROM seen WHERE identity=? AND occurrence=?", *identity)
        if number and store.value("SELECT verdict FROM messages WHERE number=?", number) != "open":
            return number
        store.log(who, "redrafted" if number else "added", number := number or _first_seen(store, filing))
        namesakes = "SELECT 1 FROM messages WHERE id=? AND +patient_id IS ? AND number != ?"
        if "duplicate_id" not in result["flags"] and store.value(namesakes, message.id, message.patient_id, number):
            result = result | {"flags": [*result["flags"], "duplicate_id"]}
        row = _queue_row(filing.case, result)
        store.run(
            f"INSERT INTO messages (number, key, added, {', '.join(row)}) VALUES (?, ?, ?{', ?' * len(row)}) "
            f"ON CONFLICT DO UPDATE SET {', '.join(f'{name}=excluded.{name}' for name in row)}, "
            "version=version + 1",
            *(number, f"{message_key(message)}-{filing.occurrence}", time.time(), *row.values()),
        )
        old = json.loads(store.value("SELECT result FROM texts WHERE number=?", number) or "null")
        is_another = bool(old) and (draft_of(old), old["flags"]) != (draft_of(result), result["flags"])
        if is_another and set_aside_edit(store, number):
            store.run("UPDATE messages SET redone=1 WHERE number=?", number)
        store.run(
            "INSERT INTO texts (number, asked, message, result, reply) VALUES (?1, ?2, ?3, ?4, ?5) "
            "ON CONFLICT DO UPDATE SET asked=?2, message=?3, result=?4, reply=iif(?6, ?5, reply)",
            number,
            _json(filing.asked) if filing.asked.key and not message.note else None,
            *(_json(replace(message, note=None)), json.dumps(result), draft_of(result), is_another),
        )
        words = [message.id, message.patient_id, message.patient_name, shown_text(message)]
        store.run("REPLACE INTO search (rowid, words) VALUES (?, ?)", number, searchable(" ".join(filter(None, words))))
        _keep_notes(store, number, filing.case.notes)
    return number


def set_aside_edit(store: Store, number: int) -> bool:
    """Before the reply is replaced by anyone but its author. False if it was not edited."""
    if is_edited := bool(store.run("UPDATE messages SET edited=0 WHERE number=? AND edited", number).rowcount):
        store.run("UPDATE texts SET earlier=json_insert(earlier, '$[#]', reply) WHERE number=?", number)
    return is_edited


def load(store: Store, number: int) -> Answered:
    """A stored message with the notes and the result of its draft."""
    message, result = map(json.loads, store.run("SELECT message, result FROM texts WHERE number=?", number).fetchone())
    rows = store.run(
        "SELECT notes.note FROM charts JOIN notes ON charts.note=number WHERE message=? ORDER BY position", number
    )
    notes = tuple(msgspec.convert(json.loads(note), Note) for (note,) in rows)
    return Answered(number, Case(msgspec.convert(message, Message), notes, result["audience"]), result)


def _is_due(known: sqlite3.Row, case: Case, redo: bool) -> bool:
    if known["verdict"] != "open" or case.error == NO_NOTES:  # An export with nothing on a patient changes nothing.
        return False
    failed_in_a_stage = known["status"] == "error" and case.status != "error"
    return redo or failed_in_a_stage or known["inputs"] != _inputs(case)


def _first_seen(store: Store, filing: Filing) -> int:
    message = filing.case.message
    values = (filing.identity, filing.occurrence, message.id, message.date and message.date.isoformat())
    return int(store.value("INSERT INTO seen VALUES (NULL, ?, ?, ?, ?) RETURNING number", *values))


def _queue_row(case: Case, result: Result) -> dict[str, Any]:
    message, codes = case.message, list(dict.fromkeys(flag.partition(":")[0] for flag in result["flags"]))
    marks = {"drafted": draft_of(result), "flagged": codes, "hold": "hold" in codes, "sensitive": "sensitive" in codes}
    return {
        **{name: getattr(message, name) for name in ("id", "patient_id", "patient_system", "patient_name")},
        "date": message.date and message.date.isoformat(),
        "preview": shown_text(message)[:90],
        "status": result["status"],
        "topic": result.get("topic"),
        "flags": " ".join(codes),
        "priority": 0 if result["urgent"] else 1 if "not_english" in codes else 2,
        "marks": sum(Mark[name] for name in marks if marks[name]),
        "inputs": _inputs(case),
    }


def _keep_notes(store: Store, number: int, notes: Iterable[Note]) -> None:
    replaced = store.run("DELETE FROM charts WHERE message=? RETURNING note", number).fetchall()
    for position, note in enumerate(notes):
        name = _hash([note.note_id, _note_hash(note)])
        kept = store.value("SELECT number FROM notes WHERE hash=?", name)
        kept = kept or store.value("INSERT INTO notes VALUES (NULL, ?, ?) RETURNING number", name, _json(note))
        store.run("INSERT INTO charts VALUES (?, ?, ?)", number, position, kept)
    for (old,) in replaced:
        store.run("DELETE FROM notes WHERE number=?1 AND NOT EXISTS (SELECT 1 FROM charts WHERE note=?1)", old)


def _inputs(case: Case) -> str:
    """Leaves out what only says where a row stood in its export."""
    codes = sorted({flag.partition(":")[0] for flag in case.flags} - {"duplicate_id"})
    notes = sorted(map(_note_hash, case.notes))
    return _hash([case.message.subject, case.message.priority, case.audience, case.status, codes, notes])


@lru_cache(maxsize=4096)
def _note_hash(note: Note) -> str:
    return _hash([note.text, str(note.date), note.type, note.restriction, msgspec.to_builtins(note.spans)])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _json(record: object) -> str:
    return json.dumps(msgspec.to_builtins(record))
