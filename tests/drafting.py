"""Builds small cases for the writers' tests."""

from chartcite.clinical.layout.notes import split_notes
from chartcite.data.records import Case, Evidence, Message, Note


def case_of(notes, message="What happened to me?", audience="patient", essential=None, scores=None):
    """A ranked case. `essential` holds a piece of each essential sentence; by default all of them are."""
    notes = (Note("n1", notes),) if isinstance(notes, str) else tuple(notes)
    sentences = split_notes(notes)
    evidence = tuple(
        Evidence(sentence, "essential", next((v for k, v in (scores or {}).items() if k in sentence.text), 0.5))
        for sentence in sentences
        if essential is None or any(piece in sentence.text for piece in essential)
    )
    return Case(Message("m1", message), notes, audience, sentences=sentences, evidence=evidence)


def text_of(draft):
    return " ".join(sentence.text for sentence in draft)
