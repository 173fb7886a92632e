"""Whether an amount, a time or a date in a claim says the same as one in the evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import isclose

from chartcite.clinical.facts import Fact, FactKind
from chartcite.clinical.rules import load_yaml

QUANTITIES: tuple[FactKind, ...] = ("number", "duration", "frequency", "date")
_NUMBER = re.compile(r"(?:^-)?\d+(?:\.\d+)?")
_RATE = re.compile(r"(?:(?P<times>[\d.-]+)/|every (?P<every>[\d.-]+) )(?P<period>\w+)")
_TIMES_OF_DAY = {"1/night", "1/morning", "1/evening"}
_CALENDAR_TOLERANCE = 0.015  # 30 days are a month


@cache
def _scales() -> dict[str, tuple[str, float]]:
    measures = load_yaml("gate.yaml")["measures"]
    return {unit: (measure, float(size)) for measure, units in measures.items() for unit, size in units.items()}


def numbers(fact: Fact) -> list[float]:
    """The numbers in a fact: two for a range or a ratio, none for "Monday"."""
    return [float(number) for number in _NUMBER.findall(fact.value or fact.normal)]


def measure(fact: Fact) -> str:
    """What a fact measures, such as "mass" or "time"; empty for a bare number."""
    if fact.kind in ("frequency", "date"):
        return fact.kind
    unit = fact.unit.partition("/")[0]
    return _scales().get(unit, (unit, 1))[0]


def in_base_unit(fact: Fact) -> list[float]:
    size = _scales().get(fact.unit.partition("/")[0], ("", 1))[1]
    return [number * size for number in numbers(fact)]


def _rate(fact: Fact) -> list[float]:
    """Times in a unit of time, so that "twice daily" equals "every 12 hours"."""
    rate = _RATE.fullmatch(fact.normal)
    if not rate:
        return []
    period = _scales().get(rate["period"], _scales()["day"])[1]
    return sorted(number / period if rate["times"] else 1 / (number * period or 1) for number in numbers(fact))


def _equal(ours: Sequence[float], theirs: Sequence[float], tolerance: float = 1e-9) -> bool:
    return len(ours) == len(theirs) > 0 and all(
        isclose(one, other, rel_tol=tolerance) for one, other in zip(ours, theirs, strict=True)
    )


def _units_agree(claimed: Fact, given: Fact) -> bool:
    """Notes often leave a unit out, or half of it."""
    if not (claimed.unit and given.unit):
        return True
    ours, theirs = claimed.unit.split("/"), given.unit.split("/")
    return all(one == other for one, other in zip(ours, theirs, strict=False)) or {claimed.unit, given.unit} in (
        {"degree", "celsius"},
        {"degree", "fahrenheit"},
        {"day", "night"},
    )


def _comparators_agree(claimed: Fact, given: Fact) -> bool:
    """A limit may not be turned round. One that is negated, as in "nothing over", is left to the entailment model."""
    signs = {claimed.comparator[:1], given.comparator[:1]}
    return signs != {"<", ">"} or {claimed.comparator, given.comparator} in ({"<=", ">"}, {">=", "<"})


def says_same(claimed: Fact, given: Fact) -> bool:
    """True if `claimed` repeats `given`, or a part of it such as the end of "from 5 to 10"."""
    if claimed.normal == given.normal:
        return True
    ours, theirs = numbers(claimed), numbers(given)
    if not (ours and theirs and _comparators_agree(claimed, given)):
        return False
    if claimed.kind == given.kind == "frequency":
        return _equal(_rate(claimed), _rate(given)) and not {claimed.normal, given.normal} <= _TIMES_OF_DAY
    if claimed.kind == given.kind == "date":
        return ours in (theirs[: len(ours)], [theirs[0], theirs[-1]])
    if {claimed.kind, given.kind} & {"frequency", "date"}:
        return _restates(claimed, given) or _restates(given, claimed)
    if _units_agree(claimed, given):
        return any(ours == theirs[at : at + len(ours)] for at in range(len(theirs)))
    converts = measure(claimed) == measure(given) and claimed.unit.partition("/")[2] == given.unit.partition("/")[2]
    tolerance = _CALENDAR_TOLERANCE if claimed.kind == "duration" else 1e-9
    return converts and _equal(in_base_unit(claimed), in_base_unit(given), tolerance)


def _restates(amount: Fact, rate: Fact) -> bool:
    """ "21 days apart" is "every 21 days", and "47 events" is part of "47 times an hour"."""
    match = _RATE.fullmatch(rate.normal)
    if not match or amount.kind not in ("number", "duration"):
        return False
    if amount.kind == "duration":
        return amount.unit == match["period"] and amount.value == (match["every"] or "1")
    return amount.unit in ("", "time") and amount.value == match["times"] != "1"


def ends_of(fact: Fact) -> list[Fact]:
    """The two values of "from 5 to 10" or "3 of 22", which the evidence may give apart; else the fact itself."""
    ends = fact.value.split("-" if "-" in fact.value else "/")
    if len(ends) != 2 or not all(ends) or not re.search(r"\b(?:to|or|of|in)\b", fact.words):
        return [fact]
    return [replace(fact, value=end, normal=f"{end} {fact.unit}".strip(), comparator="") for end in ends]
