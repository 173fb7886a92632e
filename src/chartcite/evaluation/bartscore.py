"""BARTScore (Yuan et al. 2021): how likely a summariser finds one text, given another."""

import numpy as np

from chartcite.clinical.symbols import spell_symbols
from chartcite.evaluation.concepts import medical_weights
from chartcite.runtime.encoder import windows_of
from chartcite.runtime.generator import Generator

MODEL = "facebook/bart-large-cnn"
_MARGIN = 8  # A piece cut out of a text may take a few more tokens on its own.


def bartscore(generator: Generator, given: str, text: str) -> tuple[float, float]:
    """The mean log-probability of the tokens of `text`, and the same with more weight on medical words.

    Each window of `text` is scored by the window of `given` that makes it likeliest.
    """
    prompts = _windows(generator, given)
    scores: list[float] = []
    weights: list[float] = []
    for piece in _windows(generator, text):
        scores += max(generator.score([(prompt, piece) for prompt in prompts]), key=sum)
        weights += medical_weights(piece, generator.tokenizer.encode(piece).offsets)
    return float(np.mean(scores)), float(np.average(scores, weights=weights))


def _windows(generator: Generator, text: str) -> list[str]:
    plain = spell_symbols(" ".join(text.split()))
    windows = windows_of(generator.tokenizer, generator.window - _MARGIN, plain)
    ends = [max((end for _, end in window.offsets), default=0) for window in windows]
    return [plain[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
