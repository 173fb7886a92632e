"""Reading notes, and keeping each patient's apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from chartcite.data import jsonl
from chartcite.data.records import Note, Record
from chartcite.data.rows import Row, by_extension
from chartcite.errors import ChartciteError

MAX_TEXT_FILE_BYTES = 20_000_000


def _read_text_file(path: Path) -> Iterator[Row]:
    if path.stat().st_size > MAX_TEXT_FILE_BYTES:
        raise ChartciteError(f"{path} is over {MAX_TEXT_FILE_BYTES // 10**6} MB. Give each note its own file.")
    try:
        row = Row(str(path), {"note_id": path.name, "text": path.read_bytes().decode("utf-8-sig")})
    except UnicodeError:
        row = Row(str(path), problem="not UTF-8 text. Save the file as UTF-8.")
    yield row


NOTE_READERS: dict[str, Callable[[Path], Iterable[Row]]] = {
    ".jsonl": jsonl.read_rows,
    ".txt": _read_text_file,
    ".md": _read_text_file,
}


@dataclass(repr=False)
class Chart(Record):
    """One patient's notes by id, and what the reviewer must know about the reading of them."""

    notes: dict[str, Note] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)

    def add(self, row: Row) -> None:
        text = row.text("text")
        if text is None:
            self.flags.append(f"note_unread: {row.where} is an empty note. Add its text.")
            return
        date, flags = row.date()
        self.flags += flags
        note_id = row.text("note_id") or row.where
        if (known := self.notes.get(note_id)) and (known.text, known.date) == (text, date):
            return
        if known:  # Both are kept, and a citation must say which it means.
            note_id = f"{note_id} ({row.where})"
            self.flags.append(f"duplicate_note_id: {row.where} repeats the id of a different note. Both were read.")
        self.notes[note_id] = Note(note_id, text, row.text("patient_id"), date, row.text("type"))


def read_charts(paths: Iterable[Path]) -> dict[str, Chart]:
    """The notes of these files by patient id."""
    charts: dict[str, Chart] = defaultdict(Chart)
    for row in _rows(paths):
        patient_id = row.text("patient_id")
        if patient_id is None:
            raise ChartciteError(f"{row.where}: no patient id, so the note belongs to nobody. Add `patient_id`.")
        charts[patient_id].add(row)
    return dict(charts)


def read_chart(paths: Iterable[Path]) -> Chart:
    """The notes of these files, which must all be one patient's."""
    chart, patients = Chart(), set()
    for row in _rows(paths):
        patients.add(row.text("patient_id"))
        if len(patients - {None}) > 1:
            raise ChartciteError(
                f"{row.where}: a second patient's note. Give one patient's, or use `chartcite answer`."
            )
        chart.add(row)
    if not chart.notes:
        raise ChartciteError(chart.flags[0].partition(": ")[2] if chart.flags else "The files hold no note. Add one.")
    return chart


def _rows(paths: Iterable[Path]) -> Iterator[Row]:
    for path in paths:
        for row in by_extension(path, NOTE_READERS, "notes")(path):
            if row.problem:  # It could be anybody's, so no answer could be trusted to have seen the whole chart.
                raise ChartciteError(f"{row.where}: {row.problem}")
            yield row
