"""Chooses among the senses of a short form by the words around it."""

import re
from collections.abc import Sequence
from functools import cache

from chartcite.clinical.entries import Abbreviation, Shorthand
from chartcite.clinical.rules import load_table

_WORD_START = r"(?<!\w(?=\w))"
_BEFORE_CHARS = 80
_NEARBY_CHARS = 300


@cache
def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def settle(senses: Sequence[Abbreviation], text: str, start: int, end: int, heading: str) -> Abbreviation | None:
    """The one sense that the adjacent words call for, else the nearby words, else the default, if any."""
    if len(senses) == 1 and not (senses[0].before or senses[0].after or senses[0].nearby):
        return senses[0]
    left = max(0, start - _BEFORE_CHARS)
    before_end = left + len(text[left:start].rstrip())
    following = text[end : end + _BEFORE_CHARS].lstrip()
    adjacent = [
        sense
        for sense in senses
        if (sense.before and _cue(f"{_WORD_START}(?:{sense.before})$").search(text, left, before_end))
        or (sense.after and _cue(sense.after).match(following))
    ]
    if len(adjacent) == 1:
        return adjacent[0]
    context = f"{heading}\n{text[max(0, start - _NEARBY_CHARS) : end + _NEARBY_CHARS]}"
    nearby = [
        sense
        for sense in senses
        if sense.nearby not in ("", "*") and _cue(f"{_WORD_START}(?:{sense.nearby})").search(context)
    ]
    if len(nearby) == 1 and (not adjacent or nearby[0] in adjacent):
        return nearby[0]
    return None if adjacent or nearby else next((sense for sense in senses if sense.nearby == "*"), None)


def only_if_certain(match: Shorthand, text: str) -> Shorthand:
    """Error-prone shorthand is unsettled again if its sentence points to another reading: "OD to the left eye"."""
    if not match.entry or not is_error_prone(match.words):
        return match
    sentence = text[max(0, match.start - _NEARBY_CHARS) : match.end + _NEARBY_CHARS]
    for row in load_table("error_prone.tsv"):
        fits = _cue(row["short"]).fullmatch(match.words) and _cue(row["expansion"]).fullmatch(match.entry.expansion)
        if fits and _cue(row["unless"]).search(sentence):
            return match._replace(entry=None, senses=(match.entry.expansion, "something else"))
    return match


def is_error_prone(short: str) -> bool:
    return bool(_error_prone().fullmatch(short))


@cache
def _error_prone() -> re.Pattern[str]:
    return _cue("|".join(row["short"] for row in load_table("error_prone.tsv")))
