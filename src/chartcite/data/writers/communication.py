"""Replies as FHIR R4 `Communication` resources, always in preparation: sending is the portal's job."""

import re
import uuid
from collections.abc import Mapping
from typing import Any

from chartcite.data.results import Answered, Outcome, comes_first, sentence_line

Resource = dict[str, Any]

_TAG = "urn:chartcite:"
_REFERENCE = re.compile(r"(?:https?://\S+/)?[A-Za-z]+/(?!\.+\Z)[A-Za-z0-9.-]{1,64}")
_NOT_IN_FHIR = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")
_ODD_SPACE = re.compile(r"[^\S \t\r\n]")
_MARKDOWN = re.compile(r"[\\`*]|<(?=[A-Za-z/!?])|\](?=[(:])")


def resource_id(key: str) -> str:
    """The same `key` always gives the same id, so a second import can replace the first."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, _TAG + key))


def reply(
    key: str,
    message_id: str,
    patient_id: str | None,
    text: str | None,
    tags: Mapping[str, str],
    patient_reference: str | None = None,
    patient_system: str | None = None,
) -> Resource:
    resource: Resource = {
        "resourceType": "Communication",
        "id": resource_id(key),
        "meta": {"tag": [{"system": _TAG + name, "code": code} for name, code in tags.items()]},
        "status": "preparation",
        "inResponseTo": [_reference("Communication", message_id, f"Communication/{message_id}")],
    }
    if patient_id:  # No reference is made from the id: a record number may be another Patient's id.
        resource["subject"] = _reference("Patient", patient_id, patient_reference, patient_system)
    if text and text.strip():
        resource["payload"] = [{"contentString": _string(text)}]
    return resource


def draft(item: Answered) -> Resource:
    """Every message gets one, so that none is lost. Where there is no reply to paste, it has no payload."""
    result, message = item.result, item.case.message
    tags = {"batch": result["batch"], "status": result["status"]}
    if comes_first(result) and not result["urgent"]:
        tags["priority"] = "not_english"
    key, address = f"{result['batch']}:{item.position}", (message.patient_reference, message.patient_system)
    resource = reply(key, result["id"], result["patient_id"], result["answer"], tags, *address)
    resource["priority"] = "urgent" if comes_first(result) else "routine"
    notes = [
        f"Not yet reviewed. Drafted by chartcite; status: {result['status']}.",
        *([f"Error: {result['error']}"] if result["error"] else []),
        *(f"Flag: {flag}" for flag in result["flags"]),
        *(f"Sentence: {sentence_line(sentence)}" for sentence in result["sentences"]),
        *(f"Evidence {found['id']}, note {found['note_id']}: {found['text']}" for found in result["evidence"]),
    ]
    resource["note"] = [{"text": _MARKDOWN.sub(r"\\\g<0>", _string(note))} for note in notes]
    return resource


def outcome(resource: Resource) -> Outcome:
    tags = {tag["system"]: tag["code"] for tag in resource["meta"]["tag"]}
    urgent = resource["priority"] == "urgent" and _TAG + "priority" not in tags
    return Outcome(tags[_TAG + "batch"], tags[_TAG + "status"], urgent)


def _reference(kind: str, id: str, reference: str | None, system: str | None = None) -> Resource:
    """An id that cannot be a FHIR id is never bent into one, which could be somebody else's."""
    literal = {"reference": reference} if reference and _REFERENCE.fullmatch(reference) else {}
    issuer = {"system": "".join(_string(system).split())} if system else {}
    return literal | {"type": kind, "identifier": issuer | {"value": _string(id)}}


def _string(text: str) -> str:
    return _ODD_SPACE.sub(" ", _NOT_IN_FHIR.sub("\ufffd", text))
