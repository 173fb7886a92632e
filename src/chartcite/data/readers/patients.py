"""Who is who: the ids under which FHIR and C-CDA know each patient."""

import datetime
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from chartcite.data.records import Record

RESOURCE_ID = "Patient"
"""The system of a FHIR Patient's own id."""
_COMPARED = 20  # An id that more patients share is a placeholder, and says nothing.


class PatientKey(NamedTuple):
    """An id, and the system that issued it. Ids from tables and folder names have none."""

    value: str
    system: str = ""


def table_key(patient_id: str) -> PatientKey:
    reference = re.fullmatch(r"Patient/([\w.-]+)", patient_id)
    return PatientKey(reference[1], RESOURCE_ID) if reference else PatientKey(patient_id)


@dataclass(eq=False, repr=False)
class Patient(Record):
    keys: set[PatientKey]
    name: str | None = None
    birth_date: datetime.date | None = None
    resource_id: str | None = None
    civil_ids: set[str] = field(default_factory=set)
    """Licence numbers and the like, which a table's patient id could equal by chance."""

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
        systems = {key.system for key in self.keys} & {key.system for key in other.keys}
        return bool(shared) and systems == {key.system for key in shared}


class Directory:
    """The patients that the files describe."""

    def __init__(self) -> None:
        self._holders: dict[PatientKey, list[Patient]] = {}

    def add(self, patient: Patient) -> None:
        others = (other for key in sorted(patient.keys) for other in self.holders(PatientKey(key.value))[:_COMPARED])
        known = next((other for other in others if other.is_also(patient)), None) or Patient(set())
        for key in _spellings(patient.keys) - _spellings(known.keys):
            self._holders.setdefault(key, []).append(known)
        known.keys |= patient.keys
        known.civil_ids |= patient.civil_ids
        known.name = known.name or patient.name
        known.birth_date = known.birth_date or patient.birth_date
        known.resource_id = known.resource_id or patient.resource_id

    def mention(self, key: PatientKey) -> None:
        """A reference to somebody whom no file describes still names one patient. Call this after every `add`."""
        if key.system and key not in self._holders:
            self.add(Patient({key}))

    def holders(self, key: PatientKey) -> list[Patient]:
        """Everybody whom this id could mean."""
        return self._holders.get(key, [])

    def identity(self, key: PatientKey) -> Patient | PatientKey:
        """Equal for two ids only if they certainly mean one patient."""
        holders = self.holders(key)
        return holders[0] if len(holders) == 1 else key


def _spellings(keys: set[PatientKey]) -> set[PatientKey]:
    return keys | {PatientKey(key.value) for key in keys}
