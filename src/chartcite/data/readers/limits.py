"""The largest input that is read. docs/inputs.md states the same figures."""

import contextlib
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from chartcite.errors import ChartciteError

MESSAGE_CHARACTERS = 100_000
NOTE_CHARACTERS = 5_000_000
LINE_CHARACTERS = 50_000_000
DOCUMENT_BYTES = 50_000_000
JSON_BYTES = 500_000_000
TABLE_BYTES = 10_000_000_000
XLSX_UNPACKED_BYTES = 500_000_000
DOCX_XML_BYTES = 20_000_000
ARCHIVE_MEMBERS = 10_000
ARCHIVE_RATIO = 200
PDF_PAGES = 2_000
TABLE_COLUMNS = 1_000
FOLDER_DEPTH = 20


class Unreadable(ChartciteError):
    """A document cannot be read. The text gives the cause and the fix, and the catcher adds where."""


@contextlib.contextmanager
def library_errors(cause: str) -> Iterator[None]:
    """Parsers raise anything on a damaged file, and their messages may quote it."""
    try:
        yield
    except ChartciteError:
        raise
    except Exception:
        raise Unreadable(cause) from None


@contextlib.contextmanager
def reading(name: str | Path) -> Iterator[None]:
    """Refuse the whole run if this file cannot be read."""
    try:
        yield
    except Unreadable as error:
        raise ChartciteError(f"{name}: {error}") from None
    except OSError as error:
        raise ChartciteError(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise Unreadable(f"over the limit of {limit // 10**6:,} MB. Split the file.")


def check_length(characters: int) -> None:
    if characters > NOTE_CHARACTERS:
        raise Unreadable(f"over the limit of {NOTE_CHARACTERS:,} characters. Split the note.")


def check_archive(file: Path | IO[bytes], limit: int, ignoring: str | None = None, small: int = 5_000_000) -> None:
    """Refuse a zip bomb by its declared sizes, past which `zipfile` never reads."""
    with zipfile.ZipFile(file) as archive:
        members = [item for item in archive.infolist() if not (ignoring and re.fullmatch(ignoring, item.filename))]
    size = sum(member.file_size for member in members)
    if size > limit or len(members) > ARCHIVE_MEMBERS:
        raise Unreadable(f"unpacks to over {limit // 10**6} MB or {ARCHIVE_MEMBERS:,} parts. Split the file.")
    if size > small and size > ARCHIVE_RATIO * sum(member.compress_size for member in members):
        raise Unreadable(f"unpacks to over {ARCHIVE_RATIO} times its size. Save it in another format.")


def bounded_lines(file: IO[str]) -> Iterator[str]:
    while line := file.readline(LINE_CHARACTERS + 1):
        if len(line) > LINE_CHARACTERS:
            raise Unreadable(f"has a line of over {LINE_CHARACTERS:,} characters. Write one record a line.")
        yield line
