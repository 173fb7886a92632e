"""What `verify` reads: texts, each with the source that it must follow from."""

from dataclasses import dataclass
from pathlib import Path

from chartcite.data.readers.json_files import read_rows
from chartcite.data.records import Record
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError

MAX_TEXT_CHARACTERS = 100_000
MAX_SOURCE_CHARACTERS = 2_000_000


@dataclass(frozen=True, repr=False)
class Claim(Record):
    """A text and the passages of its source, or the `error` that kept them from being read."""

    id: str | None
    source: tuple[str, ...] = ()
    text: str = ""
    error: str | None = None


def claim_of(row: Row) -> Claim:
    given, text = row.fields.get("source"), row.text("text")
    passages = given if isinstance(given, list | tuple) else [given]
    source = tuple(filter(None, (row.changed(source=passage).text("source") for passage in passages)))
    if row.problem:
        problem = row.problem
    elif not text:
        problem = 'no "text". Give the text to check, as a string.'
    elif not source or not all(isinstance(passage, str) for passage in passages):
        problem = 'no usable "source". Give it as a string, or as a list of strings.'
    elif len(text) > MAX_TEXT_CHARACTERS:
        problem = f"the text is over {MAX_TEXT_CHARACTERS:,} characters. Split it."
    elif sum(map(len, source)) > MAX_SOURCE_CHARACTERS:
        problem = (
            f"the source is over {MAX_SOURCE_CHARACTERS:,} characters. Give only the notes that the text is about."
        )
    else:
        return Claim(row.text("id"), source, text)
    return Claim(row.text("id"), error=f"{row.where}: {problem}")


def read_claims(path: Path) -> list[Claim]:
    """A claim for each line. A file with no usable line is refused."""
    claims = [claim_of(row) for row in read_rows(path)]
    if all(claim.error for claim in claims):
        empty = f'{path.name} is empty. Write one {{"id", "source", "text"}} on each line.'
        raise ChartciteError(claims[0].error if claims else empty)
    return claims
