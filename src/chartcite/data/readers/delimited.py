"""CSV and TSV."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from chartcite.data.readers import limits
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.options import ReadOptions

Grid = Iterator[tuple[str, list[str]]]
"""The rows of a table, each with where it stands."""
HEADER_ROWS = 30
_ID = re.compile(r"(?=.{1,64}$) ?[\w./:-]*\d[\w./:-]*")


def read_grid(path: Path, options: ReadOptions, known_columns: Callable[[Sequence[str]], int]) -> Grid:
    """The separator is the one under which a line near the top has the most known column names."""
    limits.check_size(path, limits.TABLE_BYTES)
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    number = 0
    try:
        with path.open(encoding=options.codec, newline="") as file:
            lines = limits.bounded_lines(file)
            top = list(islice(lines, HEADER_ROWS))

            def fit(choice: tuple[str, str]) -> tuple[int, int]:
                cells = next(csv.reader([choice[0]], delimiter=choice[1], skipinitialspace=True), [])
                known = known_columns(cells)
                return known, len(cells) if known or choice[0] == top[0][:20_000] else 0

            choices = ((line[:20_000], separator) for line in top for separator in ",\t;|")
            header, separator = max(choices, key=fit, default=("", ","))
            padded = f"{separator} " in header
            rows = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=padded, strict=True)
            for number, cells in enumerate(rows, start=1):
                if _swallows_rows(cells, separator):
                    raise Unreadable(
                        f"row {number} has a quotation mark that is not closed until a later row, which may be "
                        "another patient's. Quote the cell and double the mark."
                    )
                yield f"{path.name} row {number}", cells
    except UnicodeError:
        raise Unreadable(options.wrong_encoding) from None
    except csv.Error:
        raise Unreadable(
            f"row {number + 1} has a quotation mark that is unclosed or out of place. Quote the cell and double it."
        ) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A stray quotation mark that a later one closes is valid CSV. It shows as a line of the cell that is a row."""
    for at, cell in enumerate(cells):
        if separator in cell and len(lines := cell.splitlines()) > 1:
            before, after = cells[:at], cells[at + 1 :]
            opening, closing = lines[-1].split(separator), lines[0].split(separator)
            opens_alike = len(opening) > at and all(map(_is_alike, before, opening))
            closes_alike = len(closing) > len(after) and all(map(_is_alike, reversed(after), reversed(closing)))
            ids = [item for item in before + after if _ID.fullmatch(item)]
            is_a_number = len(ids) == len(before) == 1 and opening[1:2] and opening[1][:1].isdigit()  # 10,000 units
            if opens_alike and closes_alike and ids and not is_a_number:
                return True
    return False


def _is_alike(own: str, other: str) -> bool:
    if not _ID.fullmatch(own):
        return True
    shapes = {re.sub(r"\d+", "9", item.strip()) for item in (own, other)}
    return len(shapes) == 1 or (len(own) == len(other) > 5 and " " not in other and bool(_ID.fullmatch(other)))
