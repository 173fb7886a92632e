"""Remembers what a stage made from a patient's notes, for their next message."""

from collections import OrderedDict
from collections.abc import Callable, Sized
from typing import Generic, TypeVar

from chartcite.data.records import Audience, Case, Note

Made = TypeVar("Made", bound=Sized)


class ChartCache(Generic[Made]):
    """Holds values whose length is their number of sentences. Past `limit`, the one used longest ago is dropped."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._made: OrderedDict[tuple[tuple[Note, ...], Audience, bool], Made] = OrderedDict()
        self._size = 0

    def get(self, case: Case, make: Callable[[], Made]) -> Made:
        chart = (case.notes, case.audience, case.must_answer)  # What is withheld depends on the reader.
        if chart not in self._made:
            while self._size > self._limit:
                self._size -= len(self._made.popitem(last=False)[1])
            self._made[chart] = make()
            self._size += len(self._made[chart])
        self._made.move_to_end(chart)
        return self._made[chart]
