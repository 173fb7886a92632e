"""Who has which message open. It is kept in memory: after a restart the pages say it again."""

import threading
import time
from dataclasses import dataclass, field

_PATIENCE = 75
"""Seconds without a word from a page. A browser wakes a hidden tab only once a minute."""


@dataclass
class _Visit:
    number: int
    heard: float
    timed_from: float = field(default_factory=time.monotonic)


class Presence:
    """The first to open a message holds it, until they leave or another takes it over."""

    def __init__(self) -> None:
        self._visits: dict[tuple[str, str], _Visit] = {}
        """By reviewer and tab, in the order of arrival."""
        self._lock = threading.Lock()

    def visit(self, who: str, tab: str, number: int | None, take_over: bool) -> None:
        with self._lock:
            own, now = (who, tab), time.monotonic()
            self._visits = {
                key: visit
                for key, visit in self._visits.items()
                if now - visit.heard < _PATIENCE
                and (visit.number == number if key == own else not (take_over and visit.number == number))
            }
            if number is not None:
                self._visits.setdefault(own, _Visit(number, now)).heard = now

    def holders(self) -> dict[int, str]:
        with self._lock:
            visits = reversed(self._visits.items())
            return {visit.number: who for (who, _), visit in visits if time.monotonic() - visit.heard < _PATIENCE}

    def lap(self, who: str, number: int) -> float | None:
        """The seconds for which `who` has had the message open, since they came or since the last lap."""
        with self._lock:
            visit = next((one for (name, _), one in self._visits.items() if (name, one.number) == (who, number)), None)
            if visit is None:
                return None
            began, visit.timed_from = visit.timed_from, time.monotonic()
            return visit.timed_from - began
