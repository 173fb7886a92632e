"""Words compared whole, whatever their form: "took" is "taken", and "hysteroscopy" is not "hysterectomy"."""

from functools import cache, lru_cache
from typing import Any


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    from simplemma import lemmatize

    word = word.lower()
    return str(_stemmer().stemWord(lemmatize(word, lang="en").lower())) if word.isalpha() and len(word) > 1 else word


@cache
def _stemmer() -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer("english")
