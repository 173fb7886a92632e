"""PICO-F1: do two texts name the same participants, interventions and outcomes?"""

import numpy as np
from scipy.optimize import linear_sum_assignment

from chartcite.clinical.keywords import keywords
from chartcite.evaluation.sentences import plain_sentences
from chartcite.runtime.tagger import Tagger

Element = tuple[str, frozenset[str]]
"""A kind, and the stems of the content words."""


def elements(tagger: Tagger, text: str) -> list[Element]:
    """Each element once, however often it is repeated."""
    found = [
        (span.kind, frozenset(keywords(sentence[span.start : span.end])))
        for sentence in plain_sentences(text)
        for span in tagger(sentence)
    ]
    return [element for element in dict.fromkeys(found) if element[1]]


def pico_overlap(predicted: list[Element], wanted: list[Element]) -> tuple[int, int]:
    """The part and the whole of F1. Elements of one kind that share a word match, each at most once."""
    matches = np.array(
        [[kind == its_kind and bool(words & its_words) for its_kind, its_words in wanted] for kind, words in predicted]
    ).reshape(len(predicted), len(wanted))
    return 2 * int(matches[linear_sum_assignment(matches, maximize=True)].sum()), len(predicted) + len(wanted)
