"""Results as rows of text, for the spreadsheet formats."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from chartcite.data.results import Answered, EvidenceResult, Outcome, Results, left_out, sentence_line

COLUMNS = (
    *("id", "patient_id", "patient_name", "birth_date", "date", "urgent", "status", "flags", "message", "answer"),
    *("sentences", "evidence", "left_out", "nearest", "notes_read", "error", "pipeline", "batch", "topic"),
)
CELL_LIMIT = 32_767
"""What an Excel cell holds, in UTF-16 units."""
_PART = CELL_LIMIT // 2 - 1
"""Fits even if each character takes two units or gains a guard."""


def header_and_rows(results: Results) -> tuple[list[str], Iterator[list[str]]]:
    """Urgent messages come first. Text too long for a cell goes on in the next columns: `message_2` and so on."""
    widths = [1] * len(COLUMNS)
    for item in results:
        widths = [max(width, len(parts)) for width, parts in zip(widths, _cells(item), strict=True)]
    header = [
        f"{name}_{part + 1}" if part else name
        for name, width in zip(COLUMNS, widths, strict=True)
        for part in range(width)
    ]
    rows = (
        [
            cell
            for parts, width in zip(_cells(item), widths, strict=True)
            for cell in parts + [""] * (width - len(parts))
        ]
        for item in results.urgent_first()
    )
    return header, rows


def outcomes_in(rows: Iterable[Sequence[Any]]) -> Iterator[Outcome]:
    filled = filter(any, rows)
    header = next(filled, ())
    for row in filled:
        cells = dict(zip(header, row, strict=False))
        yield Outcome(cells["batch"], cells["status"], cells["urgent"] == "yes", cells["error"])


def _cells(item: Answered) -> list[list[str]]:
    message, result = item.case.message, item.result
    values = {
        "id": result["id"],
        "patient_id": result["patient_id"],
        "patient_name": message.patient_name,
        "birth_date": message.birth_date,
        "date": message.date,
        "urgent": "yes" if result["urgent"] else "no",
        "status": result["status"],
        "flags": "\n".join(result["flags"]),
        "message": message.message,
        "answer": result["answer"],
        "sentences": "\n".join(map(sentence_line, result["sentences"])),
        "evidence": _quoted(result["evidence"]),
        "left_out": _quoted(left_out(result)),
        "nearest": _quoted(result["nearest"]),
        "notes_read": str(len(result["notes_read"])),
        "error": result["error"],
        "pipeline": "{name} {version} {digest}".format_map(result["pipeline"]),
        "batch": result["batch"],
        "topic": result.get("topic"),
    }
    return [_parts(str(values[name] or "").encode(errors="replace").decode()) for name in COLUMNS]


def _quoted(evidence: list[EvidenceResult]) -> str:
    return "\n".join(
        f"[{item['id']}] {item['text']} ({', '.join(filter(None, [item['note_id'], item['date']]))})"
        for item in evidence
    )


def _parts(text: str) -> list[str]:
    return [text[start : start + _PART] for start in range(0, len(text), _PART)]
