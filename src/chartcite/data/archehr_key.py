"""Reads and formats ArchEHR-QA keys: evidence labels and reference answers."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, cast, get_args

from chartcite.data.records import Record, Relevance
from chartcite.errors import ChartciteError

MAX_BYTES = 200_000_000
ID_RANGE = re.compile(r"([0-9]{1,4})\s*[-–]\s*([0-9]{1,4})")
CITATION_MARK = re.compile(r" ?\[[0-9][0-9,\s–-]*\]")


@dataclass(frozen=True, repr=False)
class AnswerSentence(Record):
    """A sentence of a reference answer, the same in plain words where given, and the note sentences it cites."""

    id: str
    text: str
    plain: str = ""
    citations: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class PlantedError(Record):
    """The answer sentence `answer_id` with one fact made wrong."""

    answer_id: str
    kind: str
    text: str


@dataclass(frozen=True, repr=False)
class KeyEntry(Record):
    """What a key holds on one case. Whatever it lacks is empty."""

    note_id: str = ""
    relevance: dict[str, Relevance] = field(default_factory=dict)
    answer: str = ""
    answer_sentences: tuple[AnswerSentence, ...] = ()
    planted_errors: tuple[PlantedError, ...] = ()


def read_bytes(path: str | Path) -> bytes:
    """The content of a file of at most MAX_BYTES."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ChartciteError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > MAX_BYTES:
        raise ChartciteError(f"{path} is over {MAX_BYTES // 10**6} MB. Split its cases over several files.")
    return content


def parse_case_records(content: bytes, path: str | Path) -> dict[str, dict[str, Any]]:
    """A JSON list of objects by their `case_id`: the shape of both keys and submissions."""
    try:
        records = json.loads(content)
    except json.JSONDecodeError as error:
        raise ChartciteError(f"{path} line {error.lineno} is not valid JSON ({error.msg}). Repair it.") from None
    except (ValueError, RecursionError):
        raise ChartciteError(f"{path} is not UTF-8 JSON of ordinary depth. Save it again as UTF-8.") from None
    if not isinstance(records, list) or not records:
        raise ChartciteError(f'{path} is not a list of cases. It must read [{{"case_id": ...}}, ...].')
    by_id: dict[str, dict[str, Any]] = {}
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not isinstance(record.get("case_id"), str | int):
            raise ChartciteError(f'{path}: entry {number} has no "case_id". Give each entry one.')
        case_id = str(record["case_id"]).strip()
        if case_id in by_id:
            raise ChartciteError(f"{path}: case {case_id!r} occurs twice. Keep one entry.")
        by_id[case_id] = record
    return by_id


def read_key(path: str | Path, *, labels: bool = True) -> dict[str, KeyEntry]:
    """Each case's entry, by case id. Without `labels`, only the ids and text of answer sentences are read."""
    entries = {}
    for case_id, record in parse_case_records(read_bytes(path), path).items():
        try:
            entries[case_id] = _entry(record) if labels else KeyEntry(answer_sentences=_unlabelled_sentences(record))
        except KeyError as error:
            raise ChartciteError(f"{path}, case {case_id}: an item has no {error}. Add it.") from None
        except (TypeError, AttributeError):
            raise ChartciteError(
                f"{path}, case {case_id}: a field has the wrong type. Use the key as released."
            ) from None
        except ValueError as error:
            raise ChartciteError(f"{path}, case {case_id}: {error}") from None
    return entries


def format_key(entries: dict[str, KeyEntry]) -> str:
    """The text of a key file, one case a line."""
    records = (
        {
            "case_id": case_id,
            "note_id": entry.note_id,
            "answers": [{"sentence_id": id_, "relevance": label} for id_, label in entry.relevance.items()],
            "clinician_answer_without_citations": entry.answer,
            "clinician_answer_sentences": [asdict(sentence) for sentence in entry.answer_sentences],
            "planted_errors": [asdict(error) for error in entry.planted_errors],
        }
        for case_id, entry in entries.items()
    )
    return "[\n" + ",\n".join(json.dumps(record) for record in records) + "\n]\n"


def _entry(record: dict[str, Any]) -> KeyEntry:
    relevance = {_id(item["sentence_id"]): _relevance(item["relevance"]) for item in record.get("answers") or ()}
    sentences = tuple(
        AnswerSentence(
            _id(item["id"]),
            item["text"].strip(),
            (item.get("plain") or "").strip(),
            _citations(item.get("citations"), relevance),
        )
        for item in record.get("clinician_answer_sentences") or ()
    )
    answer = (
        record.get("clinician_answer_without_citations")
        or CITATION_MARK.sub("", record.get("clinician_answer") or "")
        or " ".join(sentence.text for sentence in sentences)
    )
    errors = tuple(
        PlantedError(_id(item["answer_id"]), item["kind"], item["text"]) for item in record.get("planted_errors") or ()
    )
    note_id = record.get("note_id")
    return KeyEntry("" if note_id is None else _id(note_id), relevance, answer.strip(), sentences, errors)


def _unlabelled_sentences(record: dict[str, Any]) -> tuple[AnswerSentence, ...]:
    items = record.get("clinician_answer_sentences") or ()
    return tuple(AnswerSentence(_id(item["id"]), item["text"].strip()) for item in items)


def _id(value: object) -> str:
    if not isinstance(value, str | int):
        raise TypeError
    return str(value).strip()


def _relevance(label: str) -> Relevance:
    normal = re.sub(r"[ _]", "-", label.strip().lower())
    if normal not in get_args(Relevance):
        raise ValueError(f"a relevance is unknown. Use one of {', '.join(get_args(Relevance))}.")
    return cast(Relevance, normal)


def _citations(value: object, known: dict[str, Relevance]) -> tuple[str, ...]:
    """Ids from a list or a comma-separated string. "19-25" is a range, unless a sentence has that id."""
    items = value if isinstance(value, list) else [] if value is None else [value]
    ids: list[str] = []
    for part in (part.strip() for item in items for part in _id(item).split(",")):
        if part not in known and (span := ID_RANGE.fullmatch(part)) and int(span[1]) <= int(span[2]):
            ids.extend(str(number) for number in range(int(span[1]), int(span[2]) + 1))
        elif part:
            ids.append(part)
    return tuple(dict.fromkeys(ids))
