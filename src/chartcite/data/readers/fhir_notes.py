"""Notes from FHIR: documents, reports, and the chart's structured entries."""

from collections.abc import Callable, Iterator
from typing import Any

from chartcite.data.readers import documents, fhir_entries, restrictions
from chartcite.data.readers.fhir import Link, Resource, concept, every, first, read_attachment
from chartcite.data.readers.fhir_values import day
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.options import ReadOptions
from chartcite.data.rows import Row

NOTE_TYPES = ("DocumentReference", "DiagnosticReport", *fhir_entries.TYPES)
PART_TYPES = ("Binary", "Observation", "Medication")
Parts = Callable[[str], Resource | None]
"""Gives what one of a resource's references points to, if the export holds it for this patient."""
_PREFERENCE = {media_type: rank for rank, media_type in enumerate(documents.MEDIA_TYPES)}
_UNFINISHED = ("preliminary", "partial", "registered")


def is_withdrawn(resource: Resource) -> bool:
    """Not so `superseded`: many systems give that status to every note but a patient's latest."""
    statuses = {first(resource.data, path) for path in ("status", "docStatus", "verificationStatus.coding.code")}
    statuses.add(first(resource.data, "verificationStatus", "verificationStatus.text").lower().replace(" ", "-"))
    return "entered-in-error" in statuses or ("cancelled" in statuses and resource.type not in fhir_entries.PLANS)


def names(resource: Resource) -> set[str]:
    """What a document that replaces this one may call it."""
    identifiers = [*every(resource.data, "masterIdentifier"), *every(resource.data, "identifier")]
    return resource.names | {_identifier(item) for item in identifiers} - {""}


def replaced(resource: Resource) -> Iterator[Link]:
    for link in every(resource.data, "relatesTo"):
        if first(link, "code") == "replaces":
            yield Link.parse(first(link, "target.reference"), resource.server)
            yield from (Link(_identifier(item)) for item in every(link, "target.identifier"))


def needed_parts(resource: Resource) -> list[Link]:
    """The Binary, Observation and Medication resources that hold its text."""
    paths = ("content.attachment.url", "presentedForm.url", "result.reference", "medicationReference.reference")
    return [link for path in paths for link in resource.links(path) if not link.name.startswith("#")]


def restriction(resource: Resource) -> list[str]:
    """Why its own labels, type or status keep it from the patient."""
    data = resource.data
    labels = [*resource.labels, *every(data, "meta.security"), *every(data, "securityLabel.coding")]
    kinds = [*every(data, "type"), *every(data, "category")] if resource.type == "DocumentReference" else []
    return [
        *(restrictions.of_code(first(label, "code")) for label in labels),
        *(restrictions.of_words(first(label, "text")) for label in every(data, "securityLabel")),
        restrictions.of_type(str(kinds)),
        restrictions.of_status(first(data, "docStatus")),
    ]


def note_row(resource: Resource, parts: Parts, options: ReadOptions) -> Row:
    """Its field `reasons` says why it is restricted, and `results` which Observations it gives."""
    data = resource.data
    problems: list[str] = []
    reasons, results = restriction(resource), []

    def part(reference: str) -> Any:
        found = parts(reference)
        reasons.extend(restriction(found) if found else ())
        return found and found.data

    if resource.type in fhir_entries.TYPES:
        fields: dict[str, Any] = fhir_entries.entry(resource, part(first(data, "medicationReference.reference")))
        return Row(resource.where, {**fields, "reasons": reasons, "may_be_empty": True})
    texts = _attached_texts(resource, part, options, problems, reasons)
    status = first(data, "status")
    if not texts and resource.type == "DiagnosticReport":
        for link in every(data, "result"):
            if not (result := parts(first(link, "reference"))):
                problems.append("lists results that the export lacks. Export its Observations too.")
            elif not is_withdrawn(result):
                entry = fhir_entries.entry(result, report=data)
                texts += filter(None, [entry["text"]])
                problems += filter(None, [entry["unread"]])
                reasons += restriction(result)
                results.append((result.where, *sorted(result.names)))
    conclusion = first(data, "conclusion") or concept(data, "conclusionCode")
    if not texts and not conclusion and resource.type == "DiagnosticReport":
        try:
            texts.append(documents.cell_text(f"<html>{first(data, 'text.div')}", options).text)
        except Unreadable as error:
            problems.append(str(error))
    if status in _UNFINISHED and (conclusion or not results):  # Only a row of results says so itself.
        reasons.append("preliminary")
    if conclusion and not any(conclusion in text for text in texts):
        texts.append(conclusion)
    fields = {
        "note_id": first(data, "id") or resource.full_url,
        "text": "\n".join(texts),
        "date": _date(data),
        "type": concept(data, "type", "code") or first(data, "description"),
        "unread": next(iter(problems), None),
        "may_be_copy": resource.type == "DiagnosticReport",
    }
    return Row(resource.where, {**fields, "reasons": reasons, "results": results})


def _date(data: Any) -> str:
    """`date` is when a document was indexed, which may be years after the care that it describes."""
    start, end = (day(data, f"context.period.{side}") for side in ("start", "end"))
    written = [day(data, path) for path in ("content.attachment.creation", "date")]
    during = [date for date in written if date and start <= date <= (end or start)]
    days = [*during, end, start, *written, first(data, "effectiveDateTime", "effectivePeriod.start", "issued")]
    return next(filter(None, days), "")


def _identifier(item: Any) -> str:
    return f"{first(item, 'system')}|{first(item, 'value')}" if first(item, "value") else ""


def _attached_texts(
    resource: Resource, part: Callable[[str], Any], options: ReadOptions, problems: list[str], reasons: list[str]
) -> list[str]:
    """Attachments of different types are forms of one document, so only the best readable type is kept."""
    by_type: dict[str, list[Any]] = {}
    for attachment in [*every(resource.data, "content.attachment"), *every(resource.data, "presentedForm")]:
        by_type.setdefault(documents.media_type(first(attachment, "contentType")), []).append(attachment)
    texts: list[str] = []
    for media_type in sorted(by_type, key=lambda name: _PREFERENCE.get(name, len(_PREFERENCE))):
        problems.clear()
        for attachment in by_type[media_type]:
            try:
                document = read_attachment(attachment, part(first(attachment, "url")), options)
            except Unreadable as error:
                document = documents.Document("", str(error))
            texts += [document.text] if document.text.strip() else []
            problems += filter(None, [document.unread])
            reasons += filter(None, [document.restriction])
        if texts:
            break
    return list(dict.fromkeys(texts))
