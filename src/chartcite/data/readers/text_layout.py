"""Markup as plain text: a paragraph a line, and a table row as one statement with its column names."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from chartcite.data.readers import limits
from chartcite.data.readers.columns import plain, words
from chartcite.data.readers.limits import Unreadable

_BLOCKS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 ul ol dl dt blockquote section article header footer hr body "  # noqa: SIM905
    "paragraph list caption title text".split()
)
_UNSEEN = frozenset(("head", "script", "style", "template", "del", "s", "strike"))
_UNSEEN_STYLE = re.compile(r"line-through|display:\s*none", re.IGNORECASE)


def markup_text(element: Any) -> str:
    """The text of an lxml element of HTML or of C-CDA narrative. What was struck out is left out."""
    lines = (re.sub(" +", " ", line).strip() for line in _inner(element, False).split("\n"))
    text = re.sub(r"(?m)^-\n+", "- ", "\n".join(lines))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def table_lines(rows: Sequence[Sequence[str]], header_rows: int | None = None) -> Iterator[str]:
    """`Column: value; Column: value` for each row. Without `header_rows`, the first row is judged by its look."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    if header_rows is None:
        rows = [row for row in rows if any(row)]
        titles = len(list(takewhile(lambda row: sum(map(bool, row)) == 1, rows)))
        yield from map("".join, rows[:titles])
        rows = rows[titles:]
        header_rows = int(len(rows) > 1 and _is_header(rows[0]))
    width = max(map(len, rows[:header_rows]), default=0)
    names = [
        " ".join(dict.fromkeys(row[at].rstrip(":") for row in rows[:header_rows] if at < len(row) and row[at]))
        for at in range(width)
    ]
    if names and plain(names[0]) in ("date", "datetime") and all(re.search(r"\d[/ ,-]+\d", name) for name in names[1:]):
        names[0] = "Item"  # In a flowsheet the corner names the dates beside it, not the measures below.
    size = 0
    for row in rows[header_rows:]:
        if names:
            line = "; ".join(
                f"{names[at]}: {cell}" if at < width and names[at] else cell for at, cell in enumerate(row) if cell
            )
        elif len(row) == 2 and all(row):
            line = f"{row[0].rstrip(':')}: {row[1]}"
        else:
            line = "; ".join(filter(None, row)).replace(":; ", ": ")
        _check_length(size := size + len(line))
        if line:
            yield line


def _is_header(row: Sequence[str]) -> bool:
    """Names hold no values. A wrong header would pin one row's facts on every other, so doubt means none."""
    if len(row) < 2 or not all(row[1:]) or any(len(cell) > 40 or cell.endswith(":") for cell in row):
        return False
    dated = [bool(re.search(r"\d[/-]\d+[/-]\d|^\d\d?/\d\d?$", cell)) for cell in row]
    if any(re.search(r"(?<![A-Za-z])\d", cell) and not date for cell, date in zip(row, dated, strict=True)) or dated[0]:
        return False
    usual = [
        date or any(plain(word) in words("headings") for word in cell.split())
        for cell, date in zip(row, dated, strict=True)
    ]
    return all(usual) if len(row) == 2 else 2 * sum(usual) >= len(row)


def _check_length(size: int) -> None:
    if size > limits.NOTE_CHARACTERS:
        raise Unreadable(f"over the limit of {limits.NOTE_CHARACTERS:,} characters. Split the note.")


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def _unseen(element: Any) -> bool:
    struck = element.get("revised") == "delete" or _UNSEEN_STYLE.search(element.get("style") or "")
    return not _tag(element) or _tag(element) in _UNSEEN or bool(struck)


def _inner(element: Any, verbatim: bool) -> str:
    def spaced(text: str | None) -> str:
        return (text or "") if verbatim else re.sub(r"\s+", " ", text or "")

    parts = [spaced(element.text)]
    for child in element:
        parts += [_outer(child, verbatim), spaced(child.tail)]
    return "".join(parts)


def _outer(element: Any, verbatim: bool) -> str:
    tag = _tag(element)
    if _unseen(element):
        return ""
    if tag == "table":
        return f"\n\n{_table(element)}\n\n"
    text = _inner(element, verbatim or tag == "pre")
    if tag in ("li", "item"):
        return f"\n- {text.strip()}" if text.strip() else ""
    if tag == "sup" and text[:1].isdigit():
        return f"^{text}"  # 10^9 is not 109.
    if tag in ("br", "dd"):
        return f"\n{text}"
    return f"\n\n{text}\n\n" if tag in _BLOCKS or tag in ("pre", "tr") else text


def _table(table: Any) -> str:
    children = [row for part in table for row in (part if _tag(part) in ("thead", "tbody", "tfoot") else [part])]
    row_elements = [row for row in children if _tag(row) == "tr" and not _unseen(row)]
    cells = [[cell for cell in row if _tag(cell) in ("td", "th")] for row in row_elements]
    lines = [_outer(child, False) for child in children if _tag(child) != "tr"]
    if all(len(row) < 2 for row in cells):  # A frame around the page, not data.
        return "\n".join([*lines, *(_inner(cell, False) for row in cells for cell in row)])
    is_header = [
        _tag(element.getparent()) == "thead" or (len(row) > 1 and all(_tag(cell) == "th" for cell in row[1:]))
        for element, row in zip(row_elements, cells, strict=True)
    ]
    grid = _grid(cells, is_header)
    if not any(is_header):
        labelled = all(_tag(row[0]) == "th" for row in cells if row)
        return "\n".join([*lines, *table_lines(grid, 0 if labelled else None)])
    starts = [at for at, header in enumerate(is_header) if at == 0 or (header and not is_header[at - 1])]
    for start, end in zip(starts, [*starts[1:], len(grid)], strict=True):
        header_rows = sum(is_header[start:end])
        lines += table_lines(grid[start:end], header_rows if header_rows < end - start else 0)
    return "\n".join(lines)


def _grid(rows: list[list[Any]], is_header: list[bool]) -> list[list[str]]:
    """Cell texts under their columns. A cell that spans rows is repeated in each."""
    grid = []
    above: dict[int, tuple[str, int]] = {}  # Column -> the text from above, and the last row that it reaches.
    size = 0
    for number, cells in enumerate(rows):
        row = {at: text for at, (text, last) in above.items() if last >= number}
        at = 0
        for cell in cells:
            text = "" if _unseen(cell) else re.sub(r"(?<=[^.,;:\n])\n+(?:- )?", ", ", markup_text(cell))
            while at in row:
                at += 1
            for column in range(at, at + _span(cell, "colspan")):
                row[column] = text if column == at or is_header[number] else ""
                if (height := _span(cell, "rowspan")) > 1:
                    above[column] = (row[column], number + height - 1)
            if len(row) > limits.TABLE_COLUMNS:
                raise Unreadable(f"has a table of over {limits.TABLE_COLUMNS:,} columns. Split it.")
        grid.append([row.get(column, "") for column in range(max(row, default=-1) + 1)])
        _check_length(size := size + sum(len(text) + 1 for text in grid[-1]))
    return grid


def _span(cell: Any, name: str) -> int:
    value = cell.get(name, "").strip()
    return min(max(int(value), 1), limits.TABLE_COLUMNS) if value.isdecimal() and len(value) < 10 else 1
