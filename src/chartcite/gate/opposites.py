"""Exact checks on words that have an opposite: sides, times of day, order, and direction of change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import eq

from chartcite.clinical.parsing import Parsed
from chartcite.clinical.phrases import PhraseIndex
from chartcite.clinical.rules import any_of, listed, load_yaml
from chartcite.gate.attachment import Mention, Rival, mentions, rivals, swap_finding
from chartcite.gate.verdicts import Finding

Axis = tuple[str, int]
"""A kind of problem, and the number of an axis of that kind."""

_LEFT_RIGHT: Axis = ("side", -1)
_BEFORE_A_SIDE = 0.6  # A side belongs to the noun after it, more than to the one before.
_SURELY_MISPLACED = 0.5
_RELATED = 0.1
_SAME_THING = 0.95


@cache
def _poles() -> PhraseIndex[list[tuple[Axis, str]]]:
    poles = defaultdict(list)
    for kind, axes in load_yaml("gate.yaml")["opposites"].items():
        for number, axis in enumerate(axes):
            for pole in axis:
                for phrase in listed(pole):
                    poles[phrase].append(((kind, number), pole))
    return PhraseIndex(poles.items())


@cache
def _verb_follows() -> re.Pattern[str]:
    return re.compile(rf"\s+{any_of(listed(load_yaml('gate.yaml')['left_as_verb']))}\b")


def _mentions(sentence: Parsed, counted: bool) -> dict[Axis, list[Mention[str]]]:
    """The poles that a sentence names. Those within a quantity, as "days" in "3 days", only if `counted`."""
    values = defaultdict(list)
    for side in sentence.facts.of("side"):
        is_verb = side.words == "left" and bool(_verb_follows().match(sentence.text, side.end))
        if side.normal in ("left", "right", "both") and (not is_verb or sentence.text[: side.start].endswith("the ")):
            values[_LEFT_RIGHT].append((side.normal, side.start, side.end))
    quantities = [] if counted else sentence.facts.of("duration", "frequency", "number")
    for found in _poles().find(sentence.expanded.text):
        start, end = sentence.expanded.source_span(found.start, found.end)
        is_verb = found.words == "lower" and sentence.text.endswith("to ", 0, start)
        if not is_verb and not any(fact.start <= start < fact.end for fact in quantities):
            for axis, pole in found.entry:
                values[axis].append((pole, start, end))
    return {
        axis: mentions(sentence, found, _BEFORE_A_SIDE if axis[0] == "side" else 1) for axis, found in values.items()
    }


def opposite_findings(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    theirs = [_mentions(sentence, counted=True) for sentence in evidence]
    for axis, claimed in _mentions(claim, counted=False).items():
        given = [mention for sentence in theirs for mention in sentence.get(axis, ())]
        kind, poles = axis[0], {mention.value for mention in given}
        unused = [other for other in given if other.value not in {mention.value for mention in claimed}]
        for mention in claimed:
            if mention.value in poles:
                continue
            if mention.value == "both" and poles >= {"left", "right"}:
                for other in given[:2]:
                    yield swap_finding(kind, claim, Rival(mention, other, 0, None), f"the {other.value} side only")
            elif axis == _LEFT_RIGHT or (kind in ("side", "number") and given):
                yield Finding(kind, mention.start, mention.end)
            elif (affinity := max(map(mention.affinity, unused), default=0)) > _RELATED:
                yield Finding(kind, mention.start, mention.end, decisive=kind == "time" or affinity > _SAME_THING)
        for rival in rivals(claimed, given, eq, lambda *_: True):
            if kind == "side":
                yield swap_finding(kind, claim, rival, listed(rival.given.value)[0])
            elif rival.gain > _SURELY_MISPLACED:
                yield Finding(kind, rival.claimed.start, rival.claimed.end, decisive=False)
