"""BERTScore (Zhang et al. 2020) with the ArchEHR-QA settings: DistilBERT's layer 4, no idf, rescaled F1."""

import numpy as np

from chartcite.runtime.encoder import Encoder, load_encoder
from chartcite.runtime.sessions import Floats

MODEL = "distilbert/distilbert-base-uncased"
LAYERS = 4
BASELINE = 0.6014007
"""The F1 of unrelated English sentences at this layer, as BERTScore's authors published it."""


def bertscore(prediction: str, reference: str) -> float:
    """100 for equal texts, about 0 for unrelated ones."""
    encoder = load_encoder(MODEL, layers=LAYERS, int8=False)
    similarity = _unit_states(encoder, prediction) @ _unit_states(encoder, reference).T
    f1 = 0.0
    if min(similarity.shape) > 2:
        # The two special tokens can be matched, but are not scored themselves.
        precision, recall = similarity.max(axis=1)[1:-1].mean(), similarity.max(axis=0)[1:-1].mean()
        f1 = float(2 * precision * recall / (precision + recall))
    return 100 * (f1 - BASELINE) / (1 - BASELINE)


def _unit_states(encoder: Encoder, text: str) -> Floats:
    # The official measure reads only the first window of a long text, so this one must too.
    states = encoder.token_states([text])[0][: encoder.window]
    return np.asarray(states / np.linalg.norm(states, axis=1, keepdims=True))
