"""Remembers what a stage made from a patient's notes, for their next message."""

from collections import OrderedDict
from collections.abc import Callable, Sized
from typing import Generic, TypeVar

from chartcite.data.records import Note

Made = TypeVar("Made", bound=Sized)


class ChartCache(Generic[Made]):
    """Holds values whose length is their number of sentences. Past `limit`, the one used longest ago is dropped."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._made: OrderedDict[tuple[Note, ...], Made] = OrderedDict()
        self._size = 0

    def get(self, notes: tuple[Note, ...], make: Callable[[], Made]) -> Made:
        if notes not in self._made:
            while self._size > self._limit:
                self._size -= len(self._made.popitem(last=False)[1])
            self._made[notes] = make()
            self._size += len(self._made[notes])
        self._made.move_to_end(notes)
        return self._made[notes]
