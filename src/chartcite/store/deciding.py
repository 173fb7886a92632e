"""Edits and decisions. Each names the version that its author saw, so nobody overwrites what they have not seen."""

import json
import sqlite3
import time

from chartcite.errors import ChartciteError
from chartcite.review.decisions import Verdict
from chartcite.review.page import draft_of
from chartcite.review.sentence_uses import changed_share, sentence_uses
from chartcite.store.database import Store
from chartcite.store.filing import set_aside_edit


class Missing(ChartciteError):
    """The store has no such message."""


class Conflict(ChartciteError):
    """The change was refused, and the text says whose work it would have replaced."""


def stored(store: Store, number: int) -> sqlite3.Row:
    row: sqlite3.Row = store.run("SELECT * FROM messages JOIN texts USING (number) WHERE number=?", number).fetchone()
    if row is None:
        raise Missing(f"There is no message number {number}. It may have been purged.")
    return row


def decide(
    store: Store,
    number: int,
    who: str,
    version: int,
    verdict: Verdict,
    text: str,
    reason: str = "",
    seconds: float | None = None,
) -> sqlite3.Row:
    """The verdict `open` saves an edit, or reopens. `seconds` is how long `who` has had the message open."""
    with store.transaction():
        row = stored(store, number)
        if (row["reviewer"], row["verdict"], row["reply"], row["reason"]) == (who, verdict, text, reason):
            return row  # Sent again, since the first answer was lost.
        if row["sent"]:
            raise Conflict("This reply has been written out for the portal, and can no longer be changed.")
        if row["version"] != version:
            raise Conflict("This message changed since you read it: it has a newer draft, edit or decision.")
        is_reopened = row["verdict"] != "open"
        if is_reopened and row["reviewer"] != who and (verdict, text) != ("open", row["reply"]):
            raise Conflict(f"{row['reviewer']} has decided this message. Reopen it first, with its text as it is.")
        if row["reviewer"] != who:
            set_aside_edit(store, number)
        result, is_approved = json.loads(row["result"]), verdict == "approved"
        draft = draft_of(result)
        uses = sentence_uses(result, text).named if is_approved else {}
        store.run("UPDATE texts SET reply=?, uses=? WHERE number=?", text, json.dumps(uses), number)
        store.run(
            "UPDATE messages SET version=version + 1, verdict=?1, reason=?2, reviewer=?3, edited=?4, changed=?5, "
            "decided=?6, seconds=coalesce(seconds + ?7, seconds, ?7), redone=redone AND ?1 = 'open' WHERE number=?8",
            *(verdict, reason, who, text != draft, changed_share(draft, text) if draft and is_approved else None),
            *((None, None) if verdict == "open" else (time.time(), seconds)),
            number,
        )
        if verdict != "open" or is_reopened:
            store.log(who, "reopened" if verdict == "open" else verdict, number, detail=f"version {version + 1}")
        elif row["reviewer"] != who or not row["edited"]:  # Once for a run of typing.
            store.log(who, "edited", number)
        return stored(store, number)
