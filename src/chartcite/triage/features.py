"""A text's words, spellings and danger cues as a sparse vector. Hashing keeps training words out of the model."""

import re
from collections.abc import Iterable
from itertools import combinations, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from chartcite.runtime.sessions import Floats
from chartcite.triage.cues import danger_cues, plain

SLOTS = 2**17
_TOKEN = re.compile(r"\w+|\?")  # Part of a trained model's format, like an encoder's own tokenizer.
_LETTERS = 4
_CUE_VALUE = 0.125


def _slots(names: Iterable[str]) -> list[int]:
    return [crc32(name.encode()) % SLOTS for name in names]


def features(text: str) -> tuple[NDArray[np.intp], Floats]:
    """The slots that the text fills, and their values. Words and spellings each have unit length in any text."""
    tokens = _TOKEN.findall(plain(text))
    words = {*tokens, *map(" ".join, pairwise(tokens))}
    spellings = {f"#{f'<{token}>'[at : at + _LETTERS]}" for token in tokens for at in range(len(token) - 1)}
    cues = danger_cues(text)
    present = sorted(group for group, told in cues if told == "present")
    signs = {f"{group}:{told}" for group, told in cues} | {f"{a}+{b}" for a, b in combinations(present, 2)}
    slots: list[int] = []
    values: list[float] = []
    for names, value in (
        (words, max(len(words), 1) ** -0.5),
        (spellings, max(len(spellings), 1) ** -0.5),
        (signs, _CUE_VALUE),
    ):
        slots += sorted(_slots(names))
        values += [value] * len(names)
    return np.array(slots, dtype=np.intp), np.array(values, dtype=np.float32)
