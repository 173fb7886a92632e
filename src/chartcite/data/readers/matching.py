"""Deciding which of the patients who wrote a note belongs to. In doubt it belongs to nobody."""

from collections import defaultdict
from collections.abc import Iterable

from chartcite.data.readers.export import Export
from chartcite.data.readers.folders import NoteFile
from chartcite.data.readers.patients import Patient, PatientKey

_MOST_SHARERS = 100


class Matcher:
    def __init__(self, export: Export, wanted: Iterable[PatientKey]) -> None:
        self._directory = export.directory
        self._wanted = set(wanted)
        self._by_patient: dict[Patient, list[PatientKey]] = defaultdict(list)
        for key in sorted(self._wanted):
            self._directory.mention(key)
        for key in sorted(self._wanted):
            if patient := self.patient(key):
                self._by_patient[patient].append(key)
        self._adopted = self._folders_with_one_stranger(export)

    def patient(self, key: PatientKey) -> Patient | None:
        holders = self._directory.holders(key)
        return holders[0] if len(holders) == 1 else None

    def is_ambiguous(self, key: PatientKey) -> bool:
        return len(self._directory.holders(key)) > 1

    def owners(self, file: NoteFile, key: PatientKey | None) -> list[PatientKey]:
        """The wanted ids of the patient that the note names or, failing that, that its folder names."""
        if key is None or self.by_folder(file):
            return self._same_as(PatientKey(file.folder)) if file.folder else []
        return self._same_as(key)

    def bystanders(self, file: NoteFile, key: PatientKey) -> list[PatientKey]:
        """Who must hear if they do not get a note: its folder's patient, and all who share its id."""
        sharers = self._directory.holders(key)[:_MOST_SHARERS] if self.is_ambiguous(key) else []
        return [*self.owners(file, None), *(own for patient in sharers for own in self._by_patient.get(patient, ()))]

    def by_folder(self, file: NoteFile) -> bool:
        """True for a FHIR or C-CDA file that is matched by its folder, since its own ids mean nothing here."""
        return file in self._adopted

    def _same_as(self, key: PatientKey) -> list[PatientKey]:
        if self.is_ambiguous(key):
            return []
        patient = self.patient(key)
        if patient and (key.system or key.value not in patient.civil_ids):
            return self._by_patient.get(patient, [])
        return [key] if key in self._wanted else []

    def _folders_with_one_stranger(self, export: Export) -> set[NoteFile]:
        folders: dict[str, list[NoteFile]] = defaultdict(list)
        for file in export.files:
            if file.folder:
                folders[file.folder].append(file)
        taken = {key.value for key in self._wanted} | folders.keys()
        adopted: set[NoteFile] = set()
        for name, files in folders.items():
            described = [file for file in files if export.named.get(file)]
            keys = {key for file in described for key in export.named[file]}
            holders = {patient for key in keys for patient in self._directory.holders(key)}
            ids = {key.value for patient in holders for key in patient.keys}
            if len(holders) == 1 and not ids & taken and not self._directory.holders(PatientKey(name)):
                adopted.update(described)
        return adopted
