"""Running the ranker's tuned readers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chartcite.data.records import Sentence
from chartcite.ranking.features import FEATURE_COUNT, sentence_features
from chartcite.ranking.layout import READERS, query_pieces
from chartcite.runtime.conversion import converted
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import Floats, Graph


class Reading(NamedTuple):
    """Uncalibrated logits, one column a reader."""

    essential: Floats
    relevant: Floats
    answerable: Floats


class Readers:
    """The readers in a model folder, given the base model of each."""

    def __init__(self, folder: Path, bases: dict[str, str], int8: bool = True) -> None:
        self.encoders = {
            name: load_encoder(base, weights=folder / f"{name}.safetensors", int8=int8) for name, base in bases.items()
        }
        self._heads = {
            name: Graph(
                converted("ranker_head", weights=folder / f"{name}-head.safetensors", features=FEATURE_COUNT)
                / "model.onnx"
            )
            for name in bases
        }

    def read(self, query: str, sentences: Sequence[Sentence]) -> Reading:
        features = sentence_features(query, sentences)
        by_sentence, by_case = zip(*(self._read(name, query, sentences, features) for name in self._heads), strict=True)
        logits = np.stack(by_sentence, axis=2)
        return Reading(logits[:, 0], logits[:, 1], np.concatenate(by_case))

    def _read(self, name: str, query: str, sentences: Sequence[Sentence], features: Floats) -> tuple[Floats, Floats]:
        encoder, outputs = self.encoders[name], []
        for piece in query_pieces(encoder.tokenizer, query):
            layout = READERS[name](encoder.tokenizer, piece, sentences)
            tokens = np.concatenate(encoder.run(layout.ids, layout.types))
            asked = tokens[layout.query].mean(axis=0)
            outputs.append(
                self._heads[name](
                    tokens=tokens, members=layout.members, lengths=layout.lengths, query=asked, features=features
                )
            )
        by_sentence, by_case = zip(*outputs, strict=True)
        return np.max(by_sentence, axis=0), np.max(by_case, axis=0)
