"""FHIR R4 in JSON: single resources, Bundles and NDJSON. References are looked up in the export, never fetched."""

import base64
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from chartcite.data.readers import documents, json_files
from chartcite.data.readers.columns import vocabulary
from chartcite.data.readers.dates import parse_date
from chartcite.data.readers.limits import Unreadable, library_errors
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.patients import RESOURCE_ID, UNNAMED, Patient, PatientKey
from chartcite.data.records import Record

_REFERENCE = re.compile(r"(?:(https?://[^?#]+/)|[^?#]*/)??([A-Z][A-Za-z]{1,40})/([^/?]+)(?:/_history/[^/]+)?")
_CIVIL_TYPES = {"SS", "DL", "PPN", "TAX", "SB"}
_SNOMED_TAG = re.compile(r" \((?:finding|disorder|procedure|substance|situation|organism|product|qualifier value)\)$")


def every(node: Any, path: str) -> list[Any]:
    """All that a dotted path reaches, through any lists. A part of the wrong shape gives nothing."""
    nodes = [node]
    for name in path.split("."):
        found = [item[name] for item in nodes if isinstance(item, dict) and name in item]
        nodes = [item for value in found for item in (value if isinstance(value, list) else [value])]
    return nodes


def first(node: Any, *paths: str) -> str:
    """The first text at any of these paths, or ""."""
    return next((item for path in paths for item in every(node, path) if isinstance(item, str) and item.strip()), "")


def concept(node: Any, *paths: str) -> str:
    """The words of the first coded value at these paths, or else its code."""
    for item in (item for path in paths for item in every(node, path)):
        if name := first(item, "text", "coding.display", "display"):
            return _SNOMED_TAG.sub("", name)
        for coding in every(item, "coding"):
            if code := first(coding, "code"):
                return f"{vocabulary('fhir')['systems'].get(first(coding, 'system'), '')} {code}".strip()
    return ""


class Link(NamedTuple):
    name: str
    """`Binary/1` for any spelling of a reference to it, and a `urn:uuid:` as it is."""
    server: str = ""

    @classmethod
    def parse(cls, reference: str, server: str = "") -> "Link":
        """A relative reference holds on the `server` of the resource that makes it."""
        match = _REFERENCE.fullmatch(reference.strip()) if len(reference) < 2000 else None
        return cls(f"{match[2]}/{match[3]}", match[1] or server) if match else cls(reference.strip())


@dataclass(frozen=True, repr=False)
class Resource(Record):
    where: str
    data: Mapping[str, Any]
    full_url: str = ""
    problem: str | None = None
    labels: tuple[Any, ...] = ()
    """The security labels of the Bundles around it."""
    raw: str = ""

    @cached_property
    def type(self) -> str:
        return first(self.data, "resourceType")

    @cached_property
    def server(self) -> str:
        return Link.parse(self.full_url).server

    @property
    def names(self) -> set[str]:
        """What a reference to it may say."""
        own = first(self.data, "id")
        return {f"{self.type}/{own}" if own else "", Link.parse(self.full_url).name} - {""}

    def links(self, path: str) -> list[Link]:
        return [Link.parse(item, self.server) for item in every(self.data, path) if isinstance(item, str) and item]

    def contained(self, reference: str) -> Any:
        return next((item for item in every(self.data, "contained") if f"#{first(item, 'id')}" == reference), None)

    @cached_property
    def subject(self) -> PatientKey | None:
        """The patient that it is about."""
        return self.patient_key(next(iter(every(self.data, "subject") + every(self.data, "patient")), None))

    def patient_key(self, element: Any) -> PatientKey | None:
        """Whom one of its references names, if it is a patient."""
        reference = first(element, "reference").strip()
        name, server = Link.parse(reference, self.server)
        if search := re.fullmatch(r"Patient\?identifier=(?:([^|&]*)\|)?([^&]+)", unquote(reference)):
            return PatientKey(search[2], search[1] or "")
        if name.startswith(("Patient/", "urn:uuid:")):
            return _own_key(name, server)
        if first(inner := self.contained(reference), "resourceType") == "Patient":
            return next(iter(_identifiers(inner)), None)
        if reference or first(element, "type") not in ("", "Patient"):
            return None
        value = first(element, "identifier.value").strip()
        return PatientKey(value, first(element, "identifier.system")) if value else None

    def patients(self) -> Iterator[Patient]:
        """The patient that it is, or those that it contains."""
        if self.type == "Patient":
            patient = _patient(self.data)
            patient.keys |= {_own_key(name, self.server) for name in self.names}
            patient.resource = _own_key(own, self.server) if (own := first(self.data, "id")) else None
            for link in every(self.data, "link"):
                if other := self.patient_key(next(iter(every(link, "other")), None)):
                    patient.links.append((other, first(link, "type")))
            yield patient
        for item in every(self.data, "contained"):
            if first(item, "resourceType") == "Patient":
                yield _patient(item)


def is_fhir(path: Path, options: ReadOptions) -> bool:
    if path.suffix.lower() not in json_files.EXTENSIONS:
        return False
    return any("resourceType" in row.fields for row in islice(json_files.read_objects(path, options), 5))


def read_resources(path: Path, options: ReadOptions) -> Iterator[Resource]:
    """Every resource: each Bundle, and then those in it."""
    for row in json_files.read_objects(path, options):
        waiting = [Resource(row.where, row.fields, problem=row.problem, raw=row.raw)]
        while waiting:
            yield (resource := waiting.pop())
            if resource.type != "Bundle":
                continue
            labels = (*resource.labels, *every(resource.data, "meta.security"))
            entries = [entry for entry in every(resource.data, "entry") if every(entry, "resource")]
            for number, entry in reversed(list(enumerate(entries, start=1))):
                where = f"{resource.where} entry {number}" if len(entries) > 1 else resource.where
                waiting.append(Resource(where, every(entry, "resource")[0], first(entry, "fullUrl"), labels=labels))


def read_attachment(attachment: Any, binary: Any, options: ReadOptions) -> documents.Document:
    """An attachment's own data, or that of the Binary that it points to."""
    source = attachment if first(attachment, "data") else binary
    if not first(source, "data"):
        raise Unreadable("only links to its content, and links are never fetched. Export the Binary too.")
    with library_errors("has an attachment that is not valid base64. Export it again."):
        data = base64.b64decode("".join(first(source, "data").split()), validate=True)
    # Either of the two may be the one that gives a known format, or the character set.
    types = [first(item, "contentType") for item in (source, attachment)]
    known = [name for name in types if documents.media_type(name) in documents.MEDIA_TYPES]
    return documents.read_attachment(data, ";".join(filter(None, known + types)) or "text/plain", options)


def _own_key(name: str, server: str) -> PatientKey:
    return PatientKey(name.removeprefix("urn:uuid:").removeprefix("Patient/"), RESOURCE_ID, server)


def _identifiers(data: Any) -> dict[PatientKey, str]:
    """Each identifier, with its type."""
    return {
        PatientKey(first(item, "value").strip(), first(item, "system") or UNNAMED): first(item, "type.coding.code")
        for item in every(data, "identifier")
        if first(item, "value") and first(item, "use") != "old"
    }


def _patient(data: Any) -> Patient:
    identifiers = _identifiers(data)
    names = sorted(every(data, "name"), key=lambda name: first(name, "use") not in ("official", "usual", ""))[:1]
    words = [word for name in names for word in (*every(name, "given"), first(name, "family")) if isinstance(word, str)]
    return Patient(
        set(identifiers),
        name=" ".join(words).strip() or first(data, "name.text") or None,
        birth_date=parse_date(first(data, "birthDate")[:10]),
        civil_ids={key.value for key, kind in identifiers.items() if kind in _CIVIL_TYPES or "us-ssn" in key.system},
    )
