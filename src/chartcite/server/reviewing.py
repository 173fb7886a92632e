"""The routes that list, show and decide stored messages."""

import datetime
import json
from collections import defaultdict
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Query

from chartcite.review.page import entry_of
from chartcite.server import bodies
from chartcite.server.bodies import Number, Who, gives
from chartcite.server.presence import Presence
from chartcite.store import deciding, filing, queue
from chartcite.store.database import Store


def review_routes(store: Store) -> APIRouter:
    routes, presence = APIRouter(tags=["review"]), Presence()

    @lru_cache(maxsize=1)
    def listed_on(day: datetime.date) -> dict[str, set[int]]:
        return defaultdict(set)

    def log_listed(who: str, summaries: list[queue.Summary]) -> None:
        """A list shows names and first words. A page asks for it again and again, so each is logged once a day."""
        known = listed_on(datetime.date.today())[who]
        if new := {summary["number"] for summary in summaries} - known:
            store.log(who, "listed", *sorted(new))
            known |= new

    @routes.get("/messages", responses=gives(bodies.Queue))
    def list_messages(who: Who, listing: Annotated[bodies.Listing, Query()]) -> Any:
        """The queue: what waits comes first, urgent and then oldest first. The rest follows, newest first."""
        with store.transaction(writing=False):
            (messages, after), counts = queue.listed(store, **dict(listing)), queue.counts(store)
        log_listed(who, messages)
        return {"messages": messages, "next": after, "counts": counts}

    @routes.post("/search", responses=gives(bodies.Queue))
    def search_messages(who: Who, search: bodies.Search) -> Any:
        """The same for an id, or for words of a name or a message. They are in the body, as proxies log URLs."""
        return list_messages(who, search)

    @routes.get("/messages/{number}")
    def read_message(who: Who, number: Number) -> dict[str, Any]:
        """Its summary and result, the `message`, its `notes`, the `reply` as it stands, and its patient's `others`."""
        with store.transaction(writing=False):
            row = deciding.stored(store, number)
            item, others = filing.load(store, number), queue.same_patient(store, row)
        store.log(who, "opened", number)
        log_listed(who, others)
        own = {"reply": row["reply"], "reason": row["reason"]} | {
            name: json.loads(row[name]) for name in ("earlier", "uses")
        }
        return {**queue.summary(row), **entry_of(item), **own, "others": others}

    @routes.post("/messages/{number}/decision", responses=gives(queue.Summary))
    def decide(who: Who, number: Number, decision: bodies.Decision) -> Any:
        """409 if the message changed since `version`, a reviewer has it open, or its reply was written out."""
        if (holder := presence.holders().get(number, who)) != who:
            raise deciding.Conflict(f"{holder} has this message open.")
        seconds = None if decision.verdict == "open" else presence.lap(who, number)
        return queue.summary(deciding.decide(store, number, who, **dict(decision), seconds=seconds))

    @routes.post("/presence", include_in_schema=False)
    def visit(who: Who, visit: bodies.Visit) -> dict[str, Any]:
        presence.visit(who, visit.tab, None if visit.is_idle else visit.number, visit.take_over)
        if visit.take_over and visit.number:
            store.log(who, "took over", visit.number)
        version = store.value("SELECT version FROM messages WHERE number=?", visit.number)
        return {"you": who, "holders": presence.holders(), "version": version}

    return routes
