"""Measures on the glossary's concepts: its clinical terms and its drugs. They are not UMLS's, so this is no MEDCON."""

from collections.abc import Sequence

from chartcite.clinical.glossary import load_glossary
from chartcite.evaluation.sentences import plain_sentences

MEDICAL_WEIGHT = 2.0
"""1 + α, with the α = 1 of Ben Abacha et al. (2023)."""


def concepts(text: str) -> set[str]:
    """Shorthand counts as what it stands for, and a brand as its generic drug."""
    return {name for sentence in plain_sentences(text) for name in _named(sentence)}


def concept_overlap(prediction: str, reference: str) -> tuple[int, int]:
    """The part and the whole of concept F1."""
    predicted, wanted = concepts(prediction), concepts(reference)
    return 2 * len(predicted & wanted), len(predicted) + len(wanted)


def faithful_recall(source: str, prediction: str, reference: str) -> tuple[int, int]:
    """FaR (Shing et al. 2021): how many of the concepts in both source and reference are predicted, and of how many."""
    wanted = concepts(source) & concepts(reference)
    return len(wanted & concepts(prediction)), len(wanted)


def medical_weights(text: str, offsets: Sequence[tuple[int, int]]) -> list[float]:
    """The weight of each token of `text`: more if it is part of a concept, or of shorthand for one."""
    glossary = load_glossary()
    spans = [(found.start, found.end) for found in glossary.terms(text)]
    spans += [(found.start, found.end) for found in glossary.drugs(text)]
    spans += [(start, end) for start, end, words in glossary.expansions(text) if _named(words)]
    medical = {position for start, end in spans for position in range(start, end)}
    return [1.0 if medical.isdisjoint(range(start, end)) else MEDICAL_WEIGHT for start, end in offsets]


def _named(text: str) -> list[str]:
    glossary = load_glossary()
    names = [found.entry.term for found in glossary.terms(text)]
    return [name.lower() for name in names + [found.entry.generic for found in glossary.drugs(text)]]
