"""Where each of a chart's drugs stands now. An explicit change beats a list, even a later one."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from chartcite.chart.drug_events import Action, Event
from chartcite.clinical.parsing import parse
from chartcite.data.records import Record, Sentence

Status = Literal["taking", "changed", "held", "stopped", "finished", "reaction", "named"]

_STATUS_AFTER: dict[Action, Status] = {
    "start": "taking",
    "resume": "changed",
    "continue": "taking",
    "change": "changed",
    "hold": "held",
    "stop": "stopped",
    "finish": "finished",
    "reaction": "reaction",
}
_DAYS = {"day": 1, "week": 7}
_ORDERS = ("start", "resume", "change", "continue", "list")


@dataclass(frozen=True, repr=False)
class Medicine(Record):
    name: str
    status: Status
    settled_by: Event
    """The last explicit word on it or, failing that, its last listing."""
    events: tuple[Event, ...]
    outdated: frozenset[str]
    """The ids of the sentences that give a dose or an order that no longer holds."""
    copied_past: frozenset[str]
    """Those of them that come after the change, so that they were never true of their date."""
    conflict: Event | None = None
    """A later order that agrees with neither the change nor what went before it."""

    @property
    def is_off(self) -> bool:
        return self.status in ("held", "stopped", "finished", "reaction")

    @property
    def last_order(self) -> Sentence:
        """The last sentence that orders or lists it as it is now."""
        orders = [one for one in self.events if one.action != "mention" and one.sentence.id not in self.outdated]
        return (orders or [self.settled_by])[-1].sentence

    def is_current(self, today: datetime.date | None) -> bool:
        return self.status in ("taking", "changed") and not (self.conflict or self.has_run_out(today))

    def has_run_out(self, today: datetime.date | None) -> bool:
        """True for a course of so many days that began longer ago than that."""
        sentence = self.settled_by.sentence
        lengths = [fact for fact in parse(sentence).facts.of("duration") if fact.value.isdigit() and fact.unit in _DAYS]
        is_course = len(lengths) == 1 and re.search(
            r"(?:\bfor|x) ?$", sentence.statement[: lengths[0].start + (lengths[0].words[0] == "x")]
        )
        if (
            self.is_off
            or not (is_course and today and sentence.date)
            or re.search(r"\b(?:then|after)\b", sentence.statement)
        ):
            return False
        return (today - sentence.date).days > int(lengths[0].value) * _DAYS[lengths[0].unit]


def medicine_of(events: Sequence[Event]) -> Medicine:
    """From one drug's events, in reading order."""
    explicit = _explicit(events)
    orders = [event for event in events if event.action in _ORDERS]
    if not explicit:
        last = (orders or events)[-1]
        outdated = frozenset(event.sentence.id for event in orders if not event.gives_same_dose(last))
        return Medicine(last.drug, "taking" if orders else "named", last, tuple(events), outdated, frozenset())
    last = explicit[-1]
    status, place = _STATUS_AFTER[last.action], events.index(last)
    before, after = (
        [event for event in part if event.sentence is not last.sentence]
        for part in (events[:place], events[place + 1 :])
    )
    earlier = [event for event in before if event.action in _ORDERS or (event.action == "mention" and event.amounts)]
    later = [event for event in after if event.action in _ORDERS]
    if status in ("taking", "changed"):
        old = [
            event
            for event in earlier
            if not event.gives_same_dose(last)
            or (status == "changed" and not (last.amounts or last.rate) and last.action == "change")
        ]
        old += [event for event in before if event.action in ("hold", "stop", "finish")]
        differing = [event for event in later if not event.gives_same_dose(last)]
        copied = [event for event in differing if any(event.gives_same_dose(other) for other in old if other.amounts)]
        new = [event for event in differing if event not in copied]
        if new and new[-1].action == "continue":  # Someone wrote it afresh, so the change between was not recorded.
            return medicine_of([replace(event, action="change") if event is new[-1] else event for event in events])
        conflict = new[-1] if new else None
        status = "changed" if any(event.amounts for event in old) else "taking" if last.action == "start" else status
    else:
        old, copied = earlier, [event for event in later if event.action == "list" or _repeats(event, before)]
        conflict = next((event for event in reversed(later) if event not in copied), None)
    stale, past = (frozenset(event.sentence.id for event in part) for part in ((*old, *copied), copied))
    return Medicine(last.drug, status, last, tuple(events), stale, past, conflict)


def _explicit(events: Sequence[Event]) -> list[Event]:
    """The events that change something. One that repeats the last, as a nurse's call does the order, adds nothing."""
    kept: list[Event] = []
    for at, event in enumerate(events):
        if event.action == "continue" and kept and kept[-1].action == "hold" and not _repeats(event, events[:at]):
            kept.append(event)
        if event.action in ("continue", "list", "mention", "unchanged") or _repeats(event, kept):
            continue
        is_off = event.action in ("stop", "finish", "reaction")
        was_off = bool(kept) and kept[-1].action in ("stop", "finish", "reaction")
        is_retold = bool(kept) and kept[-1].action in ("start", "change") and event.action in ("start", "change")
        if not ((is_off and was_off) or (is_retold and (event.gives_same_dose(kept[-1]) and bool(kept[-1].amounts)))):
            kept.append(event)
    return kept


def _repeats(event: Event, earlier: Sequence[Event]) -> bool:
    return any(other.sentence.statement == event.sentence.statement for other in earlier)
