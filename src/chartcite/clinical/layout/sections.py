"""What kind of heading some words are, if any."""

import re
from functools import cache, lru_cache

from chartcite.clinical.layout.blocks import RULES
from chartcite.clinical.rules import load_yaml, pattern

_LABEL = re.compile(r"\**([^\W\d_](?:[\w /&'’()+,-]|(?<=\b\w)\.){0,60}?)\** ?:(?:\*\*)?(?=\s|$|[A-Za-z])")
_NEXT_COLUMN = re.compile(r"; [^\W_][^:;\n]{0,40}: ")
_ASIDE = re.compile(r"\W+(?:cont(?:inued|'?d|\.)?|(?:check|tick|mark|circle|select) (?:all|one|any)[a-z ]*)\W*$")


@cache
def _kinds() -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile("|".join(patterns))) for kind, patterns in load_yaml("sections.yaml").items()]


@lru_cache(maxsize=4096)
def section_kind(heading: str) -> str:
    """The kind of a heading, as `resources/sections.yaml` names it; "problem" for any other, and "" for no heading."""
    name = " ".join(_ASIDE.sub("", heading.lower()).strip("#*=-_: \t\r\n").split())
    return next((kind for kind, pattern in _kinds() if pattern.fullmatch(name)), "problem") if name else ""


def is_section_name(words: str) -> bool:
    """True for a usual section's name, as opposed to a problem or the start of a sentence."""
    return len(words) <= 60 and section_kind(words) not in ("", "problem", "lead-in")


def is_table_row(line: str) -> bool:
    """True for `Column: value; Column: value`."""
    first = _LABEL.match(line) if "; " in line else None
    column = first and _NEXT_COLUMN.search(line, first.end())
    return bool(first and column and ". " not in line[first.end() : column.start()] and ":" not in first[1])


def opening_label(text: str) -> str:
    """The few words before a colon that `text` opens with, or ""."""
    label = _LABEL.match(text) if ":" in text else None
    if not label or label[1].count("(") != label[1].count(")") or "  " in label[1].strip():
        return ""
    words = label[1].strip()
    return words if (len(words.split()) <= 4 and "," not in words) or is_section_name(words) else ""


def is_governing(words: str) -> bool:
    """True if these words, as a heading, would deny, limit or date what stands under them."""
    return bool(pattern(RULES, "governs").search(words))
