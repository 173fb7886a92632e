"""The reviewer's decisions, as the review page saves them.

`assets/decisions_file.js` reads the same files by the same rules.
"""

import codecs
import hashlib
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path
from typing import Literal, NamedTuple, Self, get_args

from chartcite.data.readers import delimited, json_files, limits
from chartcite.data.readers.columns import plain
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Message, Record
from chartcite.data.rows import Row, by_extension
from chartcite.data.writers.csv import unguarded
from chartcite.errors import ChartciteError

Verdict = Literal["approved", "rejected", "open", "phoned", "passed"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
REASONS = {
    "draft": ["Wrong or misleading", "Does not answer the question", "Hard to read"],
    "routine": ["No reply is needed"],
    "in_person": ["False alarm"],
    "any": ["Answered another way"],
}
"""Why a message may be rejected, by the kind of message for which the page offers each."""
_REQUIRED = {"id", "verdict", "text"}
_NONE = "c0"
"""The checksum of nothing."""
_SORTED = "as when a spreadsheet sorts only some columns. Use the file as the review page saved it."


@dataclass(frozen=True, repr=False)
class Decision(Record):
    where: str
    id: str
    patient_id: str | None
    verdict: str
    text: str
    key: str | None
    """None in a file that another program wrote."""
    address: tuple[str | None, str | None]
    """The patient's FHIR reference and the system of their id, where the export gave them."""
    reviewer: str | None = None
    time: str | None = None
    """Like `reviewer`, known only to a store."""


class _Checksums(NamedTuple):
    """The parts of a row's `check`."""

    key: str
    verdict: str
    text: str
    symbols: str

    @classmethod
    def of(cls, decision: Decision) -> Self:
        text, symbols = (re.sub(ignored, "", decision.text) for ignored in (r"[ \t\r\n]+", r"[\x00-\x7f]+"))
        key = "".join(part or "" for part in (decision.key, *decision.address))
        return cls(*(f"c{zlib.crc32(part.encode()):x}" for part in (key, decision.verdict, text, symbols)))


def message_key(message: Message) -> str:
    """Ties a decision to this patient's message, whatever else has its id and whichever pipeline drafted it."""
    return _ids_key(message.id, message.patient_id) + digest(message.message)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def read_decisions(paths: Iterable[Path], options: ReadOptions) -> list[Decision]:
    """One for each message. Anything doubtful refuses the lot, since these replies go to patients."""
    decisions = [decision for path in paths for decision in _read_file(path, options)]
    kept: dict[str, Decision] = {}
    by_id: dict[str, list[Decision]] = defaultdict(list)
    # A row with no key, or no patient id either, may be about any message that a fuller row names.
    for new in sorted(decisions, key=lambda decision: (not decision.key, not decision.patient_id)):
        key, namesakes = reply_key(new), by_id[new.id.lstrip("0")]
        known = [kept[key]] if key in kept else [] if new.key else [old for old in namesakes if _covers(old, new)]
        if not known:
            kept[key] = new
            namesakes.append(new)
        elif all((old.verdict, old.text.strip()) != (new.verdict, new.text.strip()) for old in known):
            raise ChartciteError(
                f"{known[0].where} and {new.where} hold different decisions on message {new.id!r}. "
                "Keep one, or load both files in the review page and choose."
            )
    return [decision for decision in decisions if kept.get(reply_key(decision)) is decision]


def _covers(fuller: Decision, row: Decision) -> bool:
    """A spreadsheet may have dropped the leading zeros of the row's ids."""
    if not fuller.key and row.patient_id:
        return False
    patient_id = fuller.patient_id or ""
    return row.id in (fuller.id, fuller.id.lstrip("0")) and row.patient_id in (None, patient_id, patient_id.lstrip("0"))


def _read_file(path: Path, options: ReadOptions) -> list[Decision]:
    read = by_extension(path, {".csv": _csv_rows, ".jsonl": json_files.read_objects}, "decisions")
    with limits.reading(path), path.open("rb") as file:
        # One `--encoding` serves all the files, but JSON and the CSV that the page saved are always UTF-8.
        if read is not _csv_rows or file.read(3) == codecs.BOM_UTF8:
            options = ReadOptions()
    rows = [  # With the whole path, since two reviewers' files may have one name.
        replace(row, where=str(path.parent / row.where), fields={plain(name): row.fields[name] for name in row.fields})
        for row in read(path, options)
    ]
    if not rows:
        raise ChartciteError(
            f"{path} holds no decisions under id, verdict and text. Give a file that the review page saved."
        )
    decisions = list(map(_decision, rows))
    _check_unharmed(decisions, [row.value("check") for row in rows])
    return decisions


def _decision(row: Row) -> Decision:
    id, patient_id, key = row.value("id"), row.value("patientid"), row.value("key")
    verdict, text = (row.value("verdict") or "").lower(), re.sub(r"\r\n?", "\n", row.text("text") or "")
    if row.problem == ReadOptions().wrong_encoding:
        problem = "not UTF-8 text, as JSON must be. Use the file as the review page saved it."
    elif row.problem:
        problem = row.problem
    elif id is None or verdict not in VERDICTS:
        problem = f"needs an id and a verdict ({', '.join(VERDICTS)}). Fill them in, or delete the row."
    elif verdict == "approved" and not text:
        problem = "approved, but has no text. Write the reply, or change the verdict."
    elif key and not key.startswith(_ids_key(id, patient_id)):
        problem = (
            f"the id or patient id changed after it was saved, {_SORTED} "
            "If an id only lost its leading zeros or became a number or a date, load the file there and save it again."
        )
    else:
        return Decision(
            row.where, id, patient_id, verdict, text, key, (row.value("patientreference"), row.value("patientsystem"))
        )
    raise ChartciteError(f"{row.where}: {problem}")


def _check_unharmed(decisions: Sequence[Decision], checks: Sequence[str | None]) -> None:
    """An edit on purpose passes. A cell that left one row and turned up in another does not, nor do lost symbols."""
    now = [_Checksums.of(decision) for decision in decisions]
    saved = [
        _Checksums(*f"{check}---".split("-")[:4]) if check else sums._replace(symbols=_NONE)
        for check, sums in zip(checks, now, strict=True)
    ]
    gone = {old for pair in zip(saved, now, strict=True) for old, new in zip(*pair, strict=True) if old != new}
    for decision, was, sums in zip(decisions, saved, now, strict=True):
        arrived = (set(sums) - set(was)) & gone
        if (
            (decision.key and sums.key != was.key)
            or (decision.text and sums.text in arrived)
            or (decision.verdict == "approved" and sums.verdict in arrived)
        ):
            raise ChartciteError(f"{decision.where}: a cell belongs to another row, {_SORTED}")
        if decision.text and sums.symbols != was.symbols and (was.symbols != _NONE or "\ufffd" in decision.text):
            raise ChartciteError(
                f"{decision.where}: an accent or a symbol in the text changed, as when a file is saved as Windows-1252 "
                "or read in the wrong encoding. Use the file as the page saved it, or mend the text and empty `check`."
            )


def _csv_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    def known(cells: Sequence[str]) -> int:
        return len(_REQUIRED & set(map(plain, cells)))

    with limits.reading(path):
        filled = (row for row in delimited.read_grid(path, options, known) if any(map(str.strip, row[1])))
        rows = dropwhile(lambda row: known(row[1]) < len(_REQUIRED), filled)
        _, header = next(rows, ("", []))
        width = sum(map(bool, header))
        if len(set(map(plain, filter(None, header)))) < width:
            raise limits.Unreadable("two columns have the same name. Keep one.")
        for where, cells in rows:
            if len(cells) < width or any(cells[len(header) :]):
                yield Row(where, problem="its cells do not match the header. Save the decisions again.")
            elif cells != header:  # Files that were pasted together repeat it.
                yield Row(where, dict(zip(header, map(unguarded, cells), strict=False)))


def reply_key(decision: Decision) -> str:
    return decision.key or _ids_key(decision.id, decision.patient_id)


def _ids_key(id: str, patient_id: str | None) -> str:
    return "k" + digest([id, patient_id])
