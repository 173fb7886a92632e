"""Finds dates, frequencies, durations and measured amounts in text whose shorthand is spelled out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from chartcite.clinical.fact_types import Fact, FactKind
from chartcite.clinical.layout.markers import LIST_MARKER
from chartcite.clinical.numbers import number_pattern, number_value, ordinals
from chartcite.clinical.phrases import phrase_key
from chartcite.clinical.rules import any_of, listed, load_yaml
from chartcite.clinical.shorthand import time_units

_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "nightly": "night"}
_COUNTS = {"once": "1", "twice": "2", "thrice": "3"}
_ONE_AS_PRONOUN = re.compile(
    r"\b(?:no|the|this|that|which|any|each|every|new|old|real|another|other|loved|left|right) $", re.I
)
_LEADS_TO_DURATION = re.compile(
    r"(?:^|[,.;(]|\b(?:for|in|within|after|over|of|to|by|takes?|took|lasts?|lasted|lasting))\s*$",
    re.I,
)
_FOLLOWS_DURATION = re.compile(r"\s(?:later|ago|earlier|or (?:two|so))\b", re.I)
_MOVES_UP = re.compile(r"\b(?:back|step\w*|titrat\w+|work\w*|went|go|goes|gone|came|crept|bumped|now) $", re.I)
_BEFORE_OR_AFTER = re.compile(
    r"\s(?:(?P<before>before|earlier|prior|previously|ago)|after|later|afterwards?|following)\b", re.I
)
_LEADS_TO_DATE = re.compile(r"\b(?:on|since|until|dated)\s$", re.I)
_LEADS_TO_MAY = re.compile(r"\b(?:in|since|until|last|next|of|by|from|early|late|mid)[ -]$", re.I)


@cache
def _spellings(name: str) -> dict[str, str]:
    return {form: normal for normal, forms in load_yaml("quantities.yaml")[name].items() for form in listed(forms)}


@cache
def _units() -> dict[str, str]:
    return _spellings("units") | time_units() | {"night": "night", "nights": "night"}


@cache
def _months() -> dict[str, int]:
    names = enumerate(listed(load_yaml("quantities.yaml")["months"]), start=1)
    return {form.lower(): number for number, name in names for form in (name, name[:3])} | {"sept": 9}


def _fact(kind: FactKind, match: re.Match[str], normal: str, value: str = "", unit: str = "", sign: str = "") -> Fact:
    return Fact(kind, match.start(), match.end(), match[0], normal, value, unit, sign)


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 20) : match.start()]


def _range(match: re.Match[str]) -> str:
    return "-".join(_COUNTS.get(end.lower()) or number_value(end) for end in (match["low"], match["high"]) if end)


def _date(match: re.Match[str]) -> Fact | None:
    """Dates become month/day/year. One in digits keeps its order, which may be either."""
    parts = match.groupdict()
    month, day, year = parts["month"], parts.get("day"), parts.get("year")
    if month.isalpha():
        bare = not (day or year)
        if not month[0].isupper() or (
            bare and (len(month) == 3 or month.isupper()) and not _LEADS_TO_MAY.search(_before(match))
        ):
            return None
        month = _months()[month.lower()]
    elif not year and not _LEADS_TO_DATE.search(_before(match)):
        return None
    return _fact("date", match, "/".join(str(int(part)) for part in (month, day, year) if part))


def _weekday(match: re.Match[str]) -> Fact:
    return _fact("date", match, match["day"].lower())


def _clock(match: re.Match[str]) -> Fact:
    hour = int(match["hour"])
    if half := match.groupdict().get("half"):
        hour = hour % 12 + 12 * (half.lower() == "p")
    return _fact("date", match, f"{hour}:{match['minute'] or '00'}")


def _times_per(match: re.Match[str]) -> Fact:
    period = match["period"].lower()
    return _fact("frequency", match, f"{_range(match)}/{_PERIODS.get(period) or _units()[period]}")


def _interval(match: re.Match[str]) -> Fact:
    count, unit = "2" if match["other"] else _range(match) or "1", _units()[match["period"].lower()]
    return _fact("frequency", match, f"1/{unit}" if count == "1" else f"every {count} {unit}")


def _per_period(match: re.Match[str]) -> Fact:
    """ "A week" is a length of time in "for a week", and a rate in "2 pounds a week"."""
    unit = _units()[match["period"].lower()]
    before = phrase_key(match["before"] or "")
    lasts = before or _LEADS_TO_DURATION.search(_before(match)) or _FOLLOWS_DURATION.match(match.string, match.end())
    if match["article"] and lasts:
        sign = "" if before == "over" else _spellings("comparators_before").get(before, "")
        return _fact("duration", match, f"{sign}1 {unit}", "1", unit, sign)
    return _fact("frequency", match, f"1/{unit}")


def _count(match: re.Match[str]) -> Fact:
    value = _COUNTS.get(match["count"].lower()) or number_value(match["count"])
    return _fact("number", match, f"{value} time", value, "time")


def _ordinal(match: re.Match[str]) -> Fact | None:
    word = match[0].lower()
    if word == "first" and not re.match(
        r"[ -](?:day|week|month|dose|degree|trimester|toe)", match.string[match.end() : match.end() + 12]
    ):
        return None
    value = str(ordinals().get(word) or int(word[:-2]))
    return _fact("number", match, value, value)


def _code(match: re.Match[str]) -> Fact:
    return _fact("code", match, match[0].lower())


def _amount(match: re.Match[str]) -> Fact | None:
    parts = match.groupdict()
    units = [_units()[phrase_key(unit)] for unit in (parts["low_unit"], parts["unit"]) if unit]
    if match[0].lower() == "one" and _ONE_AS_PRONOUN.search(_before(match)):
        return None
    if len(set(units)) > 1:
        return None  # "5 mg to 10 ml" is two amounts.
    unit = units[0] if units else ""
    if parts["per"]:
        unit += "/" + _units().get(phrase_key(parts["per"]), "l")
    is_time = unit in time_units() or unit == "night"
    before, after = phrase_key(parts["before"] or ""), phrase_key(parts["after"] or "")
    sign = _spellings("comparators_after").get(after) or _spellings("comparators_before").get(before, "")
    if (before == "over" and is_time) or (before == "up to" and _MOVES_UP.search(_before(match))):
        sign = ""  # "Tapered over 3 days", "back up to 162"
    value = (
        "-" * bool(parts["minus"])
        + (_range(match) if parts["low"] else number_value(parts["high"]))
        + (parts["plus"] or "")
    )
    fact = _fact("duration" if is_time else "number", match, f"{sign}{value} {unit}".strip(), value, unit, sign)
    if before == "up to" and not sign:  # "Up" belongs to the verb, whose fact would otherwise hide this one.
        start = match.start("low" if parts["low"] else "high")
        return replace(fact, start=start, words=match.string[start : fact.end])
    return fact


@cache
def _rules() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], Fact | None]]]:
    data, number = load_yaml("quantities.yaml"), number_pattern()
    month, day = rf"(?P<month>{any_of(_months())})\b", r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
    year = r"(?:,? (?P<year>(?:19|20|21)\d\d))?"
    period = any_of(form for form in [*time_units(), "night", "nights"] if len(form) > 1 or form in "dh")
    unit, to = any_of(_units()), r"(?:\s?[-–]\s?|\s(?:to|or)\s|-to-)"
    small = rf"(?:\d{{1,3}}(?:\.\d)?|{any_of(listed(data['small_numbers']) + listed(data['tens']))})"
    before = rf"(?:(?P<before>{any_of(_spellings('comparators_before'))})\s?)?"
    after = rf"\s(?P<after>{any_of(_spellings('comparators_after'))})\b(?!\sthan)"
    measure = (
        rf"(?P<plus>\+|'?s\b)?(?:[\s-]?(?P<unit>{unit})(?![a-z])"
        rf"(?:(?:/|\sper\s)(?P<per>{any_of(_spellings('units'))}|l)\b)?)?(?:{after})?"
    )
    patterns = {  # In order of precedence. The patterns for `_amount` share their groups, so some are empty.
        r"(?P<year>\d{4})-(?P<month>[01]?\d)-(?P<day>[0-3]?\d)\b": _date,
        r"(?P<month>[0-3]?\d)/(?P<day>[0-3]?\d)(?:/(?P<year>\d{4}|\d\d))?\b(?!/)": _date,
        rf"{day} (?:of )?{month}{year}\b": _date,
        rf"{month}(?:\.? {day}\b(?!\s?{unit}\b))?{year}\b": _date,
        rf"(?P<day>{any_of(listed(data['weekdays']))})s?\b": _weekday,
        r"(?P<hour>[01]?\d)(?::(?P<minute>[0-5]\d))?\s?(?P<half>[ap])\.?m\b": _clock,
        r"(?P<hour>[01]\d|2[0-3]|[2-9]):(?P<minute>[0-5]\d)\b": _clock,
        rf"(?:(?P<low>once|{small}){to})?(?P<high>once|twice|thrice|{small}(?=\stimes?))(?:\stimes?)?"
        rf"(?:\s(?:an?|per|each|every)\s|/|[ -](?=[a-z]+ly))(?P<period>{period}|{any_of(_PERIODS)})\b": _times_per,
        rf"(?:once\s)?(?:every|each)\s(?:(?P<other>other\s)|(?:(?P<low>{small}){to})?(?P<high>{small})\s)?"
        rf"(?P<period>{period})\b(?!\sat\sbedtime)": _interval,
        rf"(?:{before}(?P<article>an?)\s(?!second)|per\s|/)(?P<period>{period})\b": _per_period,
        r"(?P<count>twice|thrice|(?<!at )once(?=\s*(?:[.,;:)(]|$)"
        r"|\s(?:in|on|at|for|and|with|without|but|by|before|during)\b))": _count,
        r"times\s(?P<count>\d{1,2})\b": _count,
        rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{any_of(ordinals())})\b": _ordinal,
        rf"{before}(?P<minus>(?<![^\s(])[-−](?=\d))?(?:between\s(?=\S+\s(?:\S+\s)?and\s))?"
        rf"(?P<low>{number})(?:\s?(?P<low_unit>{unit})\b|(?:%|'?s))?"
        rf"(?:{to}|(?P<both>\sand\s))(?P<high>{number}){measure}": _pair,
        rf"to\s(?P<high>{number})(?:\s?(?P<low_unit>{unit}))?,?\sfrom\s(?P<low>{number}){measure}"
        r"(?P<before>)(?P<minus>)": _amount,
        rf"{before}(?P<minus>(?<![^\s(])[-−](?=\d))?(?P<low>)(?P<low_unit>)(?P<high>{number}){measure}": _amount,
        r"[a-z]{1,6}\d[a-z\d]{0,8}(?:-[a-z]?\d{1,2}\b)?": _code,
    }
    return [(re.compile(pattern, re.IGNORECASE | re.ASCII), read) for pattern, read in patterns.items()]


def _pair(match: re.Match[str]) -> Fact | None:
    """A range, or a change from one value to another; the order of the two is part of the fact."""
    return None if match["both"] and "between" not in match[0].lower() else _amount(match)


@cache
def _first_words() -> frozenset[str]:
    """The words that a quantity can start with, so that the rules are tried at few places."""
    data = load_yaml("quantities.yaml")
    phrases = [*_spellings("comparators_before"), *_months(), *ordinals(), *_COUNTS]
    phrases += [word for name in ("small_numbers", "tens") for word in listed(data[name])]
    phrases += [day + ending for day in listed(data["weekdays"]) for ending in ("", "s")]
    starters = ("a", "an", "per", "every", "each", "half", "times", "between", "to")
    return frozenset(phrase.split()[0].lower() for phrase in (*phrases, *starters))


_START = re.compile(r"(?P<word>[^\W\d_]+\b)|[^\W\d_]+|(?<![\w.])\.(?=\d)|\d+|[<>/]|[-−](?=\d)")


def find_quantities(text: str) -> Iterator[Fact]:
    """The quantities from left to right, without overlap. The number of a list item is none."""
    marker = LIST_MARKER.match(text)
    position = marker.end() if marker and marker.end() < len(text) else 0
    while start := _START.search(text, position):
        position = start.end()
        if start["word"] and start["word"].lower() not in _first_words():
            continue
        for pattern, read in _rules():
            if (match := pattern.match(text, start.start())) and (fact := read(match)):
                yield fact
                position = fact.end
                if fact.kind == "duration" and (order := _BEFORE_OR_AFTER.match(text, position)):
                    normal = "before" if order["before"] else "after"
                    yield Fact("date", position + 1, order.end(), order[0][1:], normal)
                break
