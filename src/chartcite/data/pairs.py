"""Reads source and target pairs in JSON Lines, for training models that write text."""

from dataclasses import dataclass
from pathlib import Path

from chartcite.data.readers.json_files import read_rows
from chartcite.data.records import Record
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError


@dataclass(frozen=True, repr=False)
class Pair(Record):
    """A faithful `target` and the texts that it was written from."""

    sources: tuple[str, ...]
    target: str
    question: str = ""
    note_id: str = ""
    """Pairs that share it belong on the same side of a split."""

    @property
    def source(self) -> str:
        return "\n".join(self.sources)


def read_pairs(path: str | Path) -> list[Pair]:
    """Lines with `source` or `sources` (a text or a list of texts) and `target`; optional `question` and `note_id`."""
    pairs = [_pair(row) for row in read_rows(Path(path))]
    if not pairs:
        raise ChartciteError(f'{path} holds no pairs. Write {{"source": "...", "target": "..."}} on each line.')
    return pairs


def _pair(row: Row) -> Pair:
    if row.problem:
        raise ChartciteError(f"{row.where}: {row.problem}")
    if "source" in row.fields and "sources" in row.fields:
        raise ChartciteError(f'{row.where}: both "source" and "sources". Keep one.')
    given = row.fields.get("source", row.fields.get("sources"))
    texts = given if isinstance(given, list) else [given]
    sources = tuple(filter(None, (Row(row.where, {"text": text}).text("text") for text in texts)))
    if not sources or not all(isinstance(text, str) for text in texts):
        raise ChartciteError(f'{row.where}: no usable "source". Give a text, or a list of texts.')
    target = row.text("target")
    if not target:
        raise ChartciteError(f'{row.where}: no "target". Give the text that was written from the source.')
    return Pair(sources, target, row.text("question") or "", row.text("note_id") or "\n".join(sources))
