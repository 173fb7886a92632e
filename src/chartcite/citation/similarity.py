"""WisPerMed's citation score: embeddings with ROUGE."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq

from chartcite.runtime.encoder import Encoder
from chartcite.runtime.sessions import Floats

_WORD = re.compile(r"[a-z0-9]+")


def rouge_l(answers: Sequence[str], sources: Sequence[str]) -> Floats:
    """ROUGE-L F-measure for each answer and source, as `rouge-score` gives it, without its slow table."""
    left, right = ([_WORD.findall(text.lower()) for text in texts] for texts in (answers, sources))
    return np.array([[2 * LCSseq.similarity(a, b) / (len(a) + len(b) or 1) for b in right] for a in left], np.float32)


def similarity(encoder: Encoder, answers: Sequence[str], sources: Sequence[str]) -> Floats:
    """Half ROUGE-L and half cosine, for each answer and source."""
    vectors = encoder.embed([*answers, *sources])
    return np.asarray((rouge_l(answers, sources) + vectors[: len(answers)] @ vectors[len(answers) :].T) / 2)
