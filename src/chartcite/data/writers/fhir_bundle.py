"""A FHIR `Bundle` of `Communication` resources. Each entry has its own line, so that it streams both ways."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from chartcite.data.private_files import private_file
from chartcite.data.results import Outcome, Results
from chartcite.data.writers.communication import Resource, draft, outcome


def encode(resources: Iterable[Resource]) -> Iterator[bytes]:
    yield b'{"resourceType": "Bundle", "type": "collection"'
    empty = True  # FHIR forbids an empty list.
    for resource in resources:
        yield b', "entry": [\n' if empty else b",\n"
        yield json.dumps({"fullUrl": f"urn:uuid:{resource['id']}", "resource": resource}).encode()
        empty = False
    yield b"}\n" if empty else b"\n]}\n"


def write(path: Path, results: Results) -> None:
    with private_file(path) as file:
        file.writelines(encode(map(draft, results)))


def outcomes(path: Path) -> Iterator[Outcome]:
    with path.open("rb") as file:
        for line in file:
            if line.startswith(b'{"fullUrl"'):
                yield outcome(json.loads(line.rstrip(b",\n"))["resource"])
