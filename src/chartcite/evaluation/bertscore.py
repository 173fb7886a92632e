"""BERTScore (Zhang et al. 2020) with the ArchEHR-QA settings: DistilBERT's layer 4, no idf, rescaled F1."""

from collections.abc import Sequence

import numpy as np

from chartcite.evaluation.concepts import medical_weights
from chartcite.runtime.encoder import Encoder, load_encoder, windows_of
from chartcite.runtime.sessions import Floats, unit_rows

MODEL = "distilbert/distilbert-base-uncased"
LAYERS = 4
BASELINE = 0.6014007
"""The F1 of unrelated English sentences at this layer, as BERTScore's authors published it."""


class BertScore:
    """100 for equal texts, about 0 for unrelated ones. Another model is read at its last layer, and not rescaled."""

    def __init__(self, model: str = MODEL) -> None:
        self._encoder: Encoder = load_encoder(model, layers=LAYERS if model == MODEL else None, int8=False)
        self._baseline = BASELINE if model == MODEL else 0.0

    def official(self, prediction: str, reference: str) -> float:
        """The organisers' measure reads only the first window of a long text, so this one must too."""
        ours, theirs = (self._unit_states(text)[: self._encoder.window] for text in (prediction, reference))
        return self._f1(ours @ theirs.T, *([0, *[1] * (len(states) - 2), 0] for states in (ours, theirs)))

    def plain_and_medical(self, prediction: str, reference: str) -> tuple[float, float]:
        """The score of the whole texts, and the same with more weight on medical words (Ben Abacha et al. 2023)."""
        similarity = self._unit_states(prediction) @ self._unit_states(reference).T
        weights = [self._weights(text) for text in (prediction, reference)]
        return self._f1(similarity, *(np.sign(side).tolist() for side in weights)), self._f1(similarity, *weights)

    def _f1(self, similarity: Floats, ours: Sequence[float], theirs: Sequence[float]) -> float:
        """Special tokens can be matched, but weigh nothing themselves."""
        f1 = 0.0
        if any(ours) and any(theirs):
            precision = np.average(similarity.max(axis=1), weights=ours)
            recall = np.average(similarity.max(axis=0), weights=theirs)
            f1 = float(2 * precision * recall / (precision + recall))
        return 100 * (f1 - self._baseline) / (1 - self._baseline)

    def _weights(self, text: str) -> list[float]:
        windows = windows_of(self._encoder.tokenizer, self._encoder.window, text)
        offsets = [span for window in windows for span in window.offsets]
        return [weight * (end > 0) for weight, (_, end) in zip(medical_weights(text, offsets), offsets, strict=True)]

    def _unit_states(self, text: str) -> Floats:
        return unit_rows(self._encoder.token_states([text])[0])
