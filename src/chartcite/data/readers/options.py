"""What a user may have to say about an export."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chartcite.errors import ChartciteError

DateOrder = Literal["day-first", "month-first"]


@dataclass(frozen=True)
class ReadOptions:
    """The command line's `--column` (each as `field=NAME`), `--date-order` and `--encoding`."""

    columns: Sequence[str] = ()
    date_order: DateOrder | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        if self.date_order not in (None, "day-first", "month-first"):
            raise ChartciteError("The date order must be day-first or month-first.")
        try:
            "a".encode(self.encoding)
        except LookupError:
            raise ChartciteError(f"--encoding {self.encoding} is not known. Try cp1252 or utf-16.") from None

    @property
    def codec(self) -> str:
        """The encoding, as one that skips a byte-order mark."""
        return "utf-8-sig" if self.encoding.lower().replace("-", "") == "utf8" else self.encoding

    @property
    def wrong_encoding(self) -> str:
        return f"not {self.encoding.upper()} text. Save it as UTF-8, or give --encoding, such as cp1252 or utf-16."
