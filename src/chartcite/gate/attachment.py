"""What a value is said of. This finds the value that is in the evidence, but belongs to something else there."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from chartcite.clinical.parsing import Parsed
from chartcite.clinical.phrases import rewritten
from chartcite.gate.verdicts import Finding

T = TypeVar("T")
_BREAK = re.compile(r"[;,.](?!\d)|\b(?:and|but|while|whereas|with|then|versus|vs|than)\b")
_STEP = 0.75
_ACROSS_BREAK = 0.4
_ACROSS_RIVAL = 0.4
_OVERUSED = 1.5  # A value that the claim has more often than the evidence has likely taken another's place.


@dataclass(frozen=True, repr=False, eq=False)
class Mention(Generic[T]):
    """A value in a sentence, with a weight for each word around it."""

    value: T
    start: int
    end: int
    around: dict[str, float]

    def affinity(self, other: "Mention[T]") -> float:
        return sum(weight * other.around.get(stem, 0) for stem, weight in self.around.items())


def mentions(sentence: Parsed, values: Sequence[tuple[T, int, int]], backward: float = 1) -> list[Mention[T]]:
    """Values, given in order with their spans. A word weighs less the further off it is, and `backward` if before."""
    if not values:
        return []
    places = sorted({word.start for word in sentence.words})
    breaks = [found.start() for found in _BREAK.finditer(sentence.text)]
    others = [start for _, start, _ in values]

    def count(positions: Sequence[int], start: int, end: int) -> int:
        return max(0, bisect_left(positions, end) - bisect_left(positions, start))

    found = []
    for value, start, end in values:
        around: dict[str, float] = {}
        for word in (*sentence.words, *sentence.meanings):
            gap = (word.end, start) if word.start < start else (end, word.start)
            if not start <= word.start < end or word.end - word.start == end - start < 5:  # "RUL" holds its own noun.
                weight = _STEP ** count(places, *gap) * _ACROSS_BREAK ** count(breaks, *gap)
                weight *= _ACROSS_RIVAL ** count(others, *gap) * (backward if word.start < start else 1)
                around[word.stem] = max(weight, around.get(word.stem, 0))
        found.append(Mention(value, start, end, around))
    return found


class Rival(NamedTuple, Generic[T]):
    """A value of the evidence that could stand in the place of a claimed one."""

    claimed: Mention[T]
    given: Mention[T]
    gain: float
    """How much better its surroundings fit than those of the claimed value in the evidence."""
    user: Mention[T] | None
    """Where the claim has it already: the two would change places."""


def rivals(
    claimed: Sequence[Mention[T]],
    given: Sequence[Mention[T]],
    same: Callable[[T, T], bool],
    competes: Callable[[T, T, T], bool],
) -> Iterator[Rival[T]]:
    """The best rivals of each claimed value that the evidence has: one that the claim uses too, and one that it lacks.

    `competes` gets the claimed value, its match and a rival.
    """
    matches = {mention: [other for other in given if same(mention.value, other.value)] for mention in claimed}
    for mention, own in matches.items():
        if not own:
            continue
        best = max(own, key=mention.affinity)
        is_overused = sum(matches[user] == own for user in claimed) > len(own)
        found = []
        for other in given:
            if other not in own and competes(mention.value, best.value, other.value):
                gain = mention.affinity(other) - mention.affinity(best)
                users = [user for user in claimed if other in matches[user]]
                user = max(users, key=other.affinity, default=None)
                loss = user.affinity(other) - user.affinity(best) if user else -_OVERUSED * is_overused
                found.append(Rival(mention, other, gain - loss, user))
        for group in ([item for item in found if item.user], [item for item in found if not item.user]):
            if group:
                yield max(group, key=lambda rival: rival.gain)


def swap_finding(kind: str, claim: Parsed, rival: Rival[T], words: str) -> Finding:
    """A finding that carries the claim as it would read with the rival's `words`."""
    start, end, user = rival.claimed.start, rival.claimed.end, rival.user
    edits = [(start, end, words)]
    if user and (user.start >= end or user.end <= start):
        edits = [(start, end, claim.text[user.start : user.end]), (user.start, user.end, claim.text[start:end])]
    return Finding(kind, start, end, False, rewritten(claim.text, sorted(edits)), rival.gain)
