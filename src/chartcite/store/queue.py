"""Listing and counting the messages of a store."""

import enum
import re
import sqlite3
from typing import Any, Literal, TypedDict, cast

from chartcite.data.records import Status, Topic
from chartcite.review.decisions import VERDICTS, Verdict
from chartcite.store.database import Store, utc

Mark = enum.IntFlag("Mark", "drafted flagged hold sensitive")
State = Literal[
    "all", "open", "urgent", "drafted", "flagged", "hold", "sensitive", "no_evidence", "no_question", "error",
    "approved", "rejected", "phoned", "passed",
]  # fmt: skip
_STATES: dict[str, str] = {
    "all": "1",
    "urgent": "priority < 2",
    **{name: f"marks & {mark.value}" for name, mark in Mark.__members__.items()},
    **{status: f"status = '{status}'" for status in ("no_evidence", "no_question", "error")},
    **{verdict: f"verdict = '{verdict}'" for verdict in VERDICTS},
}
_SPELLED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"} | dict.fromkeys("'’‘ʼ`"))


class Summary(TypedDict):
    """A message as the queue lists it. `number` is its address in the store, and `id` the portal's."""

    number: int
    id: str
    patient_id: str | None
    patient_name: str | None
    date: str | None
    preview: str
    status: Status
    urgent: bool
    topic: Topic | None
    flags: list[str]
    version: int
    verdict: Verdict
    reviewer: str | None
    edited: bool
    redone: bool
    decided: str | None
    sent: str | None


class Counts(TypedDict):
    """Of the whole store."""

    states: dict[str, int]
    topics: dict[str, int]
    reviewers: dict[str, int]
    urgent_waiting: int


def searchable(text: str) -> str:
    """Without case, apostrophes or the zeros that pad an id. The index drops accents."""
    return re.sub(r"(?<![\d.])0+(?=\d)", "", text.casefold().translate(_SPELLED))


def listed(
    store: Store, state: State = "all", words: str = "", after: int = -1, limit: int = 50, **equal: str | None
) -> tuple[list[Summary], int | None]:
    """A page of the queue, and the `after` of the next page. `equal` maps columns to the value that they must have."""
    tests = [_STATES[state], *(f"{name} = :{name}" for name, value in equal.items() if value is not None)]
    words, terms = words.strip(), " ".join(f'"{word}"*' for word in re.findall(r"\w+", searchable(words)))
    if words and store.value("SELECT 1 FROM messages WHERE id=?1 OR patient_id=?1 LIMIT 1", words):
        tests.append("(id = :words OR patient_id = :words)")
    elif terms:  # The plus keeps the queue's index in use, so that a common word needs no sorting.
        tests.append("+number IN (SELECT rowid FROM search WHERE search MATCH :terms)")
    sql = f"SELECT * FROM messages WHERE place > :after AND {' AND '.join(tests)} ORDER BY place LIMIT :limit + 1"
    rows = store.run(sql, after=after, limit=limit, words=words, terms=terms, **equal).fetchall()
    return list(map(summary, rows[:limit])), rows[limit - 1]["place"] if len(rows) > limit else None


def same_patient(store: Store, row: sqlite3.Row) -> list[Summary]:
    """The patient's newest other messages."""
    sql = "SELECT * FROM messages WHERE patient_id=? AND patient_system IS ? AND number != ? ORDER BY number DESC"
    return list(map(summary, store.run(f"{sql} LIMIT 20", row["patient_id"], row["patient_system"], row["number"])))


def summary(row: sqlite3.Row) -> Summary:
    fields: Any = {name: row[name] for name in Summary.__annotations__ if name != "urgent"}
    fields |= {name: utc(row[name]) for name in ("decided", "sent")}
    fields |= {name: bool(row[name]) for name in ("edited", "redone")}
    fields |= {"urgent": row["priority"] == 0, "flags": row["flags"].split()}
    return cast(Summary, fields)


def counts(store: Store) -> Counts:
    def by(column: str) -> dict[str, int]:
        return dict(store.run(f"SELECT {column}, sum(count) FROM tallies WHERE count AND {column} > '' GROUP BY 1"))

    tests = [*_STATES.values(), f"{_STATES['urgent']} AND {_STATES['open']}"]
    sums = ", ".join(f"coalesce(sum(count) FILTER (WHERE {test}), 0)" for test in tests)
    *states, urgent = store.run(f"SELECT {sums} FROM tallies WHERE count").fetchone()
    named = dict(zip(_STATES, states, strict=True))
    return {"states": named, "topics": by("topic"), "reviewers": by("reviewer"), "urgent_waiting": urgent}
