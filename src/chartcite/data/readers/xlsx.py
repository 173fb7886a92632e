"""Excel workbooks, read as the text that each cell shows."""

import contextlib
import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from chartcite.data.readers import limits
from chartcite.data.readers.delimited import Grid
from chartcite.data.readers.formats import fonts, marks
from chartcite.data.readers.limits import Unreadable, library_errors

ROUNDED = "#ROUNDED"
"""Stands for a number with more digits than Excel keeps, which as an id could be somebody else's."""
_EXCEL_COLUMNS = 16_384
_ROW, _CELL = (re.compile(rb"<(?:\w+:)?%b[\s/>]" % tag) for tag in (b"row", b"c"))
_DAMAGED = "not a workbook that can be opened. Remove any password, and save it as .xlsx."


def read_sheets(path: Path, as_seen: bool = False) -> Iterator[Grid]:
    """The rows of each visible sheet. `as_seen` reads symbol fonts, and leaves out what is struck out."""
    import openpyxl

    with library_errors(_DAMAGED), warnings.catch_warnings(action="ignore"):
        limits.check_archive(path, limits.XLSX_UNPACKED_BYTES, small=300_000)
        _check_rows(path)
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False, rich_text=as_seen)
    with contextlib.closing(workbook):
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        for number, sheet in enumerate(sheets, start=1):
            yield _rows(sheet, path.name if len(sheets) == 1 else f"{path.name} sheet {number}", as_seen)


def _check_rows(path: Path) -> None:
    """openpyxl builds a whole row before it gives any of it, however many cells a damaged file puts there."""
    with zipfile.ZipFile(path) as archive:
        for name in filter(re.compile("sheet", re.IGNORECASE).search, archive.namelist()):
            with archive.open(name) as part:
                cells = 0
                while chunk := part.read(2**16):
                    first, *others = _ROW.split(chunk)
                    cells += len(_CELL.findall(first))
                    if cells > _EXCEL_COLUMNS:
                        raise Unreadable(f"has a row of over {_EXCEL_COLUMNS:,} cells. Save it again from Excel.")
                    cells = len(_CELL.findall(others[-1])) if others else cells


def _rows(sheet: Any, name: str, as_seen: bool) -> Grid:
    """Calls openpyxl's parser itself, since `iter_rows` drops the fonts within a cell of a read-only sheet."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with library_errors(_DAMAGED), sheet._get_source() as source:
        dates = (book.epoch, book._date_formats, book._timedelta_formats)
        for number, row in WorkSheetParser(source, sheet._shared_strings, True, *dates, rich_text=as_seen).parse():
            if number > 2**20:
                raise Unreadable(_DAMAGED)
            if cells := sheet._get_row([cell for cell in row if cell["column"] <= limits.TABLE_COLUMNS]):
                yield f"{name} row {number}", list(map(_seen if as_seen else _text, cells))


def _seen(cell: Any) -> str:
    if cell.value is None:
        return ""
    parts = []
    for run in cell.value if isinstance(cell.value, list) else [_text(cell)]:
        font = getattr(run, "font", None) or cell.font
        text = fonts.shown(str(run), getattr(font, "rFont", None) or cell.font.name or "")
        parts.append("" if font.strike else marks.raised(text) if font.vertAlign == "superscript" else text)
    return marks.finished("".join(parts))


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str):
        return re.sub(r"_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if type(value) in (int, float) and cell.number_format.endswith("%") and not cell.number_format.endswith("\\%"):
        return f"{value * 100:.10g}%"
    if type(value) not in (int, float) or value != int(value):
        return str(value)
    if abs(value) >= 10**15:
        return ROUNDED
    width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
    return str(int(value)).zfill(width)
