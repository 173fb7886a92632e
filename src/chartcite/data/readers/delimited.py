"""CSV and TSV."""

import csv
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from chartcite.data.readers import limits
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.options import ReadOptions

Grid = Iterator[tuple[str, list[str]]]
"""The rows of a table, each with where it stands."""
HEADER_ROWS = 30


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
                yield f"{path.name} row {number}", cells
    except UnicodeError:
        raise Unreadable(options.wrong_encoding) from None
    except csv.Error:
        raise Unreadable(
            f"row {number + 1} has a quotation mark that is unclosed or out of place. Quote the cell and double it."
        ) from None
