"""The review page: its assets joined into one offline file with a batch, or served without one.

In the file, each message and each note is a JSON block on a line of its own. A note is parsed only when shown.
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
from chartcite.data.records import Message, Note
from chartcite.data.results import Answered, EditResult, Outcome, Result, Results
from chartcite.review.changes import changed_words
from chartcite.review.decisions import REASONS, digest, message_key
from chartcite.review.flags import explain
from chartcite.review.places import Places

OTHER_NOTES = 5
"""A message shows every note that holds its evidence, and this many of the newest others."""

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = "dom messages sentences {keeper} history queue notes flags detail deciding keys main"
"""They share one scope, in this order. Only the keeper's `store` knows where messages and decisions are kept."""
_KEEPERS = {"file": "decisions_file file_store", "server": "requests saving hints server_store"}
_BATCH = "<!-- the batch -->\n"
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


def frame(keeper: str) -> tuple[str, str]:
    """The page before and after its messages. `keeper` is `file` or `server`: where decisions are kept."""
    opening, closing = assembled("page.html", _SCRIPTS.format(keeper=_KEEPERS[keeper]), keeper == "server").split(
        _BATCH
    )
    topics = [(topic, found.pattern, "gi" if found.flags & re.I else "g") for topic, found in sensitive_patterns()]
    rules = _json({"topics": topics, "reasons": REASONS})
    return f'{opening}<script type="application/json" id="rules">{rules}{_END}', closing


def assembled(html: str, scripts: str, is_served: bool) -> str:
    """One of the assets' pages, with a policy under which only these scripts run."""
    style = _asset("page.css")
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in scripts.split())
    policy = f"default-src 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'; base-uri 'none'; "
    policy += (
        "form-action 'none'; require-trusted-types-for 'script'; img-src data:" + "; connect-src 'self'" * is_served
    )
    return Template(_asset(html)).substitute(style=style, script=script, policy=policy)


def _parts(results: Results) -> Iterator[str]:
    opening, closing = frame("file")
    yield opening
    embedded: dict[str, int] = {}
    keys: Counter[str] = Counter()
    for item in results:
        entry = entry_of(item)
        for note in entry["notes"]:
            if (text := note.pop("text")) not in embedded:
                embedded[text] = len(embedded)
                yield f'<script type="application/json" id="note-{embedded[text]}">{_json(text)}{_END}'
            note["block"] = embedded[text]
        key = message_key(item.case.message)
        keys[key] += 1
        yield _MESSAGE + _json(entry | {"key": f"{key}-{keys[key]}"}) + _END
    yield closing


def is_in_person(result: Result) -> bool:
    """Whether there must be no reply to paste."""
    return result["urgent"] or any(flag.partition(":")[0] in ("hold", "not_english") for flag in result["flags"])


def draft_of(result: Result) -> str:
    """What the reply box starts with."""
    return "" if is_in_person(result) else re.sub(r"\r\n?", "\n", result["answer"] or "")


def shown_text(message: Message) -> str:
    return f"{message.subject}\n\n{message.message}" if message.subject else message.message


def entry_of(item: Answered) -> dict[str, Any]:
    """All that the page shows of one message."""
    message, result, notes = item.case.message, item.result, notes_to_show(item)
    text, in_person = shown_text(message), is_in_person(result)
    flags, places = list(map(explain, result["flags"])), Places(text, notes, result)
    # What a stage worded for the patient does not even enter the file.
    answer = None if in_person else result["answer"]
    worded = {
        name: [{**one, "edits": list(map(_edit, one["edits"]))} for one in sentences if not in_person]
        for name, sentences in (("sentences", result["sentences"]), ("spare", result.get("spare", [])))
    }
    spans = {
        name: [{field: value for field, value in found.items() if field != "text"} for found in evidence]
        for name, evidence in (("evidence", result["evidence"]), ("nearest", result["nearest"]))
    }
    return {
        **result,
        **spans,
        **worded,
        "answer": answer,
        "in_person": in_person,
        "fingerprint": "d" + digest([answer, in_person, [found["text"] for found in result["evidence"]]]),
        "flags": [flag._asdict() | {"places": [place._asdict() for place in places.of(flag)]} for flag in flags],
        "notes": [{"id": note.note_id, "type": note.type, "date": note.date, "text": note.text} for note in notes],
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


def notes_to_show(item: Answered) -> list[Note]:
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
