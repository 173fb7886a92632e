"""A text reduced to the stems of its content words."""

import re
from functools import lru_cache

from chartcite.clinical.rules import word_set
from chartcite.clinical.tokens import TOKEN

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ies|es|e|ys?|s)$")
_STEM_LETTERS = 6


def keywords(text: str) -> list[str]:
    """The stems of the content words and the numbers, in order."""
    stopwords = word_set("stopwords.yaml", "stopwords")
    return [_stem(word) for word in TOKEN.findall(text.lower()) if word[0].isalnum() and word not in stopwords]


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM_LETTERS]
