"""Running the ranker's tuned encoder and its head."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chartcite.data.records import Sentence
from chartcite.ranking.features import FEATURE_COUNT, sentence_features
from chartcite.ranking.layout import query_pieces, sentence_layout
from chartcite.runtime.conversion import converted
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import Floats, Graph

ENCODER_FILE = "encoder.safetensors"
HEAD_FILE = "head.safetensors"


class Reading(NamedTuple):
    """Uncalibrated logits: two for each sentence, and one for the case."""

    essential: Floats
    relevant: Floats
    answerable: float


class Reader:
    """The weights in a model folder, on top of their `base` model."""

    def __init__(self, folder: Path, base: str, int8: bool = True) -> None:
        self._encoder = load_encoder(base, weights=folder / ENCODER_FILE, int8=int8)
        self._head = Graph(converted("ranker_head", weights=folder / HEAD_FILE, features=FEATURE_COUNT) / "model.onnx")

    def read(self, query: str, sentences: Sequence[Sentence]) -> Reading:
        return self.asker(sentences)(query)

    def asker(self, sentences: Sequence[Sentence]) -> Callable[[str], Reading]:
        """Encode the sentences once, for any number of queries."""
        layout = sentence_layout(self._encoder.tokenizer, sentences)
        tokens = np.concatenate(self._encoder.run(layout.ids))
        note = partial(self._head, tokens=tokens, members=layout.members, lengths=layout.lengths)

        def ask(query: str) -> Reading:
            features = sentence_features(query, sentences)
            pieces = self._encoder.run(query_pieces(self._encoder.tokenizer, query))
            by_sentence, by_case = zip(*(note(query=piece, features=features) for piece in pieces), strict=True)
            essential, relevant = np.max(by_sentence, axis=0).T
            return Reading(essential, relevant, float(np.max(by_case)))

        return ask
