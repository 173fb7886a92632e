"""Blanks out what a reader skips: struck words, and the headers and footers of pages. Offsets stay as they are."""

import re
from collections.abc import Iterator, Sequence

from chartcite.clinical.layout.blocks import MASK, RULES, Block, first_word, is_finished, is_unfinished, lines_of
from chartcite.clinical.rules import pattern, word_set

_QUOTED = re.compile(r"^>+ (?=[A-Za-z])", re.MULTILINE)
_FURNITURE_CHARS = 140
_MOST_FURNITURE_LINES = 6


def masked(note: str) -> tuple[str, list[Block]]:
    """The note as it is to be read, and what was taken out of it."""
    struck = [
        Block(*found.span(), found[0], withheld="struck") for found in pattern(RULES, "struck", "{}").finditer(note)
    ]
    note = _blanked(note, [(block.start, block.end, "") for block in struck])
    if len(_QUOTED.findall(note)) > 1:
        note = _QUOTED.sub(lambda marks: MASK * len(marks[0]), note)
    lines, pages, gaps = lines_of(note), [], []
    for first, last in _page_breaks(lines):
        pages.append(Block(lines[first].start, lines[last].end, "", withheld="furniture"))
        if first and last + 1 < len(lines):  # The text on both sides of a page break reads on, as over one line break.
            gaps.append((lines[first - 1].end, lines[last + 1].start - len(lines[last + 1].indent), "\n"))
        else:
            gaps.append((lines[first].start, lines[last].end, ""))
    return _blanked(note, gaps), sorted(struck + pages, key=lambda block: block.start)


def _blanked(note: str, spans: Sequence[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, ending in spans:
        parts += [note[done:start], ending.rjust(end - start, MASK)]
        done = end
    return "".join(parts) + note[done:]


def _page_breaks(lines: Sequence[Block]) -> Iterator[tuple[int, int]]:
    """The first and last line of each run of furniture."""
    at = done = 0
    while at < len(lines):
        first = last = at
        if _is_furniture(lines[at].text, "furniture"):
            while first > done and at - first < _MOST_FURNITURE_LINES and _may_be_furniture(lines[first - 1].text):
                first -= 1
            while last + 1 < len(lines) and _may_be_furniture(lines[last + 1].text):
                last += 1
        if _is_furniture(lines[at].text, "furniture") or (at > done and _interrupts(lines, at, at)):
            reaches = range(last, min(len(lines), last + _MOST_FURNITURE_LINES))
            last = next((end for end in reaches if first and _interrupts(lines, first, end)), last)
            yield first, last
            done = last + 1
        elif at > done and (end := _unknown_furniture(lines, at)):
            yield at, (last := end)
            done = last + 1
        at = last + 1


def _unknown_furniture(lines: Sequence[Block], first: int) -> int | None:
    if lines[first].breaks < 2:
        return None
    ends = range(first + 1, min(len(lines), first + _MOST_FURNITURE_LINES))
    return next((last for last in ends if _interrupts(lines, first, last)), None)


def _interrupts(lines: Sequence[Block], first: int, last: int) -> bool:
    """True if these lines stand in the middle of a sentence, whatever they say."""
    if last + 1 == len(lines):
        return False
    above, between, below = lines[first - 1].text, lines[first : last + 1], lines[last + 1].text
    if not below[0].islower() or len(above.split()) < 4 or is_finished(above):
        return False
    if any(line.text[0].islower() or is_finished(line.text) or is_unfinished(line.text) for line in between):
        return False
    if not is_unfinished(above):
        return any(_is_furniture(line.text, "furniture") for line in between) and not any(map(_is_statement, between))
    is_apart = between[0].breaks > 1 and lines[last + 1].breaks > 1 and (between[0].text[:4].isupper() or last > first)
    return (is_apart or any(_may_be_furniture(line.text) for line in between)) and not any(map(_is_statement, between))


def _is_statement(line: Block) -> bool:
    return first_word(line.text) in word_set(RULES, "instructions")


def _may_be_furniture(text: str) -> bool:
    is_rule = not any(map(str.isalnum, text))
    return is_rule or _is_furniture(text, "furniture") or _is_furniture(text, "page_identity")


def _is_furniture(text: str, rule: str) -> bool:
    """A header is mostly names and numbers. A sentence that mentions a page or a clinic is mostly small words."""
    if len(text) > _FURNITURE_CHARS or not pattern(RULES, rule).search(text) or text.endswith(":"):
        return False
    if pattern(RULES, "always_furniture").search(text):
        return True
    rest = pattern(RULES, rule).sub("", text).split()
    small = sum(word.islower() and word not in ("of", "on", "by", "at", "for", "and", "from") for word in rest)
    is_statement = first_word(text) in word_set(RULES, "instructions") or is_unfinished(text)
    return not is_statement and (
        small == 0 or (rule == "furniture" and 3 * small <= len(rest) and not is_finished(text))
    )
