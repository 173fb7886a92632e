"""Plain-text tables, whether aligned, tabbed or piped. Each row becomes `Column: value; Column: value`."""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chartcite.clinical.layout.blocks import MASK, RULES, Block, is_finished
from chartcite.clinical.layout.forms import answer_in_words, is_answer
from chartcite.clinical.layout.markers import LIST_MARKER
from chartcite.clinical.layout.sections import is_governing, is_section_name, opening_label
from chartcite.clinical.rules import pattern, word_set
from chartcite.data.readers.columns import plain, words

_PIPE = re.compile(r"[|│┃¦]")
_ALIGNED_CELL = re.compile(r"\S(?:\S|[ \x1f](?! )|(?<=[a-z]{2}[.?!])  (?=[A-Z][a-z]))*")
_BARE_COMMA = re.compile(r",(?! |\d{3}\b)")
_LONGEST_ROW = 400
_LEADER = re.compile(r"\.{3,}")
_LABELLED_BOX = re.compile(r"[A-Za-z] (?:\[.?\]|\([ xX]\)|[☐☑☒□■])|(?:\[.?\]|\([ xX]\)|[☐☑☒□]) ?[A-Za-z]")
_RULE = re.compile(r"[-=_+|:│─━═┼├┤┌┐└┘┬┴~ \t]+")
_DATE = re.compile(
    r"\d{1,4}[/-]\d{1,2}(?:[/-]\d{2,4})?(?: \d\d:?\d\d)?|\d\d?[ -][A-Z][a-z]{2}\S*(?: \d{2,4})?|\d\d?:\d\d"
)
_LABEL_NUMBER = re.compile(r"(?:[A-Za-z]{3,9}\.?|hd|wk|d) ?#?\d{1,4}(?:,? \d{4})?|\d\d? ?[ap]m|(?:19|20)\d\d", re.I)
_NUMBER = r"[<>]?=?-?\d+(?:[.,/]\d+)?%?(?: ?\(?[HL*]\)?)?"
_BARE_NUMBERS = re.compile(
    rf"[^\d:]{{2,40}}(?:\d+ ?mg)?(?:[\s|]+{_NUMBER}){{2,}}(?:[\s|]+\(?[\d.]+ ?- ?[\d.]+\)?)?[\s|]*"
)
_STAMP = re.compile(r"\d/\d\d? \d{3,4}$")
_MARK = re.compile(r"[xX✓✔√•●*]")
_BLANK = re.compile(r"_{2,}|\.{2,}")
_LINES_BETWEEN_ROWS = 3


class Cell(NamedTuple):
    start: int
    end: int
    text: str


class _Row(NamedTuple):
    separator: str
    cells: list[Cell]

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.text]


def read_tables(lines: Sequence[Block], note: str) -> list[Block]:
    """The lines, with those of tables made into rows. Ruled lines are left out."""
    ruled = {at - 1 for at, line in enumerate(lines) if _RULE.fullmatch(line.text) and len(line.text) > 2}
    kept = [(line, at in ruled) for at, line in enumerate(lines) if at - 1 not in ruled]
    rows = [_split(line) for line, _ in kept]
    blocks: list[Block] = []
    header: tuple[Block, _Row] | None = None
    last: list[str] = []
    since_row = 0
    for at, ((line, is_underlined), row) in enumerate(zip(kept, rows, strict=True)):
        below = next((other for other in rows[at + 1 : at + 3] if len(other.filled) > 1), None)
        since_row += line.breaks
        values = (
            _placed(header[1], row, strictly=since_row > 1) if header and since_row <= _LINES_BETWEEN_ROWS else None
        )
        if header and values is None and since_row == 1 and row.separator == header[1].separator == " ":
            values = _sliced(header[1], " " * line.depth + line.text) if len(row.cells) > 1 else None
        if header and values is not None and last and since_row == 1 and _runs_over(values, last):
            last = [f"{old} {new}".strip() for old, new in zip(last, values, strict=True)]
            blocks[-1].reach(line, note)
            blocks[-1].statement, since_row = _statement(header[1], last), 0
            continue
        if below and _is_header(row, below, is_underlined, surely=header is not None and since_row <= 1):
            line.kind, line.statement, line.withheld = "row", "; ".join(cell.text for cell in row.filled), "furniture"
            header, last, since_row = (line, _with_corner(row, below)), [], 0
        elif header and len(row.filled) == 2 and ": " in row.filled[1].text:
            since_row = 0  # A title between the rows
        elif header and len(row.filled) > 1 and (values is not None or (since_row == 1 and not is_finished(line.text))):
            line.kind, line.needs, last, since_row = "row", [header[0]], values or [], 0
            line.statement, line.withheld = (_statement(header[1], values), None) if values else (None, "unclear")
        else:
            _read_alone(line, row)
        blocks.append(line)
    return blocks


def _split(line: Block) -> _Row:
    marker = LIST_MARKER.match(line.text)
    skipped = marker.end() if marker and line.text[0] != "-" else 0
    text = line.text[skipped:].replace(MASK, "")
    if not line.is_open or _LABELLED_BOX.search(text):
        return _Row("", [])  # A form, whose boxes are read elsewhere
    if (
        len(_BARE_COMMA.findall(text)) > 1
        and len(text) < _LONGEST_ROW
        and not _PIPE.search(text)
        and "\t" not in text
        and "  " not in text
    ):
        return _Row(",", [Cell(0, 0, cell.strip()) for cell in next(csv.reader([text]))])
    if _PIPE.search(text):
        cells = _PIPE.split(text)
        cells = cells[
            not cells[0].strip() and not line.indent : len(cells) - (not cells[-1].strip() and not cells[0].strip())
        ]
        return _Row("|", [Cell(0, 0, " ".join(cell.strip("* ").split())) for cell in cells])
    if "\t" in text:
        return _Row("\t", [Cell(0, 0, cell.strip()) for cell in (line.indent.strip(" ") + text).split("\t")])
    shift = line.depth + skipped
    found = _ALIGNED_CELL.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), line.text[skipped:]))
    return _Row(" ", [Cell(cell.start() + shift, cell.end() + shift, " ".join(cell[0].split())) for cell in found])


def _is_header(row: _Row, below: _Row, is_underlined: bool, *, surely: bool) -> bool:
    """Names hold no values. Inside a table, only a row of usual names begins another."""
    names = [cell.text.rstrip(":") for cell in row.filled]
    if len(names) < 2 or row.separator != below.separator or any(": " in name or len(name) > 40 for name in names):
        return False
    dated = [bool(_DATE.fullmatch(name) or _LABEL_NUMBER.fullmatch(name)) for name in names]
    if any(
        re.search(r"(?<![A-Za-z])\d", _DATE.sub("", name.partition("(")[0])) and not date
        for name, date in zip(names, dated, strict=True)
    ):
        return False
    if any(map(_is_mark, names)) or (is_answer(names[-1]) and not is_answer(names[-2])):
        return False
    usual = [date or is_column_name(name) for name, date in zip(names, dated, strict=True)]
    if surely:
        return all(usual) and not any(dated[:1])
    has_values = any(re.search(r"\d", cell.text) or _is_mark(cell.text) for cell in below.filled[1:])
    is_like_below = len(below.filled) - len(names) in (0, 1) and (len(names) > 2 or row.separator != " " or any(usual))
    return is_underlined or sum(usual) > len(names) / 2 or (has_values and is_like_below and not any(dated))


def is_column_name(name: str) -> bool:
    known = any(
        plain(word) in words("headings") or word in word_set(RULES, "columns")
        for word in re.split(r"[\s/()]+", name.lower())
    )
    return (known and len(name.split()) <= 5) or is_section_name(name) or is_governing(name)


def _with_corner(header: _Row, below: _Row) -> _Row:
    """The first column often has no name."""
    first = header.cells[0]
    lacks = below.cells[0].end <= first.start if header.separator == " " else len(below.cells) == len(header.cells) + 1
    return _Row(header.separator, [Cell(0, max(0, first.start - 2), ""), *header.cells]) if lacks else header


def _placed(header: _Row, row: _Row, *, strictly: bool) -> list[str] | None:
    """The row's value under each column, or None if that cannot be told. `strictly`: it may be no row at all."""
    texts, width = [cell.text for cell in row.cells], len(header.cells)
    if row.separator != header.separator:
        return None
    if row.separator != " ":
        if len(header.filled) < width - 1 and len(row.filled) == len(header.filled):  # Tabs as padding
            filled = iter(row.filled)
            return [next(filled).text if cell.text else "" for cell in header.cells]
        is_short = row.separator == "\t" and 1 < len(texts) < width  # Empty cells at the end leave no trace.
        return texts + [""] * (width - len(texts)) if len(texts) == width or is_short else None
    if len(texts) == width and not strictly:
        return texts
    values = [""] * width
    for cell in row.cells:
        near = [at for at, name in enumerate(header.cells) if cell.start < name.end + 1 and name.start - 1 < cell.end]
        near = near or [at for at, name in enumerate(header.cells) if 0 <= cell.start - name.end <= 4 and values[at]]
        if len(near) != 1 or (values[near[0]] and re.match(r"\d", cell.text)):
            return None
        values[near[0]] = f"{values[near[0]]} {cell.text}".strip()
    return values


def _sliced(header: _Row, text: str) -> list[str] | None:
    """The row cut where its columns start, for cells so long that only one space parts them."""
    starts = [0, *(cell.start for cell in header.cells[1:])]
    if any(start < len(text) and (text[start - 1] != " " or text[start] == " ") for start in starts[1:]):
        return None
    return [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]


def _runs_over(values: Sequence[str], above: Sequence[str]) -> bool:
    """True for the second line of cells whose words did not fit."""
    filled = [(value, old) for value, old in zip(values, above, strict=True) if value]
    return all(
        old and (value[0].islower() or value[0] == "(" or (not values[0] and len(filled) == 1 and len(old.split()) > 2))
        for value, old in filled
    ) and len(filled) < sum(map(bool, above))


def _statement(header: _Row, values: Sequence[str]) -> str:
    """A mark in a column says the column's name: an X under "No" is "No"."""
    parts = []
    for name, value in zip((cell.text.rstrip(":") for cell in header.cells), values, strict=True):
        if _is_mark(value):
            parts += [] if pattern(RULES, "unticked", "{}").fullmatch(value) else [name or value]
        elif value.strip("-–— ") and not _BLANK.fullmatch(value):
            parts.append(f"{name}: {answer_in_words(value)}" if name else value)
    if len(parts) == 1 and sum(map(bool, values)) > 1:
        parts.append("nothing is marked")
    return "; ".join(parts)


def _is_mark(text: str) -> bool:
    return any(
        rule.fullmatch(text) for rule in (_MARK, pattern(RULES, "ticked", "{}"), pattern(RULES, "unticked", "{}"))
    )


def _read_alone(line: Block, row: _Row) -> None:
    """With no names above them, answers go with the cell before them, and bare numbers or marks cannot be read."""
    texts = [cell.text for cell in row.filled]
    if len(texts) > 1 and all(opening_label(text) and text[-1] != ":" for text in texts):
        cells = (text.partition(":") for text in texts)
        line.kind, line.statement = (
            "row",
            "; ".join(f"{name}: {answer_in_words(value.strip())}" for name, _, value in cells),
        )
    elif (_BARE_NUMBERS.fullmatch(line.text) and not _STAMP.search(line.text)) or (
        len(texts) > 1 and any(_MARK.fullmatch(text) for text in texts[1:])
    ):
        line.kind, line.withheld = "row", "unclear"
    elif len(texts) > 1 and len(texts) % 2 == 0:
        pairs = list(zip(texts[::2], texts[1::2], strict=True))
        pairs = [pair[::-1] for pair in pairs] if all(is_answer(first) for first, _ in pairs) else pairs
        if all(is_answer(answer) and not is_answer(name) for name, answer in pairs):
            line.kind = "row"
            line.statement = "; ".join(f"{name.rstrip(':?')}: {answer_in_words(answer)}" for name, answer in pairs)
