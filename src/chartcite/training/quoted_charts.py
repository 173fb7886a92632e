"""Reads charts whose notes are whole texts, and whose messages are labelled with quotations from them."""

import datetime
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from chartcite.clinical.layout.notes import split_notes
from chartcite.clinical.parsing import parse
from chartcite.data.archehr import LabelledCase
from chartcite.data.archehr_key import read_bytes
from chartcite.data.labelled_charts import read_chart_lines
from chartcite.data.labelled_messages import LabelledMessage
from chartcite.data.records import Case, Message, Note, Relevance, Sentence

_SHAPE = (
    '{"patient_id", "notes": [{"date", "text"}], "messages": [{"message", "expect", "must_cite", "must_not_cite"}]}'
)
_SHARE_IN_REPLY = 0.5
_TRIAGE_LABELS = {"urgent": "urgent", "route": "no_question"}


def is_quoted(path: str | Path) -> bool:
    return b'"must_cite"' in read_bytes(path).partition(b"\n")[0]


def read_quoted_charts(path: str | Path) -> list[LabelledCase]:
    return read_chart_lines(path, _cases, _SHAPE)


def read_charts_messages(path: str | Path) -> list[LabelledMessage]:
    """The charts' messages, labelled for triage."""
    return read_chart_lines(path, _messages, _SHAPE)


def _messages(chart: dict[str, Any]) -> Iterator[LabelledMessage]:
    """A refill that needs an answer is left out: only the chart shows that it does."""
    for item in chart["messages"]:
        text = "\n".join(filter(None, [item.get("subject"), item["message"]]))
        label = _TRIAGE_LABELS.get(item["expect"], "question")
        if (item.get("topic"), label) != ("refill", "question"):
            yield LabelledMessage(label, text, f"{chart['patient_id']} {label}", item.get("topic"))


def _cases(chart: dict[str, Any]) -> Iterator[LabelledCase]:
    """What a held message must not be told is its evidence all the same: it is what the message asks about."""
    patient = str(chart["patient_id"])
    notes = tuple(
        Note(f"{patient}-n{number}", note["text"], date=datetime.date.fromisoformat(note["date"]))
        for number, note in enumerate(chart["notes"], 1)
    )
    sentences = split_notes(notes)
    for number, item in enumerate(chart["messages"], 1):
        if item["expect"] not in ("answer", "decline", "hold"):
            continue
        needed, wrong = (_quoted(item[name], notes, sentences) for name in ("must_cite", "must_not_cite"))
        needed, wrong = (needed | wrong, set()) if item["expect"] == "hold" else (needed, wrong)
        if needed or item["expect"] == "decline":
            in_reply = _in_reply(item.get("reply", ""), sentences) - wrong
            relevance: dict[str, Relevance] = {
                one.id: "essential" if one.id in needed else "supplementary" if one.id in in_reply else "not-relevant"
                for one in sentences
            }
            message = Message(f"{patient}-{number}", item["message"], subject=item.get("subject"))
            yield LabelledCase(Case(message, notes), patient, relevance)


def _quoted(quotations: Sequence[str], notes: Sequence[Note], sentences: Sequence[Sentence]) -> set[str]:
    """The sentences that the last occurrence of each quotation touches."""
    found = set()
    for words in quotations:
        note = next((note for note in reversed(notes) if words in note.text), None)
        if note is None:
            raise ValueError("a quotation is in no note")
        start = note.text.rindex(words)
        own = (one for one in sentences if one.note_id == note.note_id)
        found |= {one.id for one in own if one.start < start + len(words) and start < one.end}
    return found


def _in_reply(reply: str, sentences: Sequence[Sentence]) -> set[str]:
    said = parse(reply).implied
    stems = ((one.id, parse(one).stems) for one in sentences)
    return {id for id, own in stems if len(own & said) > max(2, _SHARE_IN_REPLY * len(own))}
