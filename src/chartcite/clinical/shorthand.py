"""Shorthand that follows a pattern, and so cannot be listed: 67M, q6h, x3d, 36h, POD2, 3/7."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from chartcite.clinical.entries import Abbreviation, Shorthand
from chartcite.clinical.rules import any_of, load_yaml

_Reading = tuple[str, str] | None
"""An expansion and its kind; None if the match is no shorthand."""

_UNSETTLED = ("", "")
_CONTEXT_CHARS = 50
_AMOUNT = r"(?P<amount>\d{1,4}(?:\.\d+)?(?:\s?[-–]\s?\d{1,4}(?:\.\d+)?)?)"
_STARTS_DESCRIPTION = re.compile(
    r"(?:^|[.:\n]|\b(?:is an?|this|pt|patient|healthy|pleasant|thin|obese|frail|fit|well|active)\b|___,?)\W*$", re.I
)
_NOT_A_PERSON = re.compile(
    r"-|\s*(?:foley|cath|sheath|chest tube|pigtail|drain|tube|coude|stent|oral|rectal|temp)", re.I
)
_MEASURED = re.compile(r"\b(?:t|tm|tmax|temp\w*|fever|foley|size|sheath|catheter)\W*$", re.I)
_DURATION_BEFORE = re.compile(
    r"(?:\b(?:for|x|past|lasting|every)|\b(?:review|r/v|f/u|follow.?up|rtc|recheck|repeat|see|return)\b[^.]* in)\s*$",
    re.I,
)
_DURATION_AFTER = re.compile(r"\s*(?:ago|history|hx|h/o|course|duration)\b", re.I)
_APPOINTMENT = re.compile(
    r"\b(?:sched|plan|book|set\b|arrang|appoint|appt|due\b|slated|moved|confirm|order|list)", re.I
)
_DATE_OR_SCORE = re.compile(r"\b(?:on|since|until|from|by|dated|bp|pressure|va|acuity|vision|score[ds]?)\W*$", re.I)


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _CONTEXT_CHARS) : match.start()]


def _after(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + _CONTEXT_CHARS]


@cache
def time_units() -> dict[str, str]:
    """The singular name of each unit of time, by every way of writing it."""
    units = load_yaml("shorthand.yaml")["time_units"]
    return {form: unit for unit, forms in units.items() for form in (unit, *forms.split())}


def names_a_thing(after: str) -> bool:
    """True if a measure describes the noun that follows it, and so is singular: "2 wk washout"."""
    word = re.match(r"[ -]([a-z-]+)", after)
    return bool(word and word[1] in load_yaml("shorthand.yaml")["measured_things"].split())


def _quantity(amount: str, unit: str) -> str:
    amount = re.sub(r"\s?[-–]\s?", " to ", amount)
    return f"{amount} {unit}{'' if amount == '1' else 's'}"


def _person(match: re.Match[str]) -> _Reading:
    bare = not match["years"]
    if bare and (_NOT_A_PERSON.match(_after(match)) or _MEASURED.search(_before(match))):
        return None
    if bare and not (_STARTS_DESCRIPTION.search(_before(match)) and int(match["age"]) < 100):
        return None
    names = ("man", "woman") if int(match["age"]) >= 18 else ("male", "female")
    return f"{match['age']}-year-old {names[match['sex'].upper() == 'F']}", "noun"


def _age(match: re.Match[str]) -> _Reading:
    return f"{match['age']}-year-old", "adjective"


def _interval(match: re.Match[str]) -> _Reading:
    if not match["unit"] and not re.fullmatch(r"q(?:4|6|8|12|4-6|6-8)", match[0]):
        return None
    unit = time_units()[(match["unit"] or "h").lower()]
    return f"every {unit if match['amount'] == '1' else _quantity(match['amount'], unit)}", "frequency"


def _times(amount: str) -> str:
    return {"1": "once", "2": "twice"}.get(amount) or _quantity(amount, "time")


def _rate(match: re.Match[str]) -> _Reading:
    unit = time_units().get(match["unit"].lower()) or {"daily": "day"}.get(match["unit"].lower(), match["unit"][:-2])
    return f"{_times(match['amount'])} {'an' if unit == 'hour' else 'a'} {unit}", "frequency"


def _duration(match: re.Match[str]) -> _Reading:
    unit = match["unit"].lower()
    name = time_units().get(unit) or load_yaml("shorthand.yaml")["joined_units"].get(unit) or unit.removesuffix("s")
    if re.search(r"\d\s?$", _before(match)) and match[0][1] == " " and unit not in time_units():
        return None
    repeats_for = _before(match).lower().endswith("for ")
    return ("" if repeats_for else "for ") + _quantity(match["amount"], name), "phrase"


def _count(match: re.Match[str]) -> _Reading:
    if re.search(r"\d\s?(?:[cm]m)?\s?$", _before(match)) or re.match(r"\s?(?:[cm]m\b|x|\^)", _after(match)):
        return None  # A size or a product
    return f"times {match['amount']}", "count"


def counted_times(count: Abbreviation) -> Abbreviation:
    """ "x2" as "twice", for when it is known to count events."""
    return count._replace(expansion=_times(count.expansion.removeprefix("times ")), kind="adverb")


def _counted_day(match: re.Match[str]) -> _Reading:
    name = match["name"].upper()
    if name in ("HD", "PPD") and match["gap"] == " ":
        return None  # "HD 3 times a week", "PPD 12 mm"
    return load_yaml("shorthand.yaml")["days"][name].format(match["amount"].replace("-", " to ")), "noun"


def _calendar_fraction(match: re.Match[str]) -> _Reading:
    before, unit = _before(match), load_yaml("shorthand.yaml")["calendar_fractions"][match["whole"]]
    if _DATE_OR_SCORE.search(before):
        return None
    leads_in = _DURATION_BEFORE.search(before) and not (_APPOINTMENT.search(before) and before.endswith("for "))
    if not match["times"] and re.match(r" (?:course|hx|history)\b(?! ago)", _after(match)):
        return f"{match['amount']}-{unit}", "adjective"
    if (
        match["times"]
        or leads_in
        or _DURATION_AFTER.match(_after(match))
        or (unit == "week" and len(match["amount"]) == 1)
    ):
        return "for " * bool(match["times"]) + _quantity(match["amount"], unit), "phrase"
    return _UNSETTLED


def _measure(match: re.Match[str]) -> _Reading:
    unit, amount = match["unit"], match["amount"]
    name = time_units().get(unit) or load_yaml("shorthand.yaml")["joined_units"][unit]
    if unit == name or unit == name + "s":
        return None
    if (
        unit == "g"
        and re.match(r"\s*(?:p?iv\b|needle|angio|cath|cannula|spinal)", _after(match), re.I)
        and float(amount[:2].strip("-.–")) >= 14
    ):
        return None  # A gauge
    if re.match(r"0\d", amount) or re.search(
        r"(?:\d:|\b(?:stage|type|grade|class|room|bed|figure) )$", _before(match), re.I
    ):
        return None
    hyphened = f"-{unit}" in match[0] and re.match(r" [a-z]", _after(match))
    if (
        hyphened
        or re.search(r"\ban? $", _before(match))
        or re.match(r"[ -]old\b", _after(match))
        or (unit[-1] != "s" and names_a_thing(_after(match)))
    ):
        return f"{amount}-{name}", "adjective"
    return _quantity(amount, name), "phrase"


@cache
def _rules() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], _Reading]]]:
    data = load_yaml("shorthand.yaml")
    time, joined = any_of(time_units()), any_of(data["joined_units"])
    wholes = any_of(data["calendar_fractions"])
    years_old = r"(?i:y/?o|y\.o\.?|yrs?[ -]old)"
    patterns = {
        rf"(?P<age>\d{{1,3}})(?:[ -]?(?P<years>{years_old}|y) ?)?(?P<sex>[MF]|(?<=o)[mf])": _person,
        rf"(?P<age>\d{{1,3}})[ -]?{years_old}": _age,
        rf"[qQ]\.? ?{_AMOUNT}(?:[ .]?(?P<unit>(?ai:{time})))?": _interval,
        rf"{_AMOUNT} ?[x×](?:/| a | per | )(?P<unit>(?ai:{time}|daily|weekly|monthly))": _rate,
        rf"(?P<times>[x×] ?)?(?P<amount>\d\d?(?:-\d\d?)?)/(?P<whole>{wholes})(?!/)": _calendar_fraction,
        rf"[xX×] ?{_AMOUNT} ?(?![dhw]/)(?P<unit>(?ai:{time})|[wy]|doses?|cycles?|nights?|sessions?)": _duration,
        r"[xX×] ?(?P<amount>\d\d?(?:-\d\d?)?)(?!/)": _count,
        rf"(?P<name>{any_of(data['days'])}|pod)(?P<gap> ?#? ?)(?P<amount>\d\d?(?:-\d\d?)?)": _counted_day,
        rf"{_AMOUNT}(?:[ -]?(?={time}\b)|(?={joined}\b))(?P<unit>{time}|{joined})(?![/&][a-z]\b)": _measure,
        r"(?P<amount>\d\.\d+) (?P<unit>L)(?= (?:of|over|daily)\b)": _measure,
    }
    return [(re.compile(rf"{pattern}(?!\w|[.,]\d)"), read) for pattern, read in patterns.items()]


_START = re.compile(r"(?<![\w/])(?<!\d[.,])(?=\d|[qQxX×][. ]{0,2}\d|[A-Zp][A-Zo][A-Zd]? ?#? ?\d)")


def patterned_shorthand(text: str) -> Iterator[Shorthand]:
    """Patterned shorthand from left to right. Matches may overlap."""
    for start in _START.finditer(text):
        for pattern, read in _rules():
            if (match := pattern.match(text, start.start())) and (reading := read(match)):
                if reading is _UNSETTLED:
                    yield Shorthand(*match.span(), match[0], None, ("a length of time", "a date", "a score"))
                else:
                    yield Shorthand(*match.span(), match[0], Abbreviation(match[0], *reading))
                break
