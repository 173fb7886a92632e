"""Cuts a line of prose into sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from chartcite.clinical.layout.sections import is_section_name, is_table_row, section_kind
from chartcite.clinical.rules import word_set

MAX_SENTENCE_CHARS = 1000

_WORD = re.compile(r"\S{1,40}")
_STOP = re.compile(r"[.!?](?:[\"'”’)\]]{0,3}\s+|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{1,20}\s))")
_BRACKETED = re.compile(r"\[\*\*[^\]]{0,100}\]|\([^()]{0,120}[^().!?]\)")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]{1,2}|q\.?\d+(?:-\d+)?\.?h|q\.[a-z]+", re.IGNORECASE)
_INLINE_NUMBER = re.compile(r"(?<!\S)\(?(\d{1,2})[.)]\s+(?=[^\W\d])")
_INLINE_OPENER = re.compile(r"\s(?:[•▪●]|#\s?[A-Z][A-Za-z]|([A-Z][A-Z /&]{4,40}):)")
_INLINE_TITLE = re.compile(r"(?:^|(?<=\. ))[A-Z]{4,20}(?: [A-Z]{2,20}){0,4}\b")
_STARTS_STATEMENT = re.compile(r" +(?:[A-Z][a-z]|[AI] [a-z]|[•-] |1\. )")
_INLINE_DASH = re.compile(r"\s[-*]\s+(?=[^\W\d])")
_HAS_CONTENT = re.compile(r"[^\W_]")


def _words(name: str) -> frozenset[str]:
    return word_set("sentences.yaml", name)


def cut_into_sentences(line: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it."""
    for left, right in pairwise([0, len(line)] if is_table_row(line) else _cuts(line)):
        for start, stop in _bounded(line, left, right):
            piece = line[start:stop]
            if _HAS_CONTENT.search(piece):
                stop = start + len(piece.rstrip())
                yield stop - len(piece.strip()), stop


def _cuts(line: str) -> list[int]:
    """Where the sentences of one line start, and its end."""
    items = _inline_items(line)
    protected = {index for match in _BRACKETED.finditer(line) for index in range(*match.span())}
    starts = {0, *(start for start in items if start not in protected)}
    start = 0
    for stop in _STOP.finditer(line):
        if stop.start() in protected or stop.end() == len(line):
            continue
        before = line[max(start, stop.start() - 60) : stop.start()].split()
        if before and before[-1].lstrip("#").isdigit() and len(before[-1]) <= 2:
            number_start = stop.start() - len(before[-1])
            if len(before) == 1 or number_start in starts:
                continue
        following = _WORD.match(line, stop.end())
        if stop[0][0] != "." or _ends_sentence(before, following[0] if following else ""):
            starts.add(start := stop.end())
    return [*sorted(starts), len(line)]


def _ends_sentence(before: Sequence[str], following: str) -> bool:
    """True if the full stop between these words ends a sentence."""
    word = before[-1].lstrip("([\"'“") if before else ""
    if word in _words("never_final") or (word in ("MR", "MS", "mr", "ms") and len(before) == 1):
        return False
    if following.startswith(("#", "•")) or following in ("-", "*"):
        return True
    next_word = following.rstrip(".,;:").lower()
    capitalised = following[:1].isupper() and next_word not in _words("continuations")
    if len(word) == 1 and word.isalpha():
        after_name = len(before) == 1 or (before[-2][0].isupper() and before[-2].rstrip(".").isalpha())
        is_initial = word.isupper() and after_name and (len(before) == 1 or before[-2][-1] == ".")
        return capitalised and (not is_initial or next_word in _words("openers"))
    if word.endswith(".") or _DOTTED.fullmatch(word) or word.lower() in _words("abbreviations"):
        opens = word.lower() not in ("pt", "pts") and next_word in _words("openers") - {
            "a",
            "an",
            "at",
            "in",
            "on",
            "if",
        }
        numbered = following[:-1].isdigit() and following[-1] in ".)"
        return (capitalised or opens or numbered) and not (len(before) == 1 and word.lower() == "pt")
    return not following.startswith((",", ";", ")"))


def _inline_items(line: str) -> list[int]:
    """Where list items, problems and section names start in the middle of a line."""
    starts = [
        opener.start() + 1
        for opener in _INLINE_OPENER.finditer(line)
        if not opener[1] or (line[opener.start() - 1].islower() and is_section_name(opener[1]))
    ]
    for title in _INLINE_TITLE.finditer(line):
        words = list(_WORD.finditer(line, *title.span()))
        ends = (word.end() for word in reversed(words))
        if end := next(
            (end for end in ends if end > title.start() + 3 and is_section_name(line[title.start() : end])), 0
        ):
            starts += [end] if _STARTS_STATEMENT.match(line, end) else []
    if (first_dash := line.find(": - ")) >= 0:
        starts += [dash.start() + 1 for dash in _INLINE_DASH.finditer(line, first_dash)]
    numbers = list(_INLINE_NUMBER.finditer(line))
    expected = 1
    for position, number in enumerate(numbers):
        before = line[max(0, number.start() - 20) : number.start()].split()
        value = int(number[1])
        after_stop = not before or before[-1][-1] in ".:"
        upcoming = [int(later[1]) for later in numbers[position + 1 : position + 3]]
        if after_stop and (not before or value == expected or value == 1):
            if before and before[-1][-1] == ":" and value + 1 not in upcoming and not _opens_list(before[-1]):
                continue  # "Pain score: 1. Walking well."
        elif value != expected or value == 1 or upcoming[:1] == [value] or before[-1].lower() in _words("before_value"):
            continue
        starts.append(number.start())
        expected = value + 1
    return starts


def _opens_list(label: str) -> bool:
    return (label.isupper() and len(label) > 6) or section_kind(label) not in ("problem", "labelled")


def _bounded(line: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A span in pieces of at most `MAX_SENTENCE_CHARS`, cut after a clause if possible, else after a word."""
    while end - start > MAX_SENTENCE_CHARS:
        low, high = start + MAX_SENTENCE_CHARS // 2, start + MAX_SENTENCE_CHARS
        found = (line.rfind(mark, low, high) for mark in ("; ", "\n", ", ", " "))
        cut = next((index + 1 for index in found if index >= 0), high)
        yield start, cut
        start = cut
    yield start, end
