"""Whether a number that the evidence lacks could have been worked out from it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from chartcite.clinical.facts import Fact
from chartcite.gate.amounts import in_base_unit, measure, numbers
from chartcite.gate.attachment import Mention

_NEAREST = 6
_MOST_COUNTED = 4
_ROUNDING = 0.05


def follows(claimed: Mention[Fact], given: Sequence[Mention[Fact]]) -> bool:
    """True for a limit that holds, a rounding, a small count, or a sum, difference or ratio of the nearest numbers."""
    fact = claimed.value
    nearest = [other.value for other in sorted(given, key=claimed.affinity, reverse=True) if other.value.value]
    if fact.kind not in ("number", "duration") or not (values := numbers(fact)):
        return False
    if fact.words.lower().endswith(("half", "third", "thirds", "quarter", "quarters")):
        share = values[0] / (values[1] if len(values) > 1 and values[1] else 1)
        fact = Fact("number", 0, 0, "", "", f"{100 * share:.0f}", "%", fact.comparator or "~")
    value = numbers(fact)[0]
    alike = [other for other in nearest if measure(other) == measure(fact)][:2]
    if fact.comparator and any(_within(fact, other) for other in alike):
        return True
    if not fact.unit and value in range(_MOST_COUNTED + 1) and not any(_counts(claimed, other) for other in given):
        return True
    decimals = len(fact.value.partition(".")[2])
    operands = [number for other in nearest[:_NEAREST] for number in numbers(other)]
    return any(abs(result - value) <= 0.5 * 10**-decimals for result in _results(operands, fact.unit))


def _counts(claimed: Mention[Fact], given: Mention[Fact]) -> bool:
    """True if the evidence has its own count of the same thing."""
    return given.value.value.isdigit() and not given.value.unit and claimed.affinity(given) >= 1


def _within(limit: Fact, given: Fact) -> bool:
    bound, value = in_base_unit(limit)[0], in_base_unit(given)[0]
    if limit.comparator == "~":
        return abs(value - bound) <= _ROUNDING * abs(bound)
    return value < bound if limit.comparator[0] == "<" else value > bound


def _results(operands: Sequence[float], unit: str) -> Iterator[float]:
    for pair in combinations(operands, 2):
        low, high = sorted(pair)
        yield from (high + low, high - low)
        if unit == "%" and high:
            yield 100 * low / high
        if unit == "time" and low:
            yield high / low
