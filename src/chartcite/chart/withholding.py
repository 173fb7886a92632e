"""Marks what never reaches a draft: words for staff, and restricted notes when a patient is to read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartcite.chart.disclosure import RULES, has
from chartcite.clinical.phrases import PhraseIndex
from chartcite.clinical.rules import load_yaml
from chartcite.data.records import Note, Sentence

_BANNER_CHARS = 250


def restricted_ids(notes: Sequence[Note], kinds: Sequence[str] | None) -> set[str]:
    """The notes that their source or their banner restricts, or whose type holds one of these phrases, or of ours."""
    phrases = PhraseIndex((kind, True) for kind in (load_yaml(RULES)["restricted_notes"] if kinds is None else kinds))
    return {note.note_id for note in notes if note.restriction or phrases.find(note.type or "") or _has_banner(note)}


def _has_banner(note: Note) -> bool:
    return any(has("restricted_banner", line) for line in note.text[:_BANNER_CHARS].splitlines())


def withheld(sentences: Sequence[Sentence], restricted: set[str] | None) -> Iterator[Sentence]:
    """`restricted` is None for a clinician. A banner within a note restricts the rest of it."""
    closed = set(restricted or ())
    for sentence in sentences:
        if restricted is not None and has("restricted_banner", sentence.statement):
            closed.add(sentence.note_id)
        if sentence.withheld:
            yield sentence
        elif has("for_staff", sentence.statement) or has("for_staff", f"{sentence.heading}: please"):
            yield replace(sentence, withheld="for_staff")
        else:
            yield replace(sentence, withheld="restricted") if sentence.note_id in closed else sentence
