"""Messages from FHIR `Communication`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from chartcite.data.readers import json_files
from chartcite.data.readers.fhir import Link, Resource, concept, every, first, read_attachment, read_resources
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.options import ReadOptions
from chartcite.data.rows import Row

_STAFF = {"Practitioner", "PractitionerRole", "Organization", "HealthcareService", "Device", "CareTeam"}


def rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    """A row for each Communication."""
    messages = []
    senders: dict[str, str] = {}
    for resource in read_resources(path, options):
        if resource.type == "Communication" or resource.problem:
            messages.append(resource)
        elif resource.type in {*_STAFF, "RelatedPerson"}:
            senders |= dict.fromkeys(resource.names, resource.type)
    for resource in messages:
        yield _row(resource, senders, options)


def _row(resource: Resource, senders: dict[str, str], options: ReadOptions) -> Row:
    data = resource.data
    texts, flags = [json_files.salvaged(resource.raw, lambda key: key == "contentString")], []
    for payload in every(data, "payload"):
        try:
            attached = every(payload, "contentAttachment") or every(payload, "contentReference")
            texts.append(
                read_attachment(attached[0], None, options).text if attached else first(payload, "contentString")
            )
        except Unreadable as error:
            flags.append(f"attachment_unread: An attachment {error}")
    sender = next(iter(every(data, "sender")), None)
    about = next(iter(every(data, "subject")), sender)
    key, writer, sender_types = (
        resource.patient_key(about),
        resource.patient_key(sender),
        _types(resource, sender, senders),
    )
    is_other_patient = bool(key and writer and writer.system == key.system and writer.value != key.value)
    is_to_patient = any(
        (key and resource.patient_key(item) == key) or _types(resource, item, senders) & {"Patient", "RelatedPerson"}
        for item in every(data, "recipient")
    )
    by_staff = bool(_STAFF & sender_types or (is_to_patient and not writer and "RelatedPerson" not in sender_types))
    fields = {
        "id": first(data, "id", "identifier.value") or resource.full_url.removeprefix("urn:uuid:"),
        "message": "\n\n".join(filter(None, texts)),
        "subject": concept(data, "topic"),
        "priority": first(data, "priority"),
        "status": first(data, "status"),
        "patient_id": key and key.value,
        "patient_key": key,
        "patient_is_urn": first(about, "reference").startswith("urn:"),
        "patient_label": first(about, "display"),
        "date": first(data, "sent", "received"),
        "sent_by_staff": by_staff,
        "sent_by_proxy": not by_staff and ("RelatedPerson" in sender_types or is_other_patient),
    }
    return Row(resource.where, fields, resource.problem, tuple(flags))


def _types(resource: Resource, element: Any, known: dict[str, str]) -> set[str]:
    """The type of what a reference points to, in each way that it can be told."""
    name = Link.parse(first(element, "reference")).name
    inner = first(resource.contained(name), "resourceType")
    return {re.split(r"[/?]", name)[0], first(element, "type"), known.get(name, ""), inner}
