"""Dates as people write them, read without guessing."""

import contextlib
import datetime
import re
from functools import lru_cache

import dateutil.parser

from chartcite.data.readers.options import DateOrder

_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d(?:[-./]\d\d?[-./]\d\d?|[01]\d[0-3]\d)|\d\d?[-./]\d\d?[-./]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d?[ -]?{_MONTH}[ -]?\d{{4}}|{_MONTH}[ -]\d\d?,?[ -]\d{{4}})(?!\d)",
    re.IGNORECASE,
)
_DATE_LABEL = re.compile(
    r"(?:^|\s\s|[|;\t])[\s#*]{0,9}(?:(?:note|visit|service|encounter|exam|report|procedure|discharge) date|dos"
    r"|date(?: of (?:note|visit|service|encounter|exam|procedure|discharge)|/time)?)\**:[\s*]{0,9}",
    re.IGNORECASE,
)
_BIRTH = re.compile(r"(?<![a-z])(?:dob|born|birth)", re.IGNORECASE)
_TOP_LINES = 10


class DateColumn:
    """Dates written by one system: a 25/03/2026 among them settles what 04/03/2026 means."""

    def __init__(self, order: DateOrder | None = None) -> None:
        self.order = order
        self._seen: set[DateOrder] = set()

    def see(self, text: str | None) -> None:
        if text and (numbers := _NUMERIC.search(text[:100])):
            first, second = int(numbers[1]), int(numbers[3])
            if min(first, second) <= 12 < max(first, second) <= 31:
                self._seen.add("day-first" if first > 12 else "month-first")

    def read(self, text: str | None) -> datetime.date | None:
        """Call this once every date has been seen."""
        settled = next(iter(self._seen)) if len(self._seen) == 1 else None
        return parse_date(text[:100].strip(), settled or self.order) if text else None


def date_unread(where: str) -> str:
    return (
        f"date_unread: {where} has an ambiguous or invalid date. "
        "Write it as YYYY-MM-DD, or give --date-order day-first or month-first."
    )


@lru_cache(maxsize=20_000)
def parse_date(text: str, order: DateOrder | None = None) -> datetime.date | None:
    """The day that `text` names, if it names exactly one."""
    with contextlib.suppress(ValueError):
        day = datetime.datetime.fromisoformat(text).date()
        return day if day.year >= 1850 else None
    if re.fullmatch(r"[\d.]{0,7}|\d{5}\.\d+", text) and not _NUMERIC.match(text):
        return None  # A spreadsheet's serial number, which has two possible epochs.
    day_first = [order == "day-first"] * 2 if order else [False, True]
    if text[:4].isdigit():
        day_first = [False, False]
    try:
        # Two readings that differ in every guess agree only if nothing had to be guessed.
        first, second = (
            dateutil.parser.parse(text, default=default, dayfirst=guess, ignoretz=True).date()
            for default, guess in zip(
                (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)), day_first, strict=True
            )
        )
    except (ValueError, OverflowError):
        return None
    return first if first == second and first.year >= 1850 else None


def written_date(file_stem: str, text: str) -> str | None:
    """The one date in a note's file name, or else that of a date line at its top."""
    in_name = _DATE.findall(file_stem.replace("_", "-"))
    if len(in_name) == 1 and not _BIRTH.search(file_stem):
        return str(in_name[0])
    lines = [line.strip() for line in text[:3000].splitlines() if line.strip()][:_TOP_LINES]
    for line in lines:
        if (label := _DATE_LABEL.search(line)) and (date := _DATE.match(line, label.end())):
            return date[0]
    return lines[0].rstrip(":") if lines and _DATE.fullmatch(lines[0].rstrip(":")) else None
