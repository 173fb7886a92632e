"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from pathlib import Path

from chartcite.data.rows import Row, field_name
from chartcite.errors import ChartciteError

MAX_LINE_CHARACTERS = 20_000_000


def read_rows(path: Path) -> Iterator[Row]:
    """A row for each line that is not blank. Numbers stay as written, since ids are text."""
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), ""), start=1):
                where = f"{path.name} line {number}"
                if len(line) > MAX_LINE_CHARACTERS:
                    raise ChartciteError(f"{where}: over {MAX_LINE_CHARACTERS:,} characters. Write one object a line.")
                if line.strip():
                    yield _row(where, line)
    except OSError as error:
        raise ChartciteError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _row(where: str, line: str) -> Row:
    try:
        value = json.loads(line.encode(), parse_int=str, parse_float=str, object_pairs_hook=tuple)
    except UnicodeError:
        return Row(where, problem="not UTF-8 text. Save the file as UTF-8.")
    except (ValueError, RecursionError):
        return Row(where, problem="not valid JSON. Write one whole object on each line.")
    if not isinstance(value, tuple):
        return Row(where, problem="not a JSON object. Write one {...} on each line.")
    fields = {field_name(name): item for name, item in value}
    if len(fields) < len(value):
        return Row(where, problem="a key is given twice. Keep one.")
    return Row(where, fields)
