"""Why a note is not for a patient's draft. Each function gives a few words for the reviewer, or ""."""

import re
from collections.abc import Iterator

from chartcite.data.readers.columns import plain, vocabulary, words
from chartcite.data.rows import Row


def of_code(code: str) -> str:
    return str(vocabulary("restrictions")["codes"].get(code.strip(), ""))


def of_words(label: str) -> str:
    """A label that is written out, or a table's cell."""
    if not plain(label) or plain(label) in words("unrestricted", "restrictions"):
        return ""
    return of_code(label) or ("very restricted" if plain(label) == "veryrestricted" else "restricted")


def of_status(status: str) -> str:
    return status.strip().lower() if plain(status) in words("unfinished", "restrictions") else ""


def of_type(name: str) -> str:
    return "psychotherapy note" if re.search(vocabulary("restrictions")["types"], name[:5000], re.IGNORECASE) else ""


def of_row(row: Row) -> Iterator[str]:
    cells = {name: "" if value is None else str(value) for name, value in row.fields.items()}
    yield of_words(cells.get("confidentiality", ""))
    yield from (name for name in ("restricted", "sensitive", "blocked") if of_words(cells.get(name, "")))
    if plain(cells.get("released", "")) not in {"", *words("released", "restrictions")}:
        yield "not released"
    yield of_status(cells.get("status", ""))
