"""The tuned link model: an encoder, a small network over the pair features, and its thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from chartcite.citation.features import link_features
from chartcite.data.records import Sentence
from chartcite.runtime.dense import Dense
from chartcite.runtime.encoder import Encoder, load_encoder
from chartcite.runtime.sessions import Floats
from chartcite.runtime.tuned import open_tuned

NETWORK_FILE = "links.safetensors"
_BEST_LINK_SHARE = 0.5  # a sentence's best source is cited at this share of the threshold


def chosen_links(probabilities: Floats, threshold: float) -> list[list[int]]:
    """For each answer sentence, the positions of its sources."""
    return [
        np.flatnonzero(row >= max(min(threshold, row.max()), _BEST_LINK_SHARE * threshold)).tolist()
        for row in probabilities
    ]


@dataclass(frozen=True)
class LinkModel:
    encoder: Encoder
    network: Dense
    threshold: float

    @classmethod
    def load(cls, folder: str | None) -> Self:
        tuned = open_tuned(folder, "aligner")
        encoder = load_encoder(tuned.settings["base"])
        return cls(encoder, Dense.load(tuned.folder / NETWORK_FILE), tuned.settings["threshold"])

    def link(self, answers: Sequence[str], sources: Sequence[Sentence]) -> list[list[int]]:
        return chosen_links(self.network(link_features(self.encoder, answers, sources)), self.threshold)
