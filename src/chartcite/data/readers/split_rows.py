"""Joining the rows that a `LINE` column splits one text over."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from chartcite.data.readers.columns import ID_FIELD, TEXT_FIELD, Kind
from chartcite.data.rows import Row

_COLUMN_WIDTHS = {250, 254, 255, 256, 500, 1000, 1024, 1950, 2000, 2048, 4000, 8000, 32000, 32767}


def with_patients(rows: Iterable[Row], kind: Kind) -> Iterator[Row]:
    """Some reports name the patient on a text's first row only."""
    patients: dict[str | None, str] = {}
    for row in rows:
        if (line := _line(row, kind)) is not None:
            text_id = row.value(ID_FIELD[kind])
            if patient := row.value("patient_id"):
                patients[text_id] = patient
            elif line > 1 and text_id in patients:
                row = row.changed(patient_id=patients[text_id])
        yield row


def joined(rows: Iterable[Row], kind: Kind) -> list[Row]:
    """Each text as one row, where its first row stood. Rows of different patients are never joined."""
    groups: dict[object, dict[int, Row]] = {}
    repeats: Counter[object] = Counter()
    for position, row in enumerate(rows):
        line = _line(row, kind)
        if line is None:
            groups[position] = {1: row}
            continue
        key = (row.value(ID_FIELD[kind]), row.value("patient_id"))
        known = groups.get((key, repeats[key]), {}).get(line)
        if known and known.fields.get(TEXT_FIELD[kind]) != row.fields.get(TEXT_FIELD[kind]):
            repeats[key] += 1  # Another text under the same id, which is reported as a duplicate.
        groups.setdefault((key, repeats[key]), {}).setdefault(line, row)
    return [_one_row(lines, TEXT_FIELD[kind]) for lines in groups.values()]


def _line(row: Row, kind: Kind) -> int | None:
    line = (row.value("line") or "").removesuffix(".0")
    return int(line) if line.isdecimal() and len(line) < 10 and row.value(ID_FIELD[kind]) else None


def _one_row(lines: dict[int, Row], text_field: str) -> Row:
    numbers = sorted(lines)
    rows = [lines[number] for number in numbers]
    row = rows[0]
    if len(rows) > 1:
        fields = {name: value for part in reversed(rows) for name, value in part.fields.items() if value}
        fields[text_field] = _join([part.text(text_field) or "\n" for part in rows])
        row = Row(row.where, fields, next((part.problem for part in rows if part.problem), None))
    if numbers[0] > 1 or numbers[-1] - numbers[0] >= len(numbers):
        row = replace(row, flags=(f"lines_missing: {row.where} starts a text with a gap in its LINE numbers.",))
    return row


def _join(parts: Sequence[str]) -> str:
    """Parts that fill a fixed width were cut anywhere, even inside a number. Others were cut between words."""
    widths = {len(part) for part in parts[:-1]}
    width = max(widths)
    fixed = len(widths) == 1 and len(parts[-1]) <= width and len(parts) > 2 and width >= 30
    pieces = [parts[0]]
    for before, after in pairwise(parts):
        if not (fixed or len(before) in _COLUMN_WIDTHS or before[-1].isspace() or after[0].isspace()):
            pieces.append(" " if after[0].islower() or len(before) >= 200 else "\n")
        pieces.append(after)
    return "".join(pieces)
