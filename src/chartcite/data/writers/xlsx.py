"""An Excel workbook in which every cell is text, and stays text when it is edited."""

import contextlib
import io
import traceback
from collections.abc import Iterator
from pathlib import Path

import openpyxl
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from chartcite.data.private_files import private_file, private_folder
from chartcite.data.results import Outcome, Results
from chartcite.data.writers.table import header_and_rows, outcomes_in

_WIDTHS = {"flags": 32, "error": 32} | dict.fromkeys(
    ("message", "answer", "sentences", "evidence", "left_out", "nearest"), 55
)
_TEXT = {"quote_prefix": True, "text_wrap": True, "valign": "top"}


def write(path: Path, results: Results) -> None:
    header, rows = header_and_rows(results)
    urgent_column = header.index("urgent")
    # Only the compressed workbook is held: the library cannot close an archive on a full disk.
    packed = io.BytesIO()
    # The library spools rows to disk, and the system's temporary folder is no place for patient text.
    with private_file(path) as file, private_folder(path) as spool:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": spool, "use_zip64": True})
        sheet = book.add_worksheet("Drafts")
        title = book.add_format({"bold": True, "bg_color": "#E8ECEF"})
        ordinary, urgent = book.add_format(_TEXT), book.add_format(_TEXT | {"bg_color": "#FDE7E5"})
        for column, name in enumerate(header):
            sheet.set_column(column, column, _WIDTHS.get(name.rstrip("_0123456789"), 14))
            sheet.write_string(0, column, name, title)
        number = 0
        for number, row in enumerate(rows, start=1):
            style = urgent if row[urgent_column] == "yes" else ordinary
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, _not_markup(cell), style)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, number, len(header) - 1)
        try:
            book.close()
        except FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)  # Lets the library's archive close now, quietly.
            raise error.args[0] from None
        file.write(packed.getbuffer())


def _not_markup(text: str) -> str:
    """The library copies a string of this shape into the workbook as XML."""
    return text + " " if text.startswith("<r>") and text.endswith("</r>") else text


def outcomes(path: Path) -> Iterator[Outcome]:
    with contextlib.closing(openpyxl.load_workbook(path, read_only=True)) as book:
        yield from outcomes_in(book["Drafts"].values)
