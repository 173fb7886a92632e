"""A table as plain text: each row one statement with its column names, under the rows that head it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from chartcite.data.readers import limits
from chartcite.data.readers.columns import plain, words
from chartcite.data.readers.formats import marks
from chartcite.data.readers.limits import Unreadable

_BOXES = ("[x]", "[ ]")


class Cell(NamedTuple):
    text: str
    """Marked text."""
    columns: int = 1
    rows: int = 1
    is_header: bool = False


def table(rows: Sequence[Sequence[Cell]]) -> str:
    """Marked text for a document's table."""
    rows = [row for row in rows if row]
    is_header = [len(row) > 1 and all(cell.is_header for cell in row[1:]) for row in rows]
    holds_sections = not any(is_header) and any(_is_section(cell) for row in rows for cell in row)
    if holds_sections or all(len(row) < 2 for row in rows):  # A frame around the page, not data.
        return "".join(marks.paragraph(cell.text) + marks.GAP * holds_sections for row in rows for cell in row)
    grid = _grid(rows, is_header)
    if not any(is_header):
        labelled = all(row[0].is_header for row in rows)
        return marks.ITEM + "\n".join(table_lines(grid, 0 if labelled else None)) + marks.PARAGRAPH
    lines: list[str] = []
    starts = [at for at, header in enumerate(is_header) if at == 0 or (header and not is_header[at - 1])]
    for start, end in zip(starts, [*starts[1:], len(grid)], strict=True):
        header_rows = sum(is_header[start:end])
        lines += table_lines(grid[start:end], header_rows if header_rows < end - start else 0)
    return marks.ITEM + "\n".join(lines) + marks.PARAGRAPH


def table_lines(rows: Sequence[Sequence[str]], header_rows: int | None = None) -> Iterator[str]:
    """`Column: value; Column: value` for each row. Without `header_rows`, the first row is judged by its look.

    A row of one cell spans the table. If it heads the rows below, it ends in a colon and an empty line stands above it.
    """
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    if header_rows is None:
        rows = [row for row in rows if any(row)]
        titles = list(map("".join, takewhile(lambda row: sum(map(bool, row)) == 1, rows)))
        yield from (_heading(title) if _governs(title) else title for title in titles)
        rows = rows[len(titles) :]
        filled = max((at for row in rows for at, cell in enumerate(row) if cell), default=0)
        rows = [row[: filled + 1] for row in rows]  # A separator at the end of each line adds an empty column.
        header_rows = int(len(rows) > 1 and _is_header(rows[0]))
    width = max(map(len, rows[:header_rows]), default=0)
    names = [
        " ".join(dict.fromkeys(row[at].rstrip(":") for row in rows[:header_rows] if at < len(row) and row[at]))
        for at in range(width)
    ]
    if names and plain(names[0]) in ("date", "datetime") and all(re.search(r"\d[/ ,-]+\d", name) for name in names[1:]):
        names[0] = "Item"  # In a flowsheet the corner names the dates beside it, not the measures below.
    body = [row for row in rows[header_rows:] if any(row) and row not in rows[:header_rows]]
    # Spanning rows that open the table divide it. Others may be remarks on the row above.
    is_divided = bool(body and len(body[0]) == 1 and not _governs(body[0][0]))
    size = 0
    for at, row in enumerate(body):
        alone = "" if any(row[1:]) else row[0]
        if alone and (_governs(alone) or (is_divided and len(row) == 1 and at + 1 < len(body))):
            yield from [""] * bool(at)
            line = _heading(alone)
        else:
            line = row[0] if len(row) == 1 else _statement(row, names)
        limits.check_length(size := size + len(line))
        yield line


def _governs(text: str) -> bool:
    used = set(re.findall(r"\w+", text.lower()))
    points_down = bool(used & {"these", "following", "below"}) and len(used) < 15
    is_usual = bool(used & words("governing")) and used <= words("governing") | words("governed")
    return text.endswith(":") or points_down or is_usual


def _heading(text: str) -> str:
    return f"{text.rstrip('.:')}:"


def _statement(row: Sequence[str], names: Sequence[str]) -> str:
    """A box goes before its column's name or the cell that it ticks, and a row's only box before all."""
    cells = [(names[at] if at < len(names) else "", cell) for at, cell in enumerate(row) if cell]
    boxed = [at for at, (_, cell) in enumerate(cells) if any(box in cell for box in _BOXES)]
    if len(boxed) == 1 and cells[boxed[0]][1] in _BOXES:
        cells.insert(0, cells.pop(boxed[0]))
    elif not names and boxed and cells[-1][1] in _BOXES and cells[0][1] not in _BOXES:
        for at in boxed:
            cells[at - 1], cells[at] = cells[at], cells[at - 1]
    if not names and not boxed and len(row) == len(cells) == 2:
        return f"{row[0].rstrip(':')}: {row[1]}"
    parts = [cell if not name else f"{cell} {name}" if cell in _BOXES else f"{name}: {cell}" for name, cell in cells]
    if boxed == [0]:
        parts[0] = re.sub(r"^([^[]+: )(\[[x ]\] )([^[]+)$", r"\2\1\3", parts[0])
    return "".join(part + (" " if part in _BOXES or part[-1] == ":" else "; ") for part in parts[:-1]) + parts[-1]


def _is_header(row: Sequence[str]) -> bool:
    """Names hold no values. A wrong header would pin one row's facts on every other, so doubt means none."""
    if (
        len(row) < 2
        or not all(row[1:])
        or any(len(cell) > 40 or cell.endswith(":") or cell[:3] in _BOXES for cell in row)
    ):
        return False
    dated = [bool(re.search(r"\d[/-]\d+[/-]\d|^\d\d?/\d\d?$", cell)) for cell in row]
    if any(re.search(r"(?<![A-Za-z])\d", cell) and not date for cell, date in zip(row, dated, strict=True)) or dated[0]:
        return False
    usual = [
        date or any(plain(word) in words("headings") for word in cell.split())
        for cell, date in zip(row, dated, strict=True)
    ]
    return all(usual) if len(row) == 2 else 2 * sum(usual) >= len(row)


def _is_section(cell: Cell) -> bool:
    first, _, rest = marks.laid_out(cell.text).partition("\n")
    return bool(rest) and _governs(first)


def _grid(rows: Sequence[Sequence[Cell]], is_header: list[bool]) -> list[list[str]]:
    """Cell texts under their columns. A cell that spans rows is repeated in each."""
    grid = []
    above: dict[int, tuple[str, int]] = {}  # Column -> the text from above, and the last row that it reaches.
    size = 0
    for number, cells in enumerate(rows):
        row = {at: text for at, (text, last) in above.items() if last >= number}
        if not row and len(cells) == 1 and cells[0].rows == 1:
            text = marks.one_line(cells[0].text)
            grid.append([_heading(text) if text and cells[0].is_header else text])
            continue
        at = 0
        for cell in cells:
            text = marks.one_line(cell.text)
            while at in row:
                at += 1
            for column in range(at, at + min(cell.columns, limits.TABLE_COLUMNS)):
                row[column] = text if column == at or is_header[number] else ""
                if cell.rows > 1:
                    above[column] = (row[column], number + cell.rows - 1)
            if len(row) > limits.TABLE_COLUMNS:
                raise Unreadable(f"has a table of over {limits.TABLE_COLUMNS:,} columns. Split it.")
        grid.append([row.get(column, "") for column in range(max(row, default=-1) + 1)])
        limits.check_length(size := size + sum(len(text) + 1 for text in grid[-1]))
    return grid


def count(text: str | None, least: int = 1) -> int:
    """A number of rows, columns or levels as a document gives it."""
    text = (text or "").strip()
    return max(int(text), least) if text.isdecimal() and len(text) < 10 else least
