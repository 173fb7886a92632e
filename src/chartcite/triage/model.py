"""The triage model: a tuned encoder and a linear model of words and cues, whose scores are averaged."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file

from chartcite.runtime.sessions import Floats
from chartcite.triage.features import features

URGENT, ASKS, FIRST_TOPIC = 0, 1, 2
"""The columns of a score: log-odds that a text tells of danger now, and that it needs a clinical answer.
Then one for each of `TOPICS`, if the model learnt them."""
ENCODER_FILE = "encoder.safetensors"
HEADS_FILE = "heads.safetensors"


@dataclass(frozen=True)
class Heads:
    """Linear layers over a text's embedding and over its `features`."""

    embedding: Floats
    words: Floats
    bias: Floats

    def __call__(self, text: str, embedding: Floats) -> Floats:
        return np.asarray((embedding @ self.embedding + self.of_words(text)) / 2, dtype=np.float32)

    def of_words(self, text: str) -> Floats:
        slots, values = features(text)
        return np.asarray(values @ self.words[slots] + self.bias)

    @property
    def has_topics(self) -> bool:
        return len(self.bias) > FIRST_TOPIC

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**{name: array.astype(np.float32) for name, array in load_file(path).items()})

    def save(self, path: Path) -> None:
        save_file({name: np.ascontiguousarray(array, dtype=np.float16) for name, array in vars(self).items()}, path)
