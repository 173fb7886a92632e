"""Runs a tagger that `train tagger` wrote."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from chartcite.data.conll import OUTSIDE
from chartcite.runtime.conversion import converted
from chartcite.runtime.encoder import Encoder, windows_of
from chartcite.runtime.hub import locate

WEIGHTS_FILE = "weights.safetensors"


class Tagged(NamedTuple):
    start: int
    end: int
    kind: str


class Tagger:
    """`base` with the weights in `folder`."""

    def __init__(self, base: str, folder: Path) -> None:
        weights = folder / WEIGHTS_FILE
        self._encoder = Encoder(converted("token_scorer", base=locate(base), weights=weights, answers=False))

    def __call__(self, sentence: str) -> list[Tagged]:
        """Each run of words of one kind. A word takes the tag of its first token."""
        windows = windows_of(self._encoder.tokenizer, self._encoder.window, sentence)
        words: dict[int, Tagged] = {}
        for window, logits in zip(windows, self._encoder.run([window.ids for window in windows]), strict=True):
            for word, (start, end), best in zip(window.word_ids, window.offsets, logits.argmax(axis=1), strict=True):
                if word is not None:
                    words[word] = words.get(word, Tagged(start, end, self._encoder.labels[best]))._replace(end=end)
        runs = (list(run) for kind, run in groupby(words.values(), lambda word: word.kind) if kind != OUTSIDE)
        return [run[0]._replace(end=run[-1].end) for run in runs]
