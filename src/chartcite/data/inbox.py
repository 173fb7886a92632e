"""Reading an inbox into cases: each message with its own patient's notes and no others."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from chartcite.data import archehr
from chartcite.data.notes import Chart, read_charts
from chartcite.data.readers import fhir, fhir_messages, limits, split_rows, tables
from chartcite.data.readers.columns import plain, words
from chartcite.data.readers.dates import DateColumn, date_unread
from chartcite.data.readers.export import Export
from chartcite.data.readers.fhir_export import Report
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.patients import RESOURCE_ID, UNNAMED, Directory, PatientKey, table_key
from chartcite.data.records import Audience, Case, Message, Note
from chartcite.data.rows import Row, by_extension
from chartcite.errors import ChartciteError

NO_NOTES = "No note has this message's patient id. Check the id, and name the notes with --notes."
_NO_DRAFT = ("sent_by_staff", "entered_in_error", "not_sent")
_LIMITS = {"message": limits.MESSAGE_CHARACTERS, "subject": limits.MESSAGE_CHARACTERS, "note": limits.NOTE_CHARACTERS}


class Asked(NamedTuple):
    """A message before it is given notes, and the id by which they are found."""

    case: Case
    key: PatientKey | None = None


def read_inbox(
    inbox: str | Path,
    notes: Iterable[str | Path] = (),
    audience: Audience = "patient",
    options: ReadOptions | None = None,
    report: Report | None = None,
) -> list[Case]:
    """A case for every message, in order. One that cannot be answered already has the status `error`.

    `report` is given a line that names the FHIR resource types that were not read, if there are any.
    """
    return [case for _, case in read_asked(inbox, notes, audience, options, report)]


def read_asked(
    inbox: str | Path,
    notes: Iterable[str | Path],
    audience: Audience,
    options: ReadOptions | None,
    report: Report | None,
    earlier: Sequence[Asked] = (),
) -> list[tuple[Asked, Case]]:
    """Each message without and with its notes: those of the inbox, and then the `earlier` ones."""
    path, reader = Path(inbox), tables.Tables(options or ReadOptions())
    by_extension(path, dict.fromkeys([*tables.EXTENSIONS, ".xml"]), "messages")
    is_fhir = fhir.is_fhir(path, reader.options)
    if path.suffix.lower() == ".xml":
        cases = archehr.read_cases(path)
        keys: list[PatientKey | None] = [None] * len(cases)
    else:
        found = fhir_messages.rows(path, reader.options) if is_fhir else reader.rows(path, "messages")
        rows = split_rows.joined(split_rows.with_patients(found, "messages"), "messages")
        cases, keys = _cases(rows, reader.options), [_patient_key(row) for row in rows]
    if not cases:
        raise ChartciteError(f"{path} holds no messages. Check the export.")
    paths = map(Path, [notes] if isinstance(notes, str | Path) else notes)
    export = Export(paths, reader, path if is_fhir else None)
    charts = read_charts(export, filter(None, [*keys, *(asked.key for asked in earlier)]))
    export.fhir.report_skipped(report)
    reader.columns.check_all_used()
    uses = Counter(case.message.id for case in cases)
    cases = [case.flagged("duplicate_id") if uses[case.message.id] > 1 else case for case in cases]
    own = [Asked(replace(case, audience=audience), key) for case, key in zip(cases, keys, strict=True)]
    return [
        (asked, _with_notes(*asked, charts.get(asked.key) if asked.key else None, export.directory))
        for asked in (*own, *earlier)
    ]


def matched_share(cases: Sequence[Case]) -> str:
    """A line for the user, who would otherwise learn of a wrong id column only at the end of the run."""
    asked = [case for case in cases if case.status != "no_question"]
    matched = sum(bool(case.notes) for case in asked)
    line = f"{matched:,} of {len(asked):,} messages ({100 * matched // max(len(asked), 1)}%) found notes."
    return line if 2 * matched >= len(asked) else f"{line} Check that both use the same patient id, or give --column."


def _patient_key(row: Row) -> PatientKey | None:
    patient_id = row.value("patient_id")
    return row.fields.get("patient_key") or (table_key(patient_id) if patient_id else None)


def _cases(rows: Sequence[Row], options: ReadOptions) -> list[Case]:
    """Refuses a file in which no row is a message; otherwise a bad row is an error on that message alone."""
    dates = DateColumn(options.date_order)
    for row in rows:
        dates.see(row.value("date"))
        dates.see(row.value("birth_date"))
    cases = [_case(row, dates) for row in rows]
    for name in ("message", "id"):
        if rows and not any(row.text(name) or row.flags for row in rows):
            raise ChartciteError(f"{rows[0].where}: {rows[0].problem or _missing(name)}")
    return cases


def _missing(name: str) -> str:
    return f"`{name}` is missing, empty or not text. Add it, or name its column with --column {name}=NAME."


def _bounded(text: str | None) -> str | None:
    """A text this long is an error. Its two ends are still shown, and read for danger."""
    most = limits.MESSAGE_CHARACTERS
    return f"{text[:most]} […] {text[-most:]}" if text and len(text) > 2 * most else text


def _case(row: Row, dates: DateColumn) -> Case:
    full_name = " ".join(filter(None, (row.value("first_name"), row.value("last_name"))))
    born = dates.read(row.value("birth_date"))
    if born and born > datetime.date.today():  # A year of two digits
        born = born.replace(year=born.year - 100) if str(born.year) not in str(row.value("birth_date")) else None
    key = _patient_key(row)
    is_literal = key and key.system == RESOURCE_ID and not row.fields.get("patient_is_urn")
    message = Message(
        id=row.value("id") or row.where,
        message=unicodedata.normalize("NFC", _bounded(row.value("message")) or "").replace("\xa0", " "),
        note=row.text("note"),
        patient_id=row.value("patient_id"),
        clinician_question=row.value("clinician_question"),
        date=dates.read(row.value("date")),
        patient_name=full_name or row.value("patient_name") or row.value("patient_label"),
        birth_date=born,
        subject=_bounded(row.value("subject")),
        priority=priority if (priority := plain(row.value("priority") or "")) in words("urgent") else None,
        patient_reference=f"Patient/{key.value}" if key and is_literal else None,
        patient_system=key.system if key and key.system not in ("", RESOURCE_ID, UNNAMED) else None,
    )
    case = Case(message, flags=row.flags)
    if row.fields.get("sent_by_proxy"):
        case = case.flagged("not_the_patient: sent by a relative or proxy")
    if (row.value("date") and not message.date) or (row.value("birth_date") and not born):
        case = case.flagged(date_unread(row.where))
    if row.problem:
        return case.failed(f"{row.where}: {row.problem}")
    status = plain(row.value("status") or "")
    row = row.changed(entered_in_error=status in words("withdrawn"), not_sent=status in words("unsent"))
    if reasons := [name for name in _NO_DRAFT if row.fields.get(name)]:
        return replace(case, status="no_question").flagged(*reasons)
    for name in ("message", "id"):
        if row.text(name) is None:
            return case.failed(f"{row.where}: {_missing(name)}")
    for name, limit in _LIMITS.items():
        if len(row.text(name) or "") > limit:
            return case.failed(f"{row.where}: the {name} is over the limit of {limit:,} characters. Split it.")
    return case


def _with_notes(case: Case, key: PatientKey | None, chart: Chart | None, directory: Directory) -> Case:
    """Give a case its message's own note or else its patient's, or end it in an error that says what is missing."""
    born, patient = case.message.birth_date, chart.patient if chart else None
    is_stranger = bool(patient and born and patient.birth_date and born != patient.birth_date)
    if key and patient and not is_stranger:
        resource = key if case.message.patient_reference else patient.resource
        known = replace(
            case.message,
            patient_id=resource.value if resource and key.system == RESOURCE_ID else case.message.patient_id,
            patient_reference=directory.reference(resource) if resource else None,
            patient_name=case.message.patient_name or patient.name,
            birth_date=born or patient.birth_date,
        )
        case = replace(case, message=known)
    message = case.message
    if case.status or any(note.text.strip() for note in case.notes):
        return case
    if message.note:
        return replace(case, notes=(Note(message.id, message.note, message.patient_id),))
    if chart is None:
        return case.failed(
            "The note is empty or missing, and there is no patient id. Give `note`, or --column patient_id=NAME."
        )
    if chart.error or is_stranger:
        return case.failed(chart.error or "The message and the notes give different birth dates. Check the patient id.")
    case = replace(case, notes=chart.all_notes).flagged(*chart.flags)
    if case.notes:
        return case
    if chart.flags:
        return case.failed("This patient's notes are all empty or unreadable. The flags say why.")
    return case.failed(NO_NOTES)
