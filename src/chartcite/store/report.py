"""What became of a store's drafts. A report holds counts and times, and no patient text or reviewer's name."""

import datetime
import json
import sqlite3
import time
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from chartcite.review.decisions import REASONS
from chartcite.store.database import Store, utc
from chartcite.store.queue import Mark

_OUTCOMES = ("unchanged", "edited", "own_reply", "rejected", "phoned", "passed", "open")
_CHANGES = {"under 10%": 0.1, "10 to 25%": 0.25, "25 to 50%": 0.5, "50 to 75%": 0.75, "75% or more": np.inf}
_WAITS = {"under 15 min": 900, "15 to 60 min": 3600, "1 to 4 h": 14400, "4 to 24 h": 86400, "a day or more": np.inf}
_MOST_COLUMNS = 60


def figures(store: Store, since: datetime.date, until: datetime.date) -> dict[str, Any]:
    """On the messages of these days. One with no date counts on the day it was added."""
    chosen = (
        "SELECT *, coalesce(date, date(added, 'unixepoch', 'localtime')) AS day FROM messages WHERE day BETWEEN ? AND ?"
    )
    days = (since.isoformat(), until.isoformat())
    with store.transaction(writing=False):
        rows = store.run(f"{chosen} ORDER BY day", *days).fetchall()
        uses = f"SELECT value, count(*) FROM ({chosen}) JOIN texts USING (number), json_each(uses) GROUP BY value"
        sentences = dict.fromkeys(("kept", "reworded", "removed", "added"), 0) | dict(store.run(uses, *days))
    by_outcome = {name: [row for row in rows if _outcome(row) == name] for name in _OUTCOMES}
    by_urgency = {
        "urgent": [row for row in rows if row["priority"] < 2],
        "routine": [row for row in rows if row["priority"] == 2],
    }
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        topics[row["topic"] or "none"][_outcome(row)] += 1
    known = {reason for reasons in REASONS.values() for reason in reasons}
    reasons = (row["reason"].partition(":")[0] for row in by_outcome["rejected"])  # A remark may name the patient.
    return {
        "kind": "chartcite report",
        "format": 1,
        "made": utc(time.time()),
        "messages": len(rows),
        "days": dict(Counter(row["day"] for row in rows)),
        "outcomes": {name: len(own) for name, own in by_outcome.items()},
        "drafts": {name: sum(bool(row["marks"] & Mark.drafted) for row in own) for name, own in by_outcome.items()},
        "topics": dict(sorted(topics.items(), key=lambda pair: -pair[1].total())),
        "reasons": dict(Counter(reason if reason in known else "Other" for reason in reasons).most_common()),
        "share_edited": _spread([row["changed"] for row in by_outcome["edited"]], _CHANGES),
        "sentences": sentences,
        "seconds_to_decision": {
            name: _spread([row["decided"] - row["added"] for row in own if row["decided"]], _WAITS)
            | {"waiting": sum(not row["decided"] for row in own)}
            for name, own in by_urgency.items()
        },
        "seconds_in_review": {
            name: _spread([row["seconds"] for row in own if row["seconds"]], {})
            for name, own in by_outcome.items()
            if name != "open"
        },
    }


def as_json(report: dict[str, Any]) -> str:
    return json.dumps(report, indent=2) + "\n"


def as_page(report: dict[str, Any]) -> str:
    source = Path(__file__).with_name("report.html").read_text("utf-8")
    template: jinja2.Template = jinja2.Template(
        source, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    return template.render(**report, columns=_columns(report["days"]))


def _outcome(row: sqlite3.Row) -> str:
    if row["verdict"] != "approved":
        return str(row["verdict"])
    return "own_reply" if row["changed"] is None else "edited" if row["changed"] else "unchanged"


def _spread(values: Sequence[float], bins: dict[str, float]) -> dict[str, Any]:
    """`bins` gives each label the value that it stays under."""
    median, p90 = np.percentile(values, [50, 90]).round(3).tolist() if values else (None, None)
    found = Counter(bisect_right(list(bins.values()), value) for value in values)
    counts = {label: found[at] for at, label in enumerate(bins)}
    return {"count": len(values), "median": median, "p90": p90} | ({"bins": counts} if bins else {})


def _columns(days: dict[str, int]) -> tuple[int, list[tuple[datetime.date, int]]]:
    """The days in a column, and each column's first day and count. Quiet days keep their place."""
    counts = {datetime.date.fromisoformat(day).toordinal(): count for day, count in days.items()}
    first, last = min(counts, default=1), max(counts, default=0)
    width = 1 if last - first < _MOST_COLUMNS else 7 * ((last - first) // (7 * _MOST_COLUMNS) + 1)
    starts = range(first, last + 1, width)
    return width, [
        (datetime.date.fromordinal(at), sum(counts.get(at + day, 0) for day in range(width))) for at in starts
    ]
