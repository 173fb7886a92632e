"""A row of an export, whatever its format, and the reading of its fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, TypeVar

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
    flags: tuple[str, ...] = ()
    raw: str = ""
    """The text of a line that could not be parsed."""

    def text(self, name: str) -> str | None:
        """The field as written, or None if it is absent, blank or not text."""
        value = self.fields.get(name)
        # Exports that cut a message in the middle of an emoji leave half a character, which cannot be encoded.
        return _HALF_CHARACTER.sub("\ufffd", value) if isinstance(value, str) and value.strip() else None

    def value(self, name: str) -> str | None:
        """The field without the space around it, as ids and dates are compared."""
        text = self.text(name)
        return text and text.strip()

    def changed(self, **fields: Any) -> Self:
        return replace(self, fields={**self.fields, **fields})


def field_name(name: str) -> str:
    """`Patient ID`, `patientId` and `PATIENT_ID` all give `patient_id`."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()


def by_extension(path: Path, table: Mapping[str, Handler], what: str) -> Handler:
    """The reader or writer in `table` for this file."""
    if path.suffix.lower() not in table:
        raise ChartciteError(f"{path}: not a known format for {what}. Use one of: {', '.join(table)}.")
    return table[path.suffix.lower()]
