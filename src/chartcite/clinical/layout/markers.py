"""Bullets, list numbers and the signs of findings: what opens a line, and whether it is only layout."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from chartcite.clinical.layout.blocks import Block

_BULLET = r"[•·▪◦●○■◆►▶➢➤‣⁃→]|[>o»](?=\s+[A-Z])|\uf0b7|\uf0a7"
_DASH = r"[-*–—]+(?=\s|[A-Za-z](?!e\b))|-(?=\d+[- ]?(?:days?|weeks?|months?|years?|m?c?g|units?|tab\w*)\b)"
LIST_MARKER = re.compile(
    rf"(?:{_DASH}|{_BULLET}|\(?\d{{1,2}}[.)](?=\s|[A-Za-z]{{2}})|\d{{1,2}}\)|\(?[a-h][.)](?=\s))\s*"
)
PROBLEM_MARKER = re.compile(r"#+(?:\d{1,2}[.):]?|[.)])?\s*(?=[^\W\d]|\*)")
_NEXT_NUMBER = re.compile(r"(?<=[a-z]{5}\.)(?<!approx\.) \d{1,2}[.)]$")  # The next item's, caught by a given span
_NUMBERED = re.compile(r"(\d{1,2})(?:[.,-]| (?=\d|[A-Z][a-z]))(?:(\d)|(\s)|\S)")
_INLINE_NUMBER = re.compile(r"(?<!\S)(\d)\.(?:(\d)|[A-Za-z])")


def without_marker(text: str) -> str:
    text = _NEXT_NUMBER.sub("", text.lstrip(", "))
    marker = PROBLEM_MARKER.match(text) or (None if text.startswith("**") else LIST_MARKER.match(text))
    return text[marker.end() :] if marker else text


def is_numbered(text: str) -> bool:
    return bool(LIST_MARKER.match(text)) and text.lstrip("(")[0].isdigit()


def hides_list(text: str) -> bool:
    """True if a list runs along the line and one of its numbers touches a value: "1.Walk 2.10 lb limit"."""
    pairs = pairwise(_INLINE_NUMBER.finditer(text))
    return any(int(one[1]) + 1 == int(other[1]) and bool(one[2]) != bool(other[2]) for one, other in pairs)


def settle_list_numbers(lines: Sequence[Block]) -> None:
    """In a numbered list, "2.5 mg" may be item 2. That is sure only where the other numbers touch their words too."""
    numbered = [(line, found) for line in lines if line.is_open and (found := _NUMBERED.match(line.text))]
    for _, group in groupby(enumerate(numbered), lambda item: int(item[1][1][1]) - item[0]):
        run = [item for _, item in group]
        if len(run) < 2:
            continue
        if all(found[2] and "-" in found[0] for _, found in run):
            continue  # Ranges, one a line: "1-2 tablets", "2-3 tablets"
        words = [found for _, found in run if not found[2]]
        is_sure = len(run) > 2 and run[0][1][1] == "1" and bool(words) and not any(found[3] for found in words)
        for line, found in run:
            if is_sure and (found[2] or "." not in found[0]):
                line.kind, line.statement = "item", " ".join(line.text[found.end() - 1 :].split())
            elif found[2]:
                line.kind, line.withheld = "item", "unclear"
