"""One output format a file. Each can `write` a finished batch, and read back the `outcomes` in a file that it wrote."""

import importlib
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol, cast

from chartcite.data.results import Outcome, Results
from chartcite.data.rows import by_extension

_MODULES = {
    ".jsonl": "chartcite.data.writers.jsonl",
    ".csv": "chartcite.data.writers.csv",
    ".xlsx": "chartcite.data.writers.xlsx",
    ".ndjson": "chartcite.data.writers.fhir_ndjson",
    ".json": "chartcite.data.writers.fhir_bundle",
    ".html": "chartcite.review.page",
}


class Writer(Protocol):
    def write(self, path: Path, results: Results) -> None:
        """Write the whole file, owner-only, or leave `path` as it was."""

    def outcomes(self, path: Path) -> Iterator[Outcome]:
        """One for each result in the file. Someone else's file gives none, or raises."""


def writer_for(path: Path) -> Writer:
    return cast(Writer, importlib.import_module(by_extension(path, _MODULES, "results")))
