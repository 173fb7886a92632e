"""Small fully connected networks, logistic regression among them, run in numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from chartcite.runtime.sessions import Floats


@dataclass(frozen=True)
class Dense:
    """Layers with ReLU between them, and one probability out."""

    weights: Sequence[NDArray[Any]]
    biases: Sequence[NDArray[Any]]

    def __call__(self, rows: NDArray[Any]) -> Floats:
        for weight, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            rows = np.maximum(rows @ weight + bias, 0)
        logits = (rows @ self.weights[-1] + self.biases[-1])[..., 0]
        return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), dtype=np.float32)

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = {name: array.astype(np.float32) for name, array in load_file(path).items()}
        layers = range(len(saved) // 2)
        return cls([saved[f"{layer}.weight"] for layer in layers], [saved[f"{layer}.bias"] for layer in layers])

    def save(self, path: Path) -> None:
        arrays = {f"{layer}.weight": weight for layer, weight in enumerate(self.weights)}
        arrays |= {f"{layer}.bias": bias for layer, bias in enumerate(self.biases)}
        save_file({name: np.ascontiguousarray(array, dtype=np.float16) for name, array in arrays.items()}, path)
