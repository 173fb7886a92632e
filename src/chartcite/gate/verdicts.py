"""What the gate says about a sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from chartcite.data.records import Record


class Finding(NamedTuple):
    """A span that an exact check objects to. Unless it is `decisive`, it only lowers the score."""

    kind: str
    start: int
    end: int
    decisive: bool = True
    rival: str = ""
    """The claim with another value of the evidence in this place. The finding stands only if that reads truer."""
    lead: float = 0
    """How much better the rival fits the words around it."""


@dataclass(frozen=True, repr=False)
class Problem(Record):
    """Words that the evidence does not bear out: `sentence[start:end] == words`."""

    kind: str
    start: int
    end: int
    words: str


@dataclass(frozen=True, repr=False)
class Verdict(Record):
    """`score` is 0 to 1, higher for better support. A sentence that is not supported has at least one problem."""

    supported: bool
    score: float
    problems: tuple[Problem, ...] = ()
    evidence: str = ""
    """The part of the source that the sentence was judged against."""
