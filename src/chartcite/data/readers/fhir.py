"""FHIR R4 in JSON: single resources, Bundles and NDJSON. References are looked up in the export, never fetched."""

import base64
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from chartcite.data.readers import documents, json_files
from chartcite.data.readers.dates import parse_date
from chartcite.data.readers.limits import Unreadable, library_errors
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.patients import RESOURCE_ID, Patient, PatientKey
from chartcite.data.records import Record
from chartcite.data.rows import Row

_REFERENCE = re.compile(r"(?:^|/)([A-Z][A-Za-z]{1,40})/([^/?]+)(?:/_history/[^/]+)?$")
_CIVIL_TYPES = {"SS", "DL", "PPN", "TAX", "SB"}
_STAFF = {"Practitioner", "PractitionerRole", "Organization", "HealthcareService", "Device", "CareTeam"}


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


def target(reference: str) -> str:
    """`Binary/1` for any spelling of a reference to it, and a `urn:uuid:` as it is."""
    match = _REFERENCE.search(reference[-500:])
    return f"{match[1]}/{match[2]}" if match else reference


@dataclass(frozen=True, repr=False)
class Resource(Record):
    where: str
    data: Mapping[str, Any]
    full_url: str = ""
    problem: str | None = None

    @property
    def type(self) -> str:
        return first(self.data, "resourceType")

    @property
    def names(self) -> set[str]:
        """What a reference to it may say."""
        own = first(self.data, "id")
        return {f"{self.type}/{own}" if own else "", target(self.full_url)} - {""}

    def contained(self, reference: str) -> Any:
        return next((item for item in every(self.data, "contained") if f"#{first(item, 'id')}" == reference), None)

    def patient_key(self, element: str = "subject") -> PatientKey | None:
        """Whom a reference names, if it is a patient."""
        reference = first(self.data, f"{element}.reference").strip()
        kind, _, value = target(reference).partition("/")
        if search := re.fullmatch(r"Patient\?identifier=(?:([^|&]*)\|)?([^&]+)", unquote(reference)):
            return PatientKey(search[2], search[1] or "")
        if kind == "Patient" or reference.startswith("urn:uuid:"):
            return PatientKey(value or reference.removeprefix("urn:uuid:"), RESOURCE_ID)
        if first(inner := self.contained(reference), "resourceType") == "Patient":
            return next(iter(_identifiers(inner)), None)
        if reference or first(self.data, f"{element}.type") not in ("", "Patient"):
            return None
        value = first(self.data, f"{element}.identifier.value").strip()
        return PatientKey(value, first(self.data, f"{element}.identifier.system")) if value else None

    def patients(self) -> Iterator[Patient]:
        """The patient that it is, or those that it contains."""
        if self.type == "Patient":
            ids = [name.removeprefix("urn:uuid:").removeprefix("Patient/") for name in self.names]
            yield _patient(self.data, ids, first(self.data, "id") or None)
        for item in every(self.data, "contained"):
            if first(item, "resourceType") == "Patient":
                yield _patient(item, [], None)


def is_fhir(path: Path, options: ReadOptions) -> bool:
    if path.suffix.lower() not in json_files.EXTENSIONS:
        return False
    return any("resourceType" in row.fields for row in islice(json_files.read_objects(path, options), 5))


def read_resources(path: Path, options: ReadOptions) -> Iterator[Resource]:
    """Every resource, those in Bundles too."""
    for row in json_files.read_objects(path, options):
        waiting = [Resource(row.where, row.fields, problem=row.problem)]
        while waiting:
            resource = waiting.pop()
            if resource.type != "Bundle":
                yield resource
                continue
            entries = [entry for entry in every(resource.data, "entry") if every(entry, "resource")]
            for number, entry in reversed(list(enumerate(entries, start=1))):
                where = f"{resource.where} entry {number}" if len(entries) > 1 else resource.where
                waiting.append(Resource(where, every(entry, "resource")[0], first(entry, "fullUrl")))


def read_attachment(attachment: Any, binary: Any, options: ReadOptions) -> documents.Document:
    """An attachment's own data, or that of the Binary that it points to."""
    source = attachment if first(attachment, "data") else binary
    if not first(source, "data"):
        raise Unreadable("only links to its content, and links are never fetched. Export the Binary too.")
    with library_errors("has an attachment that is not valid base64. Export it again."):
        data = base64.b64decode("".join(first(source, "data").split()), validate=True)
    content_type = first(source, "contentType") or first(attachment, "contentType") or "text/plain"
    return documents.read_attachment(data, content_type, options)


def message_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    """A row for each Communication."""
    messages, staff = [], set()
    for resource in read_resources(path, options):
        if resource.type == "Communication" or resource.problem:
            messages.append(resource)
        elif resource.type in _STAFF:
            staff |= resource.names
    for resource in messages:
        yield _message_row(resource, staff, options)


def _message_row(resource: Resource, staff: set[str], options: ReadOptions) -> Row:
    data = resource.data
    texts, flags = [], []
    for payload in every(data, "payload"):
        try:
            attached = every(payload, "contentAttachment") or every(payload, "contentReference")
            texts.append(
                read_attachment(attached[0], None, options).text if attached else first(payload, "contentString")
            )
        except Unreadable as error:
            flags.append(f"attachment_unread: An attachment {error}")
    sender = first(data, "sender.reference")
    sender_types = {re.split(r"[/?]", target(sender))[0], first(data, "sender.type")}
    by_staff = sender in staff or bool(_STAFF & {*sender_types, first(resource.contained(sender), "resourceType")})
    about = "subject" if every(data, "subject") else "sender"
    key = resource.patient_key(about)
    fields = {
        "id": first(data, "id", "identifier.value") or resource.full_url.removeprefix("urn:uuid:"),
        "message": "\n\n".join(filter(None, texts)),
        "patient_id": key and key.value,
        "patient_key": key,
        "patient_label": first(data, f"{about}.display"),
        "date": first(data, "sent", "received"),
        "sent_by_staff": by_staff,
        "entered_in_error": first(data, "status") == "entered-in-error",
    }
    return Row(resource.where, fields, resource.problem, tuple(flags))


def _identifiers(data: Any) -> dict[PatientKey, str]:
    """Each identifier, with its type."""
    return {
        PatientKey(first(item, "value").strip(), first(item, "system") or "unnamed"): first(item, "type.coding.code")
        for item in every(data, "identifier")
        if first(item, "value") and first(item, "use") != "old"
    }


def _patient(data: Any, ids: list[str], resource_id: str | None) -> Patient:
    identifiers = _identifiers(data)
    names = sorted(every(data, "name"), key=lambda name: first(name, "use") not in ("official", "usual", ""))[:1]
    words = [word for name in names for word in (*every(name, "given"), first(name, "family")) if isinstance(word, str)]
    return Patient(
        {*identifiers, *(PatientKey(value, RESOURCE_ID) for value in ids)},
        name=" ".join(words).strip() or first(data, "name.text") or None,
        birth_date=parse_date(first(data, "birthDate")[:10]),
        resource_id=resource_id,
        civil_ids={key.value for key, kind in identifiers.items() if kind in _CIVIL_TYPES or "us-ssn" in key.system},
    )
