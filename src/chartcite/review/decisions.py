"""The reviewer's decisions, as the review page saves them, and the approved replies as FHIR."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from chartcite.data.private_files import write_private
from chartcite.data.readers import delimited, json_files, limits
from chartcite.data.readers.columns import plain
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Message, Record
from chartcite.data.rows import Row, by_extension
from chartcite.data.writers import fhir_bundle, fhir_ndjson
from chartcite.data.writers.communication import reply
from chartcite.data.writers.csv import unguarded
from chartcite.errors import ChartciteError

VERDICTS = ("approved", "rejected", "open")
_REQUIRED = {"id", "verdict", "text"}
_ENCODERS = {".ndjson": fhir_ndjson.encode, ".json": fhir_bundle.encode}


@dataclass(frozen=True, repr=False)
class Decision(Record):
    id: str
    patient_id: str | None
    verdict: str
    text: str
    key: str


def message_key(message: Message) -> str:
    """Ties a decision to this patient's message, whatever else has its id and whichever pipeline drafted it."""
    return _ids_key(message.id, message.patient_id) + _hash(message.message)


def read_decisions(paths: Iterable[Path], options: ReadOptions) -> list[Decision]:
    """One for each message. Anything doubtful refuses the lot, since these replies go to patients."""
    decisions: dict[str, Decision] = {}
    for path in paths:
        read = by_extension(path, {".csv": _csv_rows, ".jsonl": json_files.read_objects}, "decisions")
        row = None
        for row in read(path, options):
            decision = _decision(row)
            if decisions.setdefault(decision.key, decision) != decision:
                raise ChartciteError(f"{row.where}: a second, different decision on one message. Keep one.")
        if row is None:
            raise ChartciteError(f"{path} holds no decisions. Give a file saved from the review page.")
    return list(decisions.values())


def write_approved(path: Path, decisions: Iterable[Decision], overwrite: bool) -> None:
    encode = by_extension(path, _ENCODERS, "approved replies")
    content = b"".join(
        encode(
            reply(decision.key, decision.id, decision.patient_id, decision.text, {"review": "approved"})
            for decision in decisions
            if decision.verdict == "approved"
        )
    )
    size = path.stat().st_size if path.exists() else 0
    if size and not overwrite and (size != len(content) or path.read_bytes() != content):
        raise ChartciteError(f"{path} holds something else. Name another output, or replace it with --overwrite.")
    write_private(path, content)


def _decision(found: Row) -> Decision:
    if found.problem:
        raise ChartciteError(f"{found.where}: {found.problem}")
    row = Row(found.where, {plain(name): value for name, value in found.fields.items()})
    id, patient_id, text = row.text("id"), row.text("patientid"), row.text("text") or ""
    verdict = (row.text("verdict") or "").strip().lower()
    if id is None or verdict not in VERDICTS:
        raise ChartciteError(
            f"{row.where}: needs an id and a verdict ({', '.join(VERDICTS)}). Give a file saved from the review page."
        )
    if verdict == "approved" and not text:
        raise ChartciteError(f"{row.where}: approved, but has no text. Write the reply, or change the verdict.")
    ids_key = _ids_key(id, patient_id)
    key = (row.text("key") or ids_key).strip()
    if not key.startswith(ids_key):
        raise ChartciteError(
            f"{row.where}: the id or patient id changed after it was saved, as when a spreadsheet drops leading zeros. "
            "Load the file in the review page and save it again."
        )
    return Decision(id, patient_id, verdict, text.replace("\r\n", "\n"), key)


def _csv_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    def known(cells: Sequence[str]) -> int:
        return len(_REQUIRED & set(map(plain, cells)))

    with limits.reading(path):
        filled = (row for row in delimited.read_grid(path, options, known) if any(map(str.strip, row[1])))
        rows = dropwhile(lambda row: known(row[1]) < len(_REQUIRED), filled)
        _, header = next(rows, ("", []))
        width = sum(map(bool, header))
        for where, cells in rows:
            if len(cells) < width or any(cells[len(header) :]):
                yield Row(where, problem="its cells do not match the header. Save the decisions again.")
            elif cells != header:  # Files that were pasted together repeat it.
                yield Row(where, dict(zip(header, map(unguarded, cells), strict=False)))


def _ids_key(id: str, patient_id: str | None) -> str:
    return "k" + _hash([id, patient_id])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]
