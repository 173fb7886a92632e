"""Who is who: the ids under which FHIR and C-CDA know each patient."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chartcite.data.records import Record

RESOURCE_ID = "Patient"
"""The system of a FHIR Patient's own id."""
UNNAMED = "unnamed"
"""The system of an identifier that gives none."""
_COMPARED = 20  # An id that more patients share is a placeholder, and says nothing.


class PatientKey(NamedTuple):
    """An id, and the system that issued it. Ids from tables and folder names have none."""

    value: str
    system: str = ""
    server: str = ""
    """The base address of the FHIR server on which a Patient's own id holds, if it is known."""


def table_key(patient_id: str) -> PatientKey:
    reference = re.fullmatch(r"(https?://\S+/)?Patient/([\w.-]+)", patient_id)
    return PatientKey(reference[2], RESOURCE_ID, reference[1] or "") if reference else PatientKey(patient_id)


@dataclass(eq=False, repr=False)
class Patient(Record):
    keys: set[PatientKey]
    name: str | None = None
    birth_date: datetime.date | None = None
    resource: PatientKey | None = None
    """Its own id as a FHIR Patient."""
    civil_ids: set[str] = field(default_factory=set)
    """Licence numbers and the like, which a table's patient id could equal by chance."""
    links: list[tuple[PatientKey, str]] = field(default_factory=list)
    """Other records of this person, each with its `Patient.link.type`."""

    def is_also(self, other: "Patient") -> bool:
        """Whether two records that share an id's value describe one person."""
        if self.birth_date and other.birth_date and self.birth_date != other.birth_date:
            return False
        if self.name and other.name:
            mine, theirs = self.name.casefold().split(), other.name.casefold().split()
            if (mine[:1], mine[-1:]) == (theirs[:1], theirs[-1:]) and self.birth_date and other.birth_date:
                return True
            if not set(mine) & set(theirs):
                return False
        shared = self.keys & other.keys
        systems = {key[1:] for key in self.keys} & {key[1:] for key in other.keys}
        return bool(shared) and systems == {key[1:] for key in shared}


class Directory:
    """The patients that the files describe or refer to."""

    def __init__(self, patients: Sequence[Patient], mentioned: Iterable[PatientKey]) -> None:
        self._holders: dict[PatientKey, list[Patient]] = {}
        self._servers: dict[str, set[str]] = defaultdict(set)
        links = [(patient, *link) for patient in patients for link in patient.links]
        mentioned = sorted({*mentioned, *(other for _, other, _ in links)})
        for key in [*mentioned, *(key for patient in patients for key in patient.keys)]:
            if key.server:
                self._servers[key.value].add(key.server)
        self._has_one_server = len(set().union(*self._servers.values())) < 2
        for patient in patients:
            self._add(patient)
        for key in mentioned:
            self.mention(key)
        for patient, other, kind in links:
            if patient.resource:
                self._link(self.identity(patient.resource), self.identity(other), kind)

    def mention(self, key: PatientKey) -> None:
        """A reference to somebody whom no file describes still names one patient."""
        if key.system and not self.holders(key):
            self._add(Patient({key}))

    def holders(self, key: PatientKey) -> list[Patient]:
        """Everybody whom this id could mean."""
        return self._holders.get(self._shortest(key), [])

    def identity(self, key: PatientKey) -> Patient | PatientKey:
        """Equal for two ids only if they certainly mean one patient."""
        holders = self.holders(key)
        return holders[0] if len(holders) == 1 else key

    def reference(self, key: PatientKey) -> str:
        """How a reply names the Patient with this id."""
        return f"{'' if self._has_one_server else key.server}Patient/{key.value}"

    def _shortest(self, key: PatientKey) -> PatientKey:
        """An id needs its server only where another server has it too."""
        return key._replace(server="") if key.server and self._servers.get(key.value, set()) <= {key.server} else key

    def _add(self, patient: Patient) -> None:
        patient.keys = set(map(self._shortest, patient.keys))
        others = (other for key in sorted(patient.keys) for other in self.holders(PatientKey(key.value))[:_COMPARED])
        self._absorb(next((other for other in others if other.is_also(patient)), None) or Patient(set()), patient)

    def _absorb(self, known: Patient, patient: Patient) -> None:
        for key in _spellings(patient.keys) - _spellings(known.keys):
            self._holders.setdefault(key, []).append(known)
        known.keys |= patient.keys
        known.civil_ids |= patient.civil_ids
        known.name = known.name or patient.name
        known.birth_date = known.birth_date or patient.birth_date
        known.resource = known.resource or patient.resource

    def _link(self, one: Patient | PatientKey, other: Patient | PatientKey, kind: str) -> None:
        """A merge is the site's own decision. A looser link does not outweigh two different birth dates."""
        if not (isinstance(one, Patient) and isinstance(other, Patient)) or one is other:
            return
        if kind.startswith("replace") or len({one.birth_date, other.birth_date} - {None}) < 2:
            kept, merged = (other, one) if kind in ("replaced-by", "refer") else (one, other)
            self._absorb(kept, merged)
            for key in _spellings(merged.keys):
                self._holders[key].remove(merged)


def _spellings(keys: set[PatientKey]) -> set[PatientKey]:
    return keys | {PatientKey(key.value, system) for key in keys for system in (key.system, "")}


class Claims:
    """What records say of other records, such as that they replace them. It holds within one patient's chart."""

    def __init__(self) -> None:
        self._claims: dict[object, list[tuple[PatientKey | None, Any]]] = defaultdict(list)

    def add(self, name: object, patient: PatientKey | None, claim: object) -> None:
        self._claims[name].append((patient, claim))

    def on(self, name: object, patient: PatientKey | None, directory: Directory) -> list[Any]:
        own = patient and directory.identity(patient)
        return [claim for key, claim in self._claims.get(name, ()) if key is None or directory.identity(key) == own]
