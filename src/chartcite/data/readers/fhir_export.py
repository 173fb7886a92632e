"""The FHIR files of an export, whose resources refer to each other across files. Ids hold within one server."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from chartcite.data.readers import fhir, fhir_notes
from chartcite.data.readers.fhir import Link, Resource
from chartcite.data.readers.fhir_pages import Pages
from chartcite.data.readers.folders import NoteFile
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.patients import Claims, Directory, Patient, PatientKey
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError

Wanted = Callable[[NoteFile, PatientKey | None], bool]
Report = Callable[[str], object]
_Parts = dict[str, list[tuple[NoteFile, Resource]]]
_READ = {"", "Bundle", "Patient", *fhir_notes.NOTE_TYPES, *fhir_notes.PART_TYPES}
_ORDER = {"DiagnosticReport": 1, "Observation": 2}  # A report may repeat a document, and a result a report.


class FhirExport:
    def __init__(self, options: ReadOptions, named: dict[NoteFile, set[PatientKey]], inbox: Path | None) -> None:
        self._options, self._named, self._inbox = options, named, inbox
        self.files: dict[NoteFile, Counter[str]] = {}
        self.patients: list[Patient] = []
        self.writers: set[PatientKey] = set()
        self.pages = Pages()
        self._replaced, self._withdrawn, self._restricted = Claims(), Claims(), Claims()
        self._servers: dict[str, set[str]] = defaultdict(set)
        self._linkers: dict[str, set[tuple[NoteFile, PatientKey | None]]] = defaultdict(set)

    def survey(self, file: NoteFile) -> None:
        """The first pass."""
        if not fhir.is_fhir(file.path, self._options):
            return
        types: Counter[str] = Counter()
        for resource in fhir.read_resources(file.path, self._options):
            if resource.problem and file.source >= 0:
                raise ChartciteError(f"{resource.where}: {resource.problem}")
            types[resource.type] += 1
            self.patients += resource.patients()
            if resource.type == "Bundle":
                self.pages.see(file, resource)
            elif resource.type == "Communication":
                self.writers.update(
                    filter(None, [resource.subject or resource.patient_key(resource.data.get("sender"))])
                )
            elif resource.type in fhir_notes.NOTE_TYPES:
                self._survey_note(file, resource)
            if resource.server and resource.type in fhir_notes.PART_TYPES:
                for name in resource.names:
                    self._servers[name].add(resource.server)
        self.files[file] = types

    def report_skipped(self, report: Report | None) -> None:
        skipped: Counter[str] = Counter()
        for file, types in self.files.items():
            read = _READ | {"Communication"} if file.path == self._inbox else _READ
            skipped.update({name: count for name, count in types.items() if name not in read})
        counts = [f"{count:,} {name}" for name, count in skipped.most_common() if name.isalpha() and len(name) < 40]
        if report and counts:
            report(f"FHIR resources not read: {', '.join(counts)}.")

    def notes(self, wanted: Wanted, directory: Directory) -> Iterator[tuple[NoteFile, PatientKey | None, Row]]:
        """The second pass."""
        parts: _Parts = defaultdict(list)
        given: set[tuple[object, ...]] = set()
        for file, resource in self._in_order(wanted, directory, parts):
            patient = resource.subject and directory.identity(resource.subject)
            if resource.type == "Observation" and (patient, resource.where, *sorted(resource.names)) in given:
                continue
            row = fhir_notes.note_row(resource, partial(self._part, parts, directory, file, resource), self._options)
            given.update((patient, *result) for result in row.fields.get("results", ()))
            encounters = resource.links("encounter.reference") + resource.links("context.encounter.reference")
            names = [*resource.names, *(link.name for link in encounters)]
            inherited = [reason for name in names for reason in self._restricted.on(name, resource.subject, directory)]
            yield file, resource.subject, row.changed(reasons=[*row.fields["reasons"], *inherited])

    def _in_order(self, wanted: Wanted, directory: Directory, parts: _Parts) -> Iterator[tuple[NoteFile, Resource]]:
        """Those that stand alone at once, and the others when `parts` has been filled."""
        waiting = []
        for file, resource in self._resources(fhir_notes.NOTE_TYPES):
            if wanted(file, resource.subject) and self._stands(resource, directory):
                if resource.type in _ORDER or fhir_notes.needed_parts(resource):
                    waiting.append((file, resource))
                else:
                    yield file, resource
        needed = {link.name for _, resource in waiting for link in fhir_notes.needed_parts(resource)}
        for file, part in self._resources(fhir_notes.PART_TYPES) if needed else ():
            for name in part.names & needed:
                parts[name].append((file, part))
        yield from sorted(waiting, key=lambda item: _ORDER.get(item[1].type, 0))

    def _survey_note(self, file: NoteFile, resource: Resource) -> None:
        """A report's labels and withdrawal hold for its results, and a visit's labels for its notes."""
        key, results = resource.subject, [link.name for link in resource.links("result.reference")]
        for name, server in fhir_notes.needed_parts(resource):
            if server:
                self._servers[name].add(server)
            if resource.type == "DocumentReference" or name.startswith("Binary/"):
                self._linkers[name].add((file, key))
        if fhir_notes.is_withdrawn(resource):
            for name in results:
                self._withdrawn.add(name, key, True)
            return
        self._named[file].update([key] if key else [])
        for name, server in fhir_notes.replaced(resource):
            self._replaced.add(name, key, (server, resource.where))
        for name in resource.names if resource.type == "Encounter" else results:
            for reason in filter(None, fhir_notes.restriction(resource)):
                self._restricted.add(name, key, reason)

    def _stands(self, resource: Resource, directory: Directory) -> bool:
        names, key = fhir_notes.names(resource), resource.subject
        if fhir_notes.is_withdrawn(resource) or any(self._withdrawn.on(name, key, directory) for name in names):
            return False
        return not any(
            where != resource.where and len({server, resource.server} - {""}) < 2
            for name in names
            for server, where in self._replaced.on(name, key, directory)
        )

    def _part(
        self, parts: _Parts, directory: Directory, file: NoteFile, resource: Resource, reference: str
    ) -> Resource | None:
        """Bundles number their parts independently, so a file's own part comes first. Any doubt gives none."""

        def is_stranger(key: PatientKey | None) -> bool:
            return bool(key and resource.subject and directory.identity(key) != directory.identity(resource.subject))

        name, server = Link.parse(reference, resource.server)
        one_server = len(self._servers.get(name, ())) < 2
        found = [(at, part) for at, part in parts.get(name, ()) if part.server == server or one_server]
        own = [part for at, part in found if at == file]
        if inner := resource.contained(reference):
            own = [Resource(resource.where, inner)]
        disputed = not server and any(at != file and is_stranger(key) for at, key in self._linkers.get(name, ()))
        choices = own or ([] if disputed else [part for _, part in found])
        if not choices or any(part.data != choices[0].data for part in choices):
            return None
        contexts = [link for link in choices[0].links("securityContext.reference") if link.name.startswith("Patient/")]
        owner = choices[0].patient_key(choices[0].data["securityContext"]) if contexts else choices[0].subject
        return None if is_stranger(owner) else choices[0]

    def _resources(self, types: Collection[str]) -> Iterator[tuple[NoteFile, Resource]]:
        for file, held in self.files.items():
            if held.keys() & types:
                resources = fhir.read_resources(file.path, self._options)
                yield from ((file, resource) for resource in resources if resource.type in types)
