"""A table that was copied as one cell a line: a run of column names, then each row's values in turn."""

import re
from collections.abc import Sequence
from itertools import takewhile

from chartcite.clinical.layout.blocks import Block, is_finished
from chartcite.clinical.layout.markers import LIST_MARKER
from chartcite.clinical.layout.sections import is_governing, is_section_name
from chartcite.clinical.layout.tables import is_column_name

_NAME_WORDS = 2
_CELL_WORDS = 6
_FEWEST_COLUMNS = 3


def rejoin_grids(lines: Sequence[Block], note: str) -> list[Block]:
    """The lines, with each row of such a table as one. If its cells do not fill its columns alike, it is unclear."""
    blocks: list[Block] = []
    at = 0
    while at < len(lines):
        names = list(takewhile(_is_name, (lines[place] for place in range(at, len(lines)))))
        width = len(names)
        below = (lines[place] for place in range(at + width, len(lines)))
        cells = list(takewhile(_is_cell, below)) if width >= _FEWEST_COLUMNS else []
        if not any(re.search(r"\d", cell.text) for cell in cells[:width]):
            blocks += lines[at : at + max(1, width)]
            at += max(1, width)
            continue
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        is_regular = len(rows[-1]) == width and not any(
            row[0].text[0].isdigit() != cells[0].text[0].isdigit() for row in rows
        )
        columns = [name.text for name in names]
        for row in (names, *rows):
            named = (f"{name}: {cell.text}" for name, cell in zip(columns, row, strict=False))
            row[0].statement = "; ".join(columns if row is names else named)
            row[0].kind, row[0].needs = "row", [] if row is names else names[:1]
            row[0].withheld = "furniture" if row is names else None if is_regular else "unclear"
            row[0].reach(row[-1], note)
            blocks.append(row[0])
        at += width + len(cells)
    return blocks


def _is_cell(line: Block) -> bool:
    is_short = len(line.text.split()) <= _CELL_WORDS and not re.search(r"[:|\t]|  ", line.text)
    return is_short and line.is_open and not (is_finished(line.text) or LIST_MARKER.match(line.text))


def _is_name(line: Block) -> bool:
    text = line.text
    is_bare = len(text.split()) <= _NAME_WORDS and not re.search(r"\d", text) and _is_cell(line)
    return is_bare and is_column_name(text) and not (is_governing(text) and not is_section_name(text))
