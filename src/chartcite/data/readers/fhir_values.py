"""FHIR's data types in words: quantities, results, ranges and dosage."""

import re
from collections.abc import Iterable
from typing import Any

from chartcite.data.readers.columns import vocabulary
from chartcite.data.readers.fhir import concept, every, first


def worded(table: str, code: str) -> str:
    return str(vocabulary("fhir")[table].get(code, code))


def joined(parts: Iterable[str], separator: str = ", ") -> str:
    return separator.join(dict.fromkeys(filter(None, parts)))


def concepts(node: Any, *paths: str) -> str:
    """All the coded values, or references with a display text, at these paths."""
    return joined(concept({"item": item}, "item") for path in paths for item in every(node, path))


def day(node: Any, *paths: str) -> str:
    return re.sub(r"T\d.*", "", first(node, *paths))


def quantity(node: Any, path: str) -> str:
    if not (number := first(node, f"{path}.value")):
        return ""
    unit = worded("units", first(node, f"{path}.unit", f"{path}.code"))
    unit = re.sub(r"[][{}]", "", unit).replace("10*", "x10^")  # UCUM writes mm[Hg], {tablet} and 10*3/uL.
    return joined([first(node, f"{path}.comparator"), number, unit], " ")


def span(node: Any, path: str) -> str:
    low, high = (quantity(node, f"{path}.{side}") for side in ("low", "high"))
    if low and high:
        number, _, unit = low.partition(" ")
        return f"{number if high.endswith(f' {unit}') else low} - {high}"
    return f"at least {low}" if low else high and f"up to {high}"


def result(item: Any) -> str:
    ratio = ":".join(filter(None, (quantity(item, f"valueRatio.{side}") for side in ("numerator", "denominator"))))
    answer = joined(
        "yes" if value is True else "no" for value in every(item, "valueBoolean") if isinstance(value, bool)
    )
    absent = concept(item, "dataAbsentReason")
    return (
        quantity(item, "valueQuantity")
        or first(item, "valueString", "valueInteger", "valueTime")
        or concept(item, "valueCodeableConcept")
        or span(item, "valueRange")
        or day(item, "valueDateTime")
        or ratio
        or answer
        or (absent and f"no result ({absent})")
    )


def reference_range(item: Any) -> str:
    """Each range with what it is for, since a test may list several."""
    return joined(
        joined([first(one, "text") or span({"range": one}, "range"), concepts(one, "type", "appliesTo")], " ")
        for one in every(item, "referenceRange")
    )


def directions(dosages: list[Any]) -> str:
    """Steps with different sequence numbers follow each other, as in a taper."""
    steps: dict[str, list[str]] = {}
    for dosage in dosages:
        steps.setdefault(first(dosage, "sequence").zfill(4), []).append(_dosage(dosage))
    return ", then ".join(filter(None, (joined(steps[number], " and ") for number in sorted(steps))))


def _dosage(dosage: Any) -> str:
    text = first(dosage, "text", "patientInstruction")
    dose = quantity(dosage, "doseAndRate.doseQuantity") or span(dosage, "doseAndRate.doseRange")
    dose = f"{dose} dose" if dose.replace(".", "").isdecimal() else dose
    coded = joined([dose, concept(dosage, "route"), _timing(dosage)], " ")
    reason, most = concept(dosage, "asNeededCodeableConcept"), quantity(dosage, "maxDosePerPeriod.numerator")
    limits = [
        f"as needed for {reason}" if reason else "as needed" * (True in every(dosage, "asNeededBoolean")),
        most and f"at most {most} in {quantity(dosage, 'maxDosePerPeriod.denominator')}",
        concepts(dosage, "additionalInstruction"),
        first(dosage, "patientInstruction"),
    ]
    return joined([text or coded, *(limit for limit in limits if limit.lower() not in text.lower())])


def _timing(dosage: Any) -> str:
    def number(name: str) -> str:
        return joined((first(repeat, key).removesuffix(".0") for key in (name, f"{name}Max")), " to ")

    repeat = next(iter(every(dosage, "timing.repeat")), None)
    times, period, unit = number("frequency") or "1", number("period"), worded("periods", first(repeat, "periodUnit"))
    often = {"1": "once", "2": "twice"}.get(times, f"{times} times")
    rate = f"{often} every {unit if period == '1' else f'{period} {unit}s'}" if period else ""
    days = joined(f"{name}".title() for name in every(repeat, "dayOfWeek"))
    length = first(repeat, "boundsDuration.value")
    length_unit = worded("periods", first(repeat, "boundsDuration.code", "boundsDuration.unit")).removesuffix("s")
    parts = [
        rate or concept(dosage, "timing.code"),
        days and f"on {days}",
        joined(worded("times", f"{code}") for code in every(repeat, "when") + every(repeat, "timeOfDay")),
        length and f"for {length} {length_unit}{'s' * (length != '1')}",
        number("count") and f"for {number('count')} doses in all",
    ]
    return joined(parts, " ")
