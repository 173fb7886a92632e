"""Notes from FHIR `DocumentReference` and `DiagnosticReport`."""

from collections.abc import Iterator, Mapping
from typing import Any

from chartcite.data.readers import documents
from chartcite.data.readers.fhir import Resource, every, first, read_attachment, target
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.options import ReadOptions
from chartcite.data.rows import Row

NOTE_TYPES = ("DocumentReference", "DiagnosticReport")
PART_TYPES = ("Binary", "Observation")
_WITHDRAWN = {"entered-in-error", "cancelled"}
_PREFERENCE = {media_type: rank for rank, media_type in enumerate(documents.MEDIA_TYPES)}


def is_withdrawn(data: Any) -> bool:
    """Not so `superseded`: many systems give that status to every note but a patient's latest."""
    return bool(_WITHDRAWN & {first(data, "status"), first(data, "docStatus")})


def names(resource: Resource) -> set[str]:
    """What a document that replaces this one may call it."""
    identifiers = [*every(resource.data, "masterIdentifier"), *every(resource.data, "identifier")]
    return resource.names | {_identifier(item) for item in identifiers} - {""}


def replaced_names(resource: Resource) -> set[str]:
    links = [link for link in every(resource.data, "relatesTo") if first(link, "code") == "replaces"]
    references = {target(first(link, "target.reference")) for link in links}
    return references | {_identifier(item) for link in links for item in every(link, "target.identifier")}


def needed_parts(resource: Resource) -> set[str]:
    """The names of the Binary and Observation resources that hold its text."""
    links = [first(item, "url") for item in _attachments(resource) if not first(item, "data")]
    links += [first(result, "reference") for result in every(resource.data, "result")]
    return {target(link) for link in links if link and not link.startswith("#")}


def note_row(resource: Resource, parts: Mapping[str, Resource], options: ReadOptions) -> Row:
    data = resource.data
    texts, problems = _attached_texts(resource, parts, options)
    if not texts and resource.type == "DiagnosticReport":
        texts += _results(resource, parts, problems)
        if not texts and not first(data, "conclusion"):
            try:
                texts.append(
                    documents.read_document(
                        first(data, "text.div").encode(errors="replace"), ".html", ReadOptions()
                    ).text
                )
            except Unreadable as error:
                problems.append(str(error))
    if (conclusion := first(data, "conclusion")) and not any(conclusion in text for text in texts):
        texts.append(conclusion)
    fields = {
        "note_id": first(data, "id") or resource.full_url,
        "text": "\n".join(texts),
        "date": first(
            data,
            *("date", "content.attachment.creation", "context.period.start"),
            *("effectiveDateTime", "effectivePeriod.start", "issued"),
        ),
        "type": _concept(data, "type") or _concept(data, "code") or first(data, "description"),
        "unread": next(iter(problems), None),
        "may_be_copy": resource.type == "DiagnosticReport",
    }
    return Row(resource.where, fields)


def _identifier(item: Any) -> str:
    return f"{first(item, 'system')}|{first(item, 'value')}" if first(item, "value") else ""


def _concept(data: Any, name: str) -> str:
    return first(data, f"{name}.text", f"{name}.coding.display")


def _attachments(resource: Resource) -> list[Any]:
    return [*every(resource.data, "content.attachment"), *every(resource.data, "presentedForm")]


def _part(resource: Resource, link: str, parts: Mapping[str, Resource]) -> Any:
    part = parts.get(target(link))
    return part.data if part else resource.contained(link)


def _attached_texts(
    resource: Resource, parts: Mapping[str, Resource], options: ReadOptions
) -> tuple[list[str], list[str]]:
    """Attachments of different types are forms of one document, so only the best readable type is kept."""
    by_type: dict[str, list[Any]] = {}
    for attachment in _attachments(resource):
        by_type.setdefault(documents.media_type(first(attachment, "contentType")), []).append(attachment)
    problems: list[str] = []
    for media_type in sorted(by_type, key=lambda name: _PREFERENCE.get(name, len(_PREFERENCE))):
        texts, problems = [], []
        for attachment in by_type[media_type]:
            try:
                document = read_attachment(attachment, _part(resource, first(attachment, "url"), parts), options)
            except Unreadable as error:
                document = documents.Document("", str(error))
            texts += [document.text] if document.text.strip() else []
            problems += [document.unread] if document.unread else []
        if texts:
            return list(dict.fromkeys(texts)), problems
    return [], problems


def _results(resource: Resource, parts: Mapping[str, Resource], problems: list[str]) -> Iterator[str]:
    for link in every(resource.data, "result"):
        result = _part(resource, first(link, "reference"), parts)
        if result is None or Resource("", result).patient_key() not in (None, resource.patient_key()):
            problems.append("lists results that the export lacks. Export its Observations too.")
        elif not is_withdrawn(result):
            for item in [result, *every(result, "component")]:
                quantity = (first(item, f"valueQuantity.{part}") for part in ("comparator", "value", "unit"))
                value = " ".join(filter(None, quantity)) or first(item, "valueString", "valueInteger")
                if value := value or _concept(item, "valueCodeableConcept"):
                    flag = _concept(item, "interpretation")
                    yield f"Test: {_concept(item, 'code')}; Result: {value}" + (f"; Flag: {flag}" if flag else "")
                elif not every(item, "component"):
                    problems.append("has a result whose value cannot be read. Read it yourself.")
