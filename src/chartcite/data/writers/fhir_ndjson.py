"""FHIR bulk data: one `Communication` a line."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from chartcite.data.private_files import private_file
from chartcite.data.results import Outcome, Results
from chartcite.data.writers.communication import Resource, draft, outcome


def encode(resources: Iterable[Resource]) -> Iterator[bytes]:
    return (f"{json.dumps(resource)}\n".encode() for resource in resources)


def write(path: Path, results: Results) -> None:
    with private_file(path) as file:
        file.writelines(encode(map(draft, results)))


def outcomes(path: Path) -> Iterator[Outcome]:
    with path.open("rb") as file:
        yield from (outcome(json.loads(line)) for line in file)
