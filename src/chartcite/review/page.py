"""The review page: one offline file that joins the assets and the batch.

Each message and each note is a JSON block on a line of its own. The page parses a note only when it shows it.
"""

import base64
import datetime
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Any

from chartcite.composing.flags import sensitive_patterns
from chartcite.data.private_files import private_file
from chartcite.data.records import Note
from chartcite.data.results import Answered, EditResult, Outcome, Results
from chartcite.review.changes import changed_words
from chartcite.review.decisions import digest, message_key
from chartcite.review.flags import explain
from chartcite.review.places import Places

OTHER_NOTES = 5
"""A message shows every note that holds its evidence, and this many of the newest others."""

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = "dom messages decisions_file store history queue notes flags detail deciding keys main"
"""They share one scope, in this order. Only `store` knows where decisions are kept."""
_IN_PERSON = ("hold", "not_english")
"""Like an urgent message, one with these flags gets no reply to paste."""
_MESSAGE = '<script type="application/json" class="message">'
_END = "</script>\n"


def write(path: Path, results: Results) -> None:
    with private_file(path) as file:
        file.writelines(part.encode() for part in _parts(results))


def outcomes(path: Path) -> Iterator[Outcome]:
    with path.open(encoding="utf-8") as file:
        for line in file:
            if line.startswith(_MESSAGE):
                entry = json.loads(line.removeprefix(_MESSAGE).removesuffix(_END))
                yield Outcome(entry["batch"], entry["status"], entry["urgent"], entry["error"])


def _parts(results: Results) -> Iterator[str]:
    style = _asset("page.css")
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS.split())
    opening, closing = (
        Template(half).substitute(style=style, script=script, style_hash=_hash(style), script_hash=_hash(script))
        for half in _asset("page.html").split("<!-- the batch -->\n")
    )
    yield opening
    topics = [(topic, found.pattern, "gi" if found.flags & re.I else "g") for topic, found in sensitive_patterns()]
    yield f'<script type="application/json" id="topics">{_json(topics)}{_END}'
    embedded: dict[str, int] = {}
    keys: Counter[str] = Counter()
    for item in results:
        notes = _notes_to_show(item)
        for note in notes:
            if note.text not in embedded:
                embedded[note.text] = len(embedded)
                yield f'<script type="application/json" id="note-{embedded[note.text]}">{_json(note.text)}{_END}'
        key = message_key(item.case.message)
        keys[key] += 1
        shown = [
            {"id": note.note_id, "type": note.type, "date": note.date, "block": embedded[note.text]} for note in notes
        ]
        yield _MESSAGE + _json(_entry(item, notes) | {"key": f"{key}-{keys[key]}", "notes": shown}) + _END
    yield closing


def _entry(item: Answered, notes: list[Note]) -> dict[str, Any]:
    message, result = item.case.message, item.result
    text = f"{message.subject}\n\n{message.message}" if message.subject else message.message
    flags, places = list(map(explain, result["flags"])), Places(text, notes, result)
    in_person = result["urgent"] or any(flag.code in _IN_PERSON for flag in flags)
    # What a stage worded for the patient does not even enter the file.
    answer, sentences = (None, []) if in_person else (result["answer"], result["sentences"])
    spans = {
        name: [{field: value for field, value in found.items() if field != "text"} for found in evidence]
        for name, evidence in (("evidence", result["evidence"]), ("nearest", result["nearest"]))
    }
    return {
        **result,
        **spans,
        "answer": answer,
        "sentences": [{**sentence, "edits": list(map(_edit, sentence["edits"]))} for sentence in sentences],
        "in_person": in_person,
        "fingerprint": "d" + digest([answer, in_person, [found["text"] for found in result["evidence"]]]),
        "flags": [flag._asdict() | {"places": [place._asdict() for place in places.of(flag)]} for flag in flags],
        "notes_read": len(result["notes_read"]),
        "message": text,
        "date": message.date,
        "patient_name": message.patient_name,
        "patient_reference": message.patient_reference,
        "patient_system": message.patient_system,
        "birth_date": message.birth_date,
    }


def _edit(edit: EditResult) -> dict[str, Any]:
    return {"kind": edit["kind"], "runs": changed_words(edit["before"], edit["after"])}


def _notes_to_show(item: Answered) -> list[Note]:
    """Those with evidence first, and the newest first."""
    needed = {found["note_id"] for found in (*item.result["evidence"], *item.result["nearest"])}
    notes = sorted(item.case.notes, key=lambda note: note.date or datetime.date.min, reverse=True)
    others = [note for note in notes if note.note_id not in needed]
    return [note for note in notes if note.note_id in needed] + others[:OTHER_NOTES]


def _json(value: Any) -> str:
    """With no `<`, no text can end its block or open a tag."""
    return json.dumps(value, default=str, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
