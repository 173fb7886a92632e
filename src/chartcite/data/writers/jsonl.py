"""JSON Lines: the whole record of each result, in the order of the inbox."""

import json
from collections.abc import Iterator
from pathlib import Path

from chartcite.data.private_files import private_file
from chartcite.data.results import Outcome, Result, Results, outcome_of


def result_line(result: Result) -> str:
    """In ASCII, so that no character of a note can end the line or steer a terminal."""
    return json.dumps(result) + "\n"


def write(path: Path, results: Results) -> None:
    with private_file(path) as file:
        file.writelines(result_line(item.result).encode() for item in results)


def outcomes(path: Path) -> Iterator[Outcome]:
    with path.open("rb") as file:
        yield from (outcome_of(json.loads(line)) for line in file)
