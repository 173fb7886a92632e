"""All the notes that a run was given, read in two passes so that only the wanted ones are ever held."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from chartcite.data.readers import ccda, documents, fhir, fhir_notes, folders, split_rows, tables
from chartcite.data.readers.columns import plain, words
from chartcite.data.readers.dates import DateColumn, written_date
from chartcite.data.readers.folders import NoteFile
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.patients import Directory, PatientKey, table_key
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError

Wanted = Callable[[NoteFile, PatientKey | None], bool]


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
        self.directory = Directory()
        self.named: dict[NoteFile, set[PatientKey]] = defaultdict(set)
        """The patients that each FHIR or C-CDA file has notes of."""
        self._fhir_types: dict[NoteFile, set[str]] = {}
        self._headers: dict[NoteFile, ccda.Header] = {}
        self._broken: dict[NoteFile, str] = {}
        self._replacers: dict[object, list[tuple[PatientKey | None, object]]] = defaultdict(list)
        for file in self.files:
            try:
                if file.extension == ".xml":
                    self._survey_ccda(file)
                elif file.extension in tables.EXTENSIONS and file.path.is_file():
                    self._survey_fhir(file)
            except ChartciteError as error:
                self._broken[file] = _own_problem(file, error)
        for key in sorted({key for keys in self.named.values() for key in keys}):
            self.directory.mention(key)

    def notes(self, wanted: Wanted) -> Iterator[Found]:
        """The second pass."""
        undated: dict[int, list[Found]] = defaultdict(list)
        for file in self.files:
            if file in self._fhir_types and file not in self._broken:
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
        yield from self._fhir_notes(wanted)

    def _survey_ccda(self, file: NoteFile) -> None:
        root = ccda.parse(folders.read_bytes(file.path))
        if root is None:
            return
        header = self._headers[file] = ccda.header(root)
        self.directory.add(header.patient)
        self.named[file].update([header.key] if header.key else [])
        for name in set(header.replaces) - {header.id}:
            self._replacers[name].append((header.key, None))
        if header.set_id and header.version > 1:
            self._replacers["set", header.set_id].append((header.key, header.version))

    def _survey_fhir(self, file: NoteFile) -> None:
        if not fhir.is_fhir(file.path, self._options):
            return
        types = self._fhir_types[file] = set()
        for resource in fhir.read_resources(file.path, self._options):
            if resource.problem and file.source >= 0:
                raise ChartciteError(f"{resource.where}: {resource.problem}")
            types.add(resource.type)
            for patient in resource.patients():
                self.directory.add(patient)
            if resource.type in fhir_notes.NOTE_TYPES and not fhir_notes.is_withdrawn(resource.data):
                if key := resource.patient_key():
                    self.named[file].add(key)
                for name in fhir_notes.replaced_names(resource) - {""}:
                    self._replacers[name].append((key, resource.where))

    def _replacing(self, name: object, key: PatientKey | None) -> list[object]:
        """A mark of each document of this patient that claims to replace `name`."""
        patient = key and self.directory.identity(key)
        return [
            mark
            for other, mark in self._replacers.get(name, ())
            if other is None or self.directory.identity(other) == patient
        ]

    def _ccda_is_replaced(self, header: ccda.Header) -> bool:
        versions = self._replacing(("set", header.set_id), header.key)
        later = any(isinstance(version, int) and version > header.version > 0 for version in versions)
        return later or bool(self._replacing(header.id, header.key))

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
            return row.changed(text=documents.cell_text(row.text("text") or "", self._options))
        except Unreadable as error:
            return row.changed(text=None, unread=str(error))

    def _document_row(self, file: NoteFile, header: ccda.Header | None) -> Row:
        try:
            if file in self._broken:
                raise Unreadable(self._broken[file])
            if file.extension in tables.GRID_EXTENSIONS and file.path.is_file():
                text, unread = self._tables.as_text(file.path), None
            else:
                text, unread = documents.read_document(folders.read_bytes(file.path), file.extension, self._options)
        except Unreadable as error:
            return Row(file.name, {"unread": str(error)})
        date = (header and header.date) or written_date(file.path.stem, text)
        return Row(file.name, {"text": text, "date": date, "type": header and header.title, "unread": unread})

    def _resources(self, types: Iterable[str]) -> Iterator[tuple[NoteFile, fhir.Resource]]:
        for file, held in self._fhir_types.items():
            if held.intersection(types) and file not in self._broken:
                resources = fhir.read_resources(file.path, self._options)
                yield from ((file, resource) for resource in resources if resource.type in types)

    def _fhir_notes(self, wanted: Wanted) -> Iterator[Found]:
        def found(file: NoteFile, resource: fhir.Resource, parts: dict[str, fhir.Resource]) -> Found:
            row = fhir_notes.note_row(resource, parts, self._options)
            return Found(file, resource.patient_key(), row, DateColumn().read(row.value("date")))

        waiting = []
        needed: set[str] = set()
        for file, resource in self._resources(fhir_notes.NOTE_TYPES):
            key = resource.patient_key()
            if not wanted(file, key) or fhir_notes.is_withdrawn(resource.data):
                continue
            if any(by != resource.where for name in fhir_notes.names(resource) for by in self._replacing(name, key)):
                continue
            links = fhir_notes.needed_parts(resource)
            if links or resource.type == "DiagnosticReport":  # A report may repeat a document, so it comes later.
                waiting.append((file, resource))
                needed |= links
            else:
                yield found(file, resource, {})
        # Bundles number their parts independently, so a file's own part comes first, and a clash gives none.
        parts: dict[str, dict[NoteFile, fhir.Resource]] = defaultdict(dict)
        for file, part in self._resources(fhir_notes.PART_TYPES) if needed else ():
            for name in part.names & needed:
                parts[name][file] = part
        for file, resource in sorted(waiting, key=lambda item: item[1].type == "DiagnosticReport"):
            own = {
                name: parts[name].get(file) or next(iter(parts[name].values()))
                for name in fhir_notes.needed_parts(resource)
                if file in parts[name] or len(parts[name]) == 1
            }
            yield found(file, resource, own)


def _key(row: Row) -> PatientKey | None:
    patient_id = row.value("patient_id")
    return table_key(patient_id) if patient_id else None


def _own_problem(file: NoteFile, error: ChartciteError) -> str:
    """A broken file in a patient's folder is that patient's problem. Any other could be anybody's, and is refused."""
    if not file.in_subfolder or file.extension == ".ndjson":
        raise ChartciteError(f"{file.path} {error}" if isinstance(error, Unreadable) else str(error)) from None
    return str(error) if isinstance(error, Unreadable) else f"was not read. {error}"
