"""A row of an export, whatever its format, and the reading of its fields."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import dateutil.parser

from chartcite.data.records import Record
from chartcite.errors import ChartciteError

Handler = TypeVar("Handler")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, repr=False)
class Row(Record):
    """Named fields, or the `problem` that kept them from being read."""

    where: str
    """For errors, such as `inbox.jsonl line 3`."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    problem: str | None = None

    def text(self, name: str) -> str | None:
        """The field as written, or None if it is absent, blank or not text."""
        value = self.fields.get(name)
        # Exports that cut a message in the middle of an emoji leave half a character, which cannot be encoded.
        return _HALF_CHARACTER.sub("\ufffd", value) if isinstance(value, str) and value.strip() else None

    def date(self) -> tuple[datetime.date | None, tuple[str, ...]]:
        """The `date` field, or None and a flag for the reviewer if it could mean several days or none."""
        text = self.text("date")
        day = parse_date(text) if text else None
        if text and not day:
            return None, (f"date_unread: {self.where} has an ambiguous or invalid date. Write it as YYYY-MM-DD.",)
        return day, ()


def field_name(name: str) -> str:
    """`Patient ID`, `patientId` and `PATIENT_ID` all give `patient_id`."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()


def parse_date(text: str) -> datetime.date | None:
    """The day that `text` names, if it names exactly one."""
    text = text.strip()[:100]
    year_first = text[:4].isdigit()
    try:
        # Two readings that differ in every guess agree only if nothing had to be guessed.
        first, second = (
            dateutil.parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default, day_first in (
                (datetime.datetime(2000, 1, 1), False),
                (datetime.datetime(2004, 3, 3), not year_first),
            )
        )
    except (ValueError, OverflowError):
        return None
    return first if first == second else None


def by_extension(path: Path, table: Mapping[str, Handler], what: str) -> Handler:
    """The reader or writer in `table` for this file."""
    if path.suffix.lower() not in table:
        raise ChartciteError(f"{path}: not a known format for {what}. Use one of: {', '.join(table)}.")
    return table[path.suffix.lower()]
