"""C-CDA documents: the narrative that a clinician signed, and the header that says whose it is."""

import base64
from dataclasses import dataclass
from typing import Any

from chartcite.data.readers import restrictions
from chartcite.data.readers.dates import parse_date
from chartcite.data.readers.formats.markup import Markup
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.patients import Patient, PatientKey
from chartcite.data.records import Record

_HL7 = {None: "urn:hl7-org:v3"}
_SOCIAL_SECURITY = "urn:oid:2.16.840.1.113883.4.1"


@dataclass(frozen=True, repr=False)
class Header(Record):
    patient: Patient
    key: PatientKey | None
    title: str | None
    date: str | None
    id: PatientKey | None
    replaces: tuple[PatientKey, ...]
    set_id: PatientKey | None
    version: int


def parse(data: bytes) -> Any:
    """The document's root, or None for other XML. No entity is expanded and nothing is fetched."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, huge_tree=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(
            f"is not valid XML at line {error.lineno}, or is nested too deeply. Export it again."
        ) from None
    if root.tag != "{urn:hl7-org:v3}ClinicalDocument":
        return None
    if root.getroottree().docinfo.doctype:
        raise Unreadable("has a DOCTYPE, which C-CDA forbids. Export it again.")
    return root


def header(root: Any) -> Header:
    if len(root.findall("recordTarget", _HL7)) > 1:
        raise Unreadable("is about several patients. Export one document for each.")
    role = "recordTarget/patientRole"
    keys = sorted(_ids(root, f"{role}/id"), key=lambda key: key.system == _SOCIAL_SECURITY)
    name = root.find(f"{role}/patient/name", _HL7)
    parts = [] if name is None else [*name.findall("given", _HL7), *name.findall("family", _HL7)] or [name]
    patient = Patient(
        set(keys),
        name=" ".join(word for part in parts for word in (part.text or "").split()) or None,
        birth_date=parse_date(_value(root, f"{role}/patient/birthTime")[:8]),
        civil_ids={key.value for key in keys if key.system == _SOCIAL_SECURITY},
    )
    version = _value(root, "versionNumber")[:9]
    return Header(
        patient,
        key=next(iter(keys), None),
        title=root.findtext("title", None, _HL7),
        date=_value(root, "effectiveTime")[:8] or None,
        id=next(iter(_ids(root, "id")), None),
        replaces=tuple(_ids(root, "relatedDocument[@typeCode='RPLC']/parentDocument/id")),
        set_id=next(iter(_ids(root, "setId")), None),
        version=int(version) if version.isdecimal() else 0,
    )


def narrative(root: Any) -> str:
    """Each section's title as a heading, and its text."""
    parts, markup = [], Markup(root)
    for section in root.iterfind("component/structuredBody//section", _HL7):
        title = " ".join(section.findtext("title", "", _HL7).split()).rstrip(":")
        text = "\n".join(markup.text(element) for element in section.findall("text", _HL7))
        if text or section.find("component", _HL7) is not None:
            parts.append(f"{title}:\n{text}" if title else text)
    return "".join(part if part.endswith("\n") else f"{part}\n\n" for part in parts).rstrip()


def restriction(root: Any) -> str | None:
    """A label on any section holds for the whole document."""
    codes = [element.get("code", "") for element in root.iterfind(".//confidentialityCode", _HL7)]
    kinds = [root.findtext("title", "", _HL7), *(str(code.attrib) for code in root.findall("code", _HL7))]
    reasons = [*map(restrictions.of_code, codes), restrictions.of_type(" ".join(kinds))]
    return ", ".join(dict.fromkeys(filter(None, reasons))) or None


def attachment(root: Any) -> tuple[str, bytes] | None:
    """The media type and content of an unstructured document."""
    body = root.find("component/nonXMLBody/text", _HL7)
    if body is None:
        return None
    content = "".join(body.itertext())
    if not content.strip() or body.get("compression"):
        raise Unreadable("only links to its content, or compresses it. Export the document itself.")
    data = base64.b64decode(content) if body.get("representation") == "B64" else content.encode()
    return body.get("mediaType", "text/plain"), data


def _value(root: Any, path: str) -> str:
    element = root.find(path, _HL7)
    return "" if element is None else str(element.get("value", ""))


def _ids(root: Any, path: str) -> list[PatientKey]:
    return [
        PatientKey((element.get("extension") or element.get("root")).strip(), f"urn:oid:{element.get('root', '')}")
        for element in root.findall(path, _HL7)
        if not element.get("nullFlavor") and (element.get("extension") or element.get("root"))
    ]
