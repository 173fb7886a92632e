"""Reading notes, and keeping each patient's apart."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from chartcite.data.readers import limits, restrictions
from chartcite.data.readers.dates import date_unread
from chartcite.data.readers.export import Export, Found
from chartcite.data.readers.fhir_export import Report
from chartcite.data.readers.folders import NoteFile
from chartcite.data.readers.matching import Matcher
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.patients import Patient, PatientKey
from chartcite.data.readers.tables import Tables
from chartcite.data.records import Note, Record
from chartcite.errors import ChartciteError

_AMBIGUOUS = "This patient id belongs to several patients in the notes. Use an id that only one of them has."
_PAGES_MISSING = "pages_missing: {} is one page of a search, and others were not given. Export every page."


@dataclass(repr=False)
class Chart(Record):
    """One patient's notes by id, and what the reviewer must know about the reading of them."""

    notes: dict[str, Note] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    patient: Patient | None = None
    error: str | None = None
    """Why no message may be answered from it."""
    _texts: dict[str, str] = field(default_factory=dict)
    _has_unread_date: bool = False

    @cached_property
    def all_notes(self) -> tuple[Note, ...]:
        """One tuple for all of the patient's messages, once reading is over."""
        return tuple(self.notes.values())

    def add(self, found: Found, patient_id: str | None) -> None:
        row, text, unread = found.row, found.row.text("text"), found.row.text("unread")
        self.flags += row.flags
        if text and len(text) > limits.NOTE_CHARACTERS:
            text, unread = None, f"is over the limit of {limits.NOTE_CHARACTERS:,} characters. Split the note."
        if unread or (text is None and not row.fields.get("may_be_empty")):
            self.flags.append(f"note_unread: {row.where} {unread or 'is an empty note. Add its text.'}")
        if text is None:
            return
        reasons = [*row.fields.get("reasons", ()), restrictions.of_type(row.value("type") or "")]
        restriction = ", ".join(dict.fromkeys(filter(None, reasons))) or None
        if row.fields.get("may_be_copy") and text in self._texts:
            self._restrict(self._texts[text], restriction)
            return
        if row.value("date") and not found.date and not self._has_unread_date:
            self._has_unread_date = True
            self.flags.append(date_unread(row.where))
        note_id = row.value("note_id") or row.where
        if (known := self.notes.get(note_id)) and (known.text, known.date) == (text, found.date):
            self._restrict(note_id, restriction)
            return
        if known:  # Both are kept, and a citation must say which it means.
            note_id = f"{note_id} ({len(self.notes) + 1})"
            self.flags.append(f"duplicate_note_id: {row.where} repeats the id of a different note. Both were read.")
        self.notes[note_id] = Note(note_id, text, patient_id, found.date, row.value("type"), restriction=restriction)
        self._texts[text] = note_id

    def _restrict(self, note_id: str, restriction: str | None) -> None:
        """A label on either copy of a note holds for the one that is kept."""
        self.notes[note_id] = replace(self.notes[note_id], restriction=self.notes[note_id].restriction or restriction)


def read_charts(export: Export, patients: Iterable[PatientKey]) -> dict[PatientKey, Chart]:
    """A chart for each of these ids. Other patients' notes are not kept."""
    charts = {key: Chart() for key in patients}
    matcher = Matcher(export, charts)
    for key, chart in charts.items():
        chart.patient = matcher.patient(key)
        chart.error = _AMBIGUOUS if matcher.is_ambiguous(key) else None

    def wanted(file: NoteFile, key: PatientKey | None) -> bool:
        owners = matcher.owners(file, key)
        for other in matcher.bystanders(file, key) if key else ():
            if other not in owners:
                left_out[other].add(file.name)
        return bool(owners)

    left_out: dict[PatientKey, set[str]] = defaultdict(set)
    table_ids: dict[tuple[PatientKey, int], str] = {}
    for found in export.notes(wanted):
        named = found.key or PatientKey(found.file.folder or "")
        for owner in matcher.owners(found.file, found.key):
            chart = charts[owner]
            chart.add(found, owner.value)
            if matcher.by_folder(found.file):
                chart.flags.append(f"matched_by_folder: {found.file.name} names its patient by another id. Check it.")
            # Within one table or folder, two ids are two patients, whatever a Patient resource lists.
            if not named.system and table_ids.setdefault((owner, found.file.source), named.value) != named.value:
                chart.error = _AMBIGUOUS
    for owner, names in left_out.items():
        charts[owner].flags += [
            f"note_unread: {name} has a note under another patient's id, or one that several share. Check whose it is."
            for name in sorted(names)
        ]
    for file, is_one_patients in export.fhir.pages.with_gaps().items():
        keys = [None, *export.named[file]]
        owners = {owner for key in keys for owner in matcher.owners(file, key)}
        for owner in owners if file.in_subfolder or (is_one_patients and export.named[file]) else charts:
            charts[owner].flags.append(_PAGES_MISSING.format(file.name))
    return charts


def read_chart(paths: Iterable[Path], options: ReadOptions | None = None, report: Report | None = None) -> Chart:
    """The notes of these files and folders, which must all be one patient's."""
    tables = Tables(options or ReadOptions())
    export = Export(paths, tables)
    chart = Chart()
    patients: set[object] = set()
    subfolders: set[str | None] = set()
    for found in export.notes(lambda *_: True):
        if found.key:
            patients.update(export.directory.holders(found.key) or [found.key])
        if found.file.in_subfolder:
            subfolders.add(found.file.folder)
        if len(patients) > 1 or len(subfolders) > 1:
            raise ChartciteError(
                f"{found.row.where}: a second patient's note. Give one patient's files, or use `chartcite answer`."
            )
        chart.add(found, found.key.value if found.key else None)
    tables.columns.check_all_used()
    chart.flags += [_PAGES_MISSING.format(file.name) for file in export.fhir.pages.with_gaps()]
    export.fhir.report_skipped(report)
    if not chart.notes:
        raise ChartciteError(chart.flags[0].partition(": ")[2] if chart.flags else "The files hold no note. Add one.")
    return chart
