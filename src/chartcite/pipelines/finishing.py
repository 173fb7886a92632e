"""The last look at each case: what must hold of a result, whichever stages made it."""

import json
from dataclasses import replace
from typing import get_args

from chartcite.data.records import Case, Status
from chartcite.data.results import result_of


def finish(given: Case, case: Case) -> Case:
    """Check `case` against the message and notes as they were read, and settle its status, answer and flags."""
    case = replace(case, message=given.message, notes=given.notes)
    if given.status == "error":
        case = case.failed(given.error or "This message could not be read.")
    elif case.status != "error" and (fault := _fault(case)):
        case = case.failed(fault)
    if case.status == "error":
        return replace(case.failed(case.error or "A stage refused this message."), nearest=())
    if case.status is None:
        case = replace(case, status="answered" if case.draft or case.answer or case.essential else "no_evidence")
        if case.draft and case.answer is None:
            case = replace(case, answer=" ".join(sentence.text for sentence in case.draft))
        if case.status == "answered" and case.answer is None:
            case = case.flagged("no_draft: this pipeline finds evidence but writes nothing")
    if any(sentence.check == "unchecked" for sentence in case.draft) and not case.has_flag("unchecked"):
        case = case.flagged("unchecked")
    return replace(case, answer=None, spare=()) if case.urgent or case.has_flag("hold") else case


def _fault(case: Case) -> str | None:
    if case.status not in (None, *get_args(Status)):
        return f"A stage set an unknown status. Use one of: {', '.join(get_args(Status))}."
    texts = {note.note_id: note.text for note in case.notes}
    for item in (*case.evidence, *case.nearest):
        sentence, text = item.sentence, texts.get(item.sentence.note_id, "")
        if not 0 <= sentence.start <= sentence.end <= len(text) or text[sentence.start : sentence.end] != sentence.text:
            return "A stage gave evidence that is not in this patient's notes as read. Stages must not edit evidence."
    known = {item.sentence.id for item in case.evidence}
    if any(citation not in known for sentence in (*case.draft, *case.spare) for citation in sentence.citations):
        return "A stage cited a sentence that is not among the evidence. Add each cited sentence to `case.evidence`."
    try:  # Found now, this fails one message. Found by a writer, it would stop the batch.
        json.dumps(result_of(case, {"name": "", "version": "", "digest": ""}), allow_nan=False)
    except (TypeError, ValueError, AttributeError):
        return "A stage set a field to a value that cannot be written. Keep to the types in chartcite.data.records."
    return None
