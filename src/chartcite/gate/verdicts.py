"""What the gate says about a sentence."""

from dataclasses import dataclass

from chartcite.data.records import Record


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
