"""CSV that a spreadsheet opens as text: UTF-8 with a byte order mark, and no cell that can run as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from chartcite.data.private_files import private_file
from chartcite.data.results import Outcome, Results
from chartcite.data.writers.table import header_and_rows, outcomes_in

# The review page guards its decisions with the same pattern.
_FORMULA = re.compile(r"'*(?:[\t\r]|[ \t\r\n]*[=+\-@＝＋－＠])")
# Where the list separator is a semicolon, Excel ignores our quotes and starts cells at these places too.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[=@]|[+-]\S)")


def guarded(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def encode(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8
    for row in rows:
        cells = (guarded(_INNER_FORMULA.sub(" ", cell.replace("\0", "\ufffd"))) for cell in row)
        csv.writer(line := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(cells)
        yield line.getvalue().encode()


def write(path: Path, results: Results) -> None:
    header, rows = header_and_rows(results)
    with private_file(path) as file:
        file.writelines(encode(chain([header], rows)))


def outcomes(path: Path) -> Iterator[Outcome]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from outcomes_in(csv.reader(file))
