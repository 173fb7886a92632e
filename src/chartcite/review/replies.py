"""Approved replies in the forms that a portal imports."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from chartcite.data.private_files import write_private
from chartcite.data.rows import by_extension
from chartcite.data.writers import csv, fhir_bundle, fhir_ndjson
from chartcite.data.writers.communication import Resource, reply, resource_id
from chartcite.errors import ChartciteError
from chartcite.review.decisions import Decision, reply_key


def write_approved(path: Path, decisions: Iterable[Decision], overwrite: bool) -> None:
    """An earlier file is replaced only if all its replies are written again, so none is lost before its import."""
    approved = [decision for decision in decisions if decision.verdict == "approved"]
    forms = {
        ".ndjson": fhir_ndjson.encode(map(_resource, approved)),
        ".json": fhir_bundle.encode(map(_resource, approved)),
        ".csv": csv.encode(_rows(approved)),
    }
    content = b"".join(by_extension(path, forms, "approved replies"))
    if not overwrite and path.exists():
        lines = {line.rstrip(b",") for line in (*content.split(b"\n"), *b"".join(fhir_bundle.encode([])).split(b"\n"))}
        if path.stat().st_size > len(content) or any(
            line.rstrip(b",") not in lines for line in path.read_bytes().split(b"\n")
        ):
            raise ChartciteError(f"{path} holds something else. Name another output, or replace it with --overwrite.")
    write_private(path, content)


def _resource(decision: Decision) -> Resource:
    tags = {"review": "approved"}
    resource = reply(reply_key(decision), decision.id, decision.patient_id, decision.text, tags, *decision.address)
    if decision.reviewer:
        resource["sender"] = {"display": decision.reviewer}
        resource["extension"] = [{"url": "urn:chartcite:approved", "valueDateTime": decision.time}]
    return resource


def _rows(decisions: Iterable[Decision]) -> Iterator[list[str]]:
    yield ["reply_id", "id", "patient_id", "text", "reviewer", "approved"]
    for one in decisions:
        yield [resource_id(reply_key(one)), one.id, one.patient_id or "", one.text, one.reviewer or "", one.time or ""]
