"""Reading an inbox into cases: each message with its own patient's notes and no others."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from chartcite.data import archehr, jsonl
from chartcite.data.notes import Chart, read_charts
from chartcite.data.records import Audience, Case, Message, Note
from chartcite.data.rows import Row, by_extension
from chartcite.errors import ChartciteError

INBOX_READERS: dict[str, Callable[[Path], list[Case]]] = {
    ".jsonl": lambda path: cases_from_rows(jsonl.read_rows(path)),
    ".xml": archehr.read_cases,
}


def read_inbox(inbox: str | Path, notes: Iterable[str | Path] = (), audience: Audience = "patient") -> list[Case]:
    """A case for every message, in order. One that cannot be answered already has the status `error`."""
    path = Path(inbox)
    cases = by_extension(path, INBOX_READERS, "messages")(path)
    if not cases:
        raise ChartciteError(f"{path} holds no messages. Check the export.")
    charts = read_charts(map(Path, [notes] if isinstance(notes, str | Path) else notes))
    uses = Counter(case.message.id for case in cases)
    cases = [case.flagged("duplicate_id") if uses[case.message.id] > 1 else case for case in cases]
    return [with_notes(replace(case, audience=audience), charts) for case in cases]


def cases_from_rows(rows: Iterable[Row]) -> list[Case]:
    """Refuses a file in which no row is a message; otherwise a bad row is an error on that message alone."""
    cases = [_case(row) for row in rows]
    if cases and not any(case.message.message for case in cases):
        raise ChartciteError(cases[0].error)
    return cases


def with_notes(case: Case, charts: Mapping[str, Chart]) -> Case:
    """Give a case its message's own note or else its patient's, or end it in an error that says what is missing."""
    message = case.message
    if case.status == "error" or any(note.text.strip() for note in case.notes):
        return case
    if message.note and message.note.strip():
        return replace(case, notes=(Note(message.id, message.note, message.patient_id),))
    if message.patient_id is None:
        return case.failed("The note is empty or missing, and there is no patient id. Give `note` or `patient_id`.")
    if message.patient_id not in charts:
        return case.failed("No note has this message's patient id. Check the id, and name the notes with --notes.")
    chart = charts[message.patient_id]
    case = replace(case, notes=tuple(chart.notes.values())).flagged(*chart.flags)
    return case if case.notes else case.failed("This patient's notes are all empty. Export them again with their text.")


def _case(row: Row) -> Case:
    date, flags = row.date()
    message = Message(
        id=row.text("id") or row.where,
        message=row.text("message") or "",
        note=row.text("note"),
        patient_id=row.text("patient_id"),
        clinician_question=row.text("clinician_question"),
        date=date,
    )
    case = Case(message, flags=flags)
    if row.problem:
        return case.failed(f"{row.where}: {row.problem}")
    for name in ("message", "id"):
        if row.text(name) is None:
            return case.failed(f"{row.where}: `{name}` is missing, empty or not text. Add it.")
    return case
