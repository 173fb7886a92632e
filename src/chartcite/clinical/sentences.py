"""Splits clinical notes into sentences with exact offsets."""

import datetime
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise

from chartcite.clinical.rules import load_yaml
from chartcite.clinical.sections import (
    LIST_MARKER,
    PROBLEM_MARKER,
    find_headings,
    is_section_name,
    is_table_row,
    opening_label,
    section_kind,
)
from chartcite.data.records import Note, Sentence

MAX_SENTENCE_CHARS = 1000
_WRAP_WIDTHS = range(38, 161)

_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n\f\u2028\u2029]*\S)?")
_WORD = re.compile(r"\S{1,40}")
_STOP = re.compile(r"[.!?](?:[\"'”’)\]]{0,3}\s+|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{1,20}\s))")
_BRACKETED = re.compile(r"\[\*\*[^\]]{0,100}\]|\([^()]{0,120}[^().!?]\)")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]{1,2}|q\.?\d+(?:-\d+)?\.?h|q\.[a-z]+", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"(?:^[ \t]*|[.:] )\(?(\d{1,2})[.)]\s", re.MULTILINE)
_INLINE_NUMBER = re.compile(r"(?<!\S)\(?(\d{1,2})[.)]\s+(?=[^\W\d])")
_INLINE_OPENER = re.compile(r"\s(?:[•▪●]|#\s?[A-Z][A-Za-z]|([A-Z][A-Z /&]{4,40}):)")
_INLINE_TITLE = re.compile(r"(?:^|(?<=\. ))[A-Z]{4,20}(?: [A-Z]{2,20}){0,4}\b")
_STARTS_STATEMENT = re.compile(r" +(?:[A-Z][a-z]|[AI] [a-z]|[•-] |1\. )")
_INLINE_DASH = re.compile(r"\s[-*]\s+(?=[^\W\d])")
_HAS_CONTENT = re.compile(r"[^\W_]")


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(load_yaml("sentences.yaml")[name].split())


def split_notes(notes: Sequence[Note]) -> tuple[Sentence, ...]:
    """Every sentence of a chart, oldest note first. Given spans keep their ids; others are numbered from "1"."""
    given = {span.id for note in notes for span in note.spans}
    free_ids = (name for name in map(str, count(1)) if name not in given)
    sentences = []
    for note in sorted(notes, key=lambda note: note.date or datetime.date.min):
        spans = [(span.start, span.end) for span in note.spans] or sentence_spans(note.text)
        ids = [span.id for span in note.spans] or [next(free_ids) for _ in spans]
        for id_, (start, end), heading in zip(ids, spans, find_headings(note.text, spans), strict=True):
            heading_id = None if heading.holder is None else ids[heading.holder]
            text = note.text[start:end]
            sentences.append(
                Sentence(id_, note.note_id, start, end, text, note.date, heading.text, heading_id, heading.alone)
            )
    return tuple(sentences)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it. Ruled lines are left out."""
    spans = []
    for offset, end in _unwrapped_lines(text):
        line = text[offset:end]
        cuts = [0, len(line)] if is_table_row(line) else _cuts(line)
        for left, right in pairwise(cuts):
            for start, stop in _bounded(line, left, right):
                piece = line[start:stop]
                if _HAS_CONTENT.search(piece):
                    stop = start + len(piece.rstrip())
                    spans.append((offset + stop - len(piece.strip()), offset + stop))
    return spans


def _unwrapped_lines(text: str) -> Iterator[tuple[int, int]]:
    """The lines as their author meant them: those that a hard wrap broke are joined again."""
    lines = list(_LINE.finditer(text))
    if not lines:
        return
    width = _wrap_width([line[0] for line in lines])
    item_numbers = {0, *(int(item[1]) for item in _ITEM_NUMBER.finditer(text))}
    start = lines[0].start()
    for above, below in pairwise(lines):
        gap = text[above.end() : below.start()]
        same_paragraph = (gap.count("\n") or gap.count("\r")) == 1
        if not (same_paragraph and _runs_on(above[0], below[0], width, item_numbers)):
            yield start, above.end()
            start = below.start()
    yield start, lines[-1].end()


def _is_full(above: str, below: str, width: int) -> bool:
    """True if the first word of `below` would hardly have fitted on the line above."""
    return len(above) + 1 + len(below.split(None, 1)[0]) > width * 0.9


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which a note was wrapped, or None if its lines end where their statements do."""
    lengths = sorted(map(len, lines))
    width = lengths[-1 - len(lengths) // 15]  # A few long lines, such as a pasted table, do not count.
    if width not in _WRAP_WIDTHS:
        return None
    full = [(above, below) for above, below in pairwise(lines) if _is_full(above, below, width)]
    broken = sum(above[-1] not in ".!?:" and below[0].islower() and not opening_label(below) for above, below in full)
    stops_inside = any(". " in line[3:] for line in lines)
    punctuated = stops_inside or any(line[0].islower() and line[-1] == "." for line in lines)
    if not any(line[0].islower() for line in lines):  # All in capitals
        broken = sum(above[-1] not in ".!?:" for above, _ in full if above.isupper())
    return width if broken and (punctuated or len(full) >= max(4, 0.7 * len(lines))) else None


def _runs_on(above: str, below: str, width: int | None, item_numbers: set[int]) -> bool:
    """True if the break between two lines is only a wrap."""
    last_word = above.rsplit(None, 1)[-1]
    last_sentence = above[-80:].rpartition(". ")[2]
    full = width is not None and _is_full(above, below, width)
    dangling = last_word in _words("dangling") or last_word[:-1] in _words("never_final") or above[-1] in ",("
    if above.startswith("Dear ") and len(above) < _WRAP_WIDTHS.start:
        return False
    if PROBLEM_MARKER.match(below) or is_table_row(above):
        return full and below[0].islower()
    if LIST_MARKER.match(below):  # "... peaked at\n12. It then fell" holds no list.
        value = last_word in _words("before_value") or (last_word.isupper() and not LIST_MARKER.match(above))
        number = _ITEM_NUMBER.match(below)
        return full and number is not None and (dangling or value or int(number[1]) - 1 not in item_numbers)
    if label := opening_label(below):
        if full and is_section_name(f"{last_sentence} {label}"):
            return True
        return (full or dangling) and not is_section_name(label)
    if dangling:
        return True
    if above[-1] == ":":
        return full and (below[0].islower() or len(last_sentence.split()) <= 3)
    if full:
        return not (below[0].isupper() and (is_section_name(above) or is_section_name(below)))
    if above[-1] in ".!?" or not below[0].islower() or PROBLEM_MARKER.match(above) or is_section_name(above):
        return False
    first_word = below.split(None, 1)[0]
    ragged_wrap = len(above) >= _WRAP_WIDTHS.start and not above[0].islower() and below[-1] == "." and width is None
    return first_word in ("is", "was", "and", "or", "of", "which") or (ragged_wrap and first_word.islower())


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
