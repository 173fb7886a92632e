"""The records that fact extraction returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from chartcite.data.records import Record

FactKind = Literal[
    "number", "duration", "frequency", "date", "code", "drug", "side",
    "negation", "doubt", "certainty", "condition", "change", "person", "team",
]  # fmt: skip


@dataclass(frozen=True, repr=False)
class Fact(Record):
    """Something that a rewording must keep: `text[start:end] == words`."""

    kind: FactKind
    start: int
    end: int
    words: str
    normal: str
    """The same for every way of writing it: "<7", "3-4 day", "2/day", "furosemide", "right", "not", "stop"."""
    value: str = ""
    """For a number or duration, the digits alone: "2.5", "3-4", "120/80"."""
    unit: str = ""
    comparator: str = ""
    scope: tuple[int, int] | None = None
    """The span that a negation, doubt or condition governs."""
    about: frozenset[str] = frozenset()
    """Keywords of that scope, spelled out; for a side, its body part; for a dose or a change, its drug."""


@dataclass(frozen=True, repr=False)
class Facts(Record):
    """The facts of a text, in reading order."""

    items: tuple[Fact, ...] = ()
    affirmed: frozenset[str] = frozenset()
    """The keywords that occur outside every negation."""
    outline: tuple[str, ...] = ()
    """The keywords in order, with the kind of each fact in its place."""

    def __iter__(self) -> Iterator[Fact]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def of(self, *kinds: FactKind) -> tuple[Fact, ...]:
        """The facts of these kinds, or all of them."""
        return tuple(fact for fact in self.items if not kinds or fact.kind in kinds)

    def normals(self, *kinds: FactKind) -> frozenset[tuple[FactKind, str]]:
        """The kind and normal form of the facts of these kinds, or of all."""
        return frozenset((fact.kind, fact.normal) for fact in self.of(*kinds))


@dataclass(frozen=True, repr=False)
class FactChanges(Record):
    """How two texts differ. False if they hold the same facts."""

    lost: tuple[Fact, ...] = ()
    """Facts of the first text that the second lacks, or attaches to something else."""
    added: tuple[Fact, ...] = ()
    """The same, the other way round."""

    def __bool__(self) -> bool:
        return bool(self.lost or self.added)
