"""Reads tagged text in CoNLL's layout: a word on each line with its tag last, and a blank line after each sentence."""

import re
from dataclasses import dataclass
from pathlib import Path

from chartcite.data.readers import limits
from chartcite.data.records import Record
from chartcite.errors import ChartciteError

OUTSIDE = "O"
_TAG = re.compile(r"O|[BIESLU]-(\S+)")


@dataclass(frozen=True, repr=False)
class TaggedSentence(Record):
    words: tuple[str, ...]
    tags: tuple[str, ...]
    """The kind of each word, without `B-` or `I-`."""


Document = list[TaggedSentence]


def read_conll(path: Path) -> list[Document]:
    """The documents that `-DOCSTART-` lines open. In a file without those, each sentence is a document."""
    documents: list[Document] = [[]]
    tagged: list[tuple[str, ...]] = []
    for number, columns in enumerate([*_lines(path), []], start=1):
        if columns and columns[0] != "-DOCSTART-":
            if len(columns) < 2 or not (tag := _TAG.fullmatch(columns[-1].upper())):
                raise ChartciteError(f"{path.name} line {number}: no tag. End the line with one such as I-PAR, or O.")
            tagged.append((columns[0], tag[1] or OUTSIDE))
            continue
        if tagged:
            documents[-1].append(TaggedSentence(*zip(*tagged, strict=True)))
            tagged = []
        if columns:
            documents.append([])
    if len(documents) == 1:
        return [[sentence] for sentence in documents[0]]
    return list(filter(None, documents))


def _lines(path: Path) -> list[list[str]]:
    with limits.reading(path):
        limits.check_size(path, limits.TABLE_BYTES)
        try:
            with path.open(encoding="utf-8-sig") as file:
                return [line.split() for line in limits.bounded_lines(file)]
        except UnicodeError:
            raise limits.Unreadable("not UTF-8 text. Save it as UTF-8.") from None
