"""All the notes that a run was given, read in two passes so that only the wanted ones are ever held."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from chartcite.data.readers import ccda, documents, folders, restrictions, split_rows, tables
from chartcite.data.readers.columns import plain, words
from chartcite.data.readers.dates import DateColumn, written_date
from chartcite.data.readers.fhir_export import FhirExport, Wanted
from chartcite.data.readers.folders import NoteFile
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.patients import Claims, Directory, PatientKey, table_key
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError


class Found(NamedTuple):
    """A note, or in the row's field `unread` the reason why it could not be read."""

    file: NoteFile
    key: PatientKey | None
    """The patient that the note itself names."""
    row: Row
    date: datetime.date | None


class Export:
    """Building it is the first pass, which learns who is who and which documents were replaced."""

    def __init__(self, paths: Iterable[Path], reader: tables.Tables, inbox: Path | None = None) -> None:
        self._tables, self._options = reader, reader.options
        self.files = list(folders.note_files(paths))
        if inbox and all(file.path != inbox for file in self.files):
            self.files.append(NoteFile(inbox, inbox.name, -1))
        self.named: dict[NoteFile, set[PatientKey]] = defaultdict(set)
        """The patients that each FHIR or C-CDA file has notes of."""
        self.fhir = FhirExport(self._options, self.named, inbox)
        self._headers: dict[NoteFile, ccda.Header] = {}
        self._broken: dict[NoteFile, str] = {}
        self._replaced = Claims()
        for file in self.files:
            try:
                if file.extension == ".xml":
                    self._survey_ccda(file)
                elif file.extension in tables.EXTENSIONS and file.path.is_file():
                    self.fhir.survey(file)
            except ChartciteError as error:
                self._broken[file] = _own_problem(file, error)
        patients = [*self.fhir.patients, *(header.patient for header in self._headers.values())]
        self.directory = Directory(patients, self.fhir.writers.union(*self.named.values()))

    def notes(self, wanted: Wanted) -> Iterator[Found]:
        """The second pass."""
        undated: dict[int, list[Found]] = defaultdict(list)
        for file in self.files:
            if file in self.fhir.files:
                continue
            if file.extension in tables.EXTENSIONS and file.path.is_file() and file not in self._broken:
                try:
                    if not ((file.in_subfolder or wanted(file, None)) and self._tables.is_one_note(file.path)):
                        yield from self._table_notes(file, wanted)
                        continue
                except ChartciteError as error:
                    self._broken[file] = _own_problem(file, error)
            header = self._headers.get(file)
            key = header.key if header else None
            if wanted(file, key) and not (header and self._ccda_is_replaced(header)):
                undated[file.source].append(Found(file, key, self._document_row(file, header), None))
        for notes in undated.values():
            dates = DateColumn(self._options.date_order)
            for note in notes:
                dates.see(note.row.value("date"))
            yield from (note._replace(date=dates.read(note.row.value("date"))) for note in notes)
        for file, key, row in self.fhir.notes(wanted, self.directory):
            yield Found(file, key, row, DateColumn().read(row.value("date")))

    def _survey_ccda(self, file: NoteFile) -> None:
        root = ccda.parse(folders.read_bytes(file.path))
        if root is None:
            return
        header = self._headers[file] = ccda.header(root)
        self.named[file].update([header.key] if header.key else [])
        for name in set(header.replaces) - {header.id}:
            self._replaced.add(name, header.key, None)
        if header.set_id and header.version > 1:
            self._replaced.add(("set", header.set_id), header.key, header.version)

    def _ccda_is_replaced(self, header: ccda.Header) -> bool:
        versions = self._replaced.on(("set", header.set_id), header.key, self.directory)
        later = any(version > header.version > 0 for version in versions)
        return later or bool(self._replaced.on(header.id, header.key, self.directory))

    def _table_notes(self, file: NoteFile, wanted: Wanted) -> list[Found]:
        dates = DateColumn(self._options.date_order)
        folder_is_wanted = wanted(file, None)

        def kept() -> Iterator[Row]:
            for row in split_rows.with_patients(self._tables.rows(file.path, "notes"), "notes"):
                if row.problem:  # It could be anybody's, so no answer could be trusted to have seen the whole chart.
                    raise ChartciteError(f"{row.where}: {row.problem}")
                by_folder = folder_is_wanted or (file.in_subfolder and "patient_id" not in row.fields)
                if not _key(row) and not by_folder:
                    raise ChartciteError(f"{row.where}: no patient id. Name its column with --column patient_id=NAME.")
                dates.see(row.value("date"))
                if wanted(file, _key(row)):
                    yield row

        return [
            Found(file, _key(row), self._with_cell_text(row), dates.read(row.value("date")))
            for row in split_rows.joined(kept(), "notes")
            if plain(row.value("status") or "") not in words("withdrawn")
        ]

    def _with_cell_text(self, row: Row) -> Row:
        try:
            text, unread, restriction = documents.cell_text(row.text("text") or "", self._options)
        except Unreadable as error:
            return row.changed(text=None, unread=str(error))
        return row.changed(text=text, unread=unread, reasons=[restriction, *restrictions.of_row(row)])

    def _document_row(self, file: NoteFile, header: ccda.Header | None) -> Row:
        try:
            if file in self._broken:
                raise Unreadable(self._broken[file])
            if file.extension in tables.GRID_EXTENSIONS and file.path.is_file():
                document = documents.Document(self._tables.as_text(file.path))
            else:
                document = documents.read_document(folders.read_bytes(file.path), file.extension, self._options)
        except Unreadable as error:
            return Row(file.name, {"unread": str(error)})
        date = (header and header.date) or written_date(file.path.stem, document.text)
        fields = {"text": document.text, "date": date, "type": header and header.title, "unread": document.unread}
        return Row(file.name, {**fields, "reasons": [document.restriction, restrictions.of_type(file.name)]})


def _key(row: Row) -> PatientKey | None:
    patient_id = row.value("patient_id")
    return table_key(patient_id) if patient_id else None


def _own_problem(file: NoteFile, error: ChartciteError) -> str:
    """A broken file in a patient's folder is that patient's problem. Any other could be anybody's, and is refused."""
    if not file.in_subfolder or file.extension == ".ndjson":
        raise ChartciteError(f"{file.path} {error}" if isinstance(error, Unreadable) else str(error)) from None
    return str(error) if isinstance(error, Unreadable) else f"was not read. {error}"
