"""A text as the measures' models read it."""

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.notes import sentence_spans
from chartcite.gate.support import pieces


def plain_sentences(text: str) -> list[str]:
    """The sentences with their shorthand and symbols spelled out. One too long for a model comes in pieces."""
    sentences = (load_glossary().expand(" ".join(text[start:end].split())) for start, end in sentence_spans(text))
    return [sentence[start:end] for sentence in sentences for start, end in pieces(sentence)]
