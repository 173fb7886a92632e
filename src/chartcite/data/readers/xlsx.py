"""Excel workbooks, read as the text that each cell shows."""

import contextlib
import datetime
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from chartcite.data.readers import limits
from chartcite.data.readers.delimited import Grid
from chartcite.data.readers.limits import Unreadable, library_errors

ROUNDED = "#ROUNDED"
"""Stands for a number with more digits than Excel keeps, which as an id could be somebody else's."""
_DAMAGED = "not a workbook that can be opened. Remove any password, and save it as .xlsx."


def read_sheets(path: Path) -> Iterator[Grid]:
    """The rows of each visible sheet."""
    import openpyxl

    with library_errors(_DAMAGED), warnings.catch_warnings(action="ignore"):
        limits.check_archive(path, limits.XLSX_UNPACKED_BYTES)
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)
    with contextlib.closing(workbook):
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        for number, sheet in enumerate(sheets, start=1):
            yield _rows(sheet, path.name if len(sheets) == 1 else f"{path.name} sheet {number}")


def _rows(sheet: Any, name: str) -> Grid:
    sheet.reset_dimensions()  # Some programs declare a smaller sheet than they write.
    with library_errors(_DAMAGED):
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            if number > 2**20:
                raise Unreadable(_DAMAGED)
            if cells:
                yield f"{name} row {number}", [_text(cell) for cell in cells[: limits.TABLE_COLUMNS]]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str):
        return re.sub(r"_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if type(value) not in (int, float) or value != int(value):
        return str(value)
    if abs(value) >= 10**15:
        return ROUNDED
    width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
    return str(int(value)).zfill(width)
