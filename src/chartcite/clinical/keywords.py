"""Note text as the ranker, the retriever and the aligner read it: spelled out, explained, or reduced to keywords."""

import re
from functools import cache, lru_cache

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.rules import load_yaml

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ies|es|e|s|y)$")
_STEM_LETTERS = 6
_REMEMBERED = 4096  # several stages ask for the same batch's sentences


@cache
def _stopwords() -> frozenset[str]:
    return frozenset(load_yaml("stopwords.yaml")["stopwords"].split())


def keywords(text: str) -> list[str]:
    """The stems of the content words and the numbers, in order."""
    stopwords = _stopwords()
    return [_stem(word) for word in _WORD.findall(text.lower()) if word not in stopwords]


@lru_cache(maxsize=16 * _REMEMBERED)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM_LETTERS]


@lru_cache(maxsize=_REMEMBERED)
def spelled_out(text: str, heading: str = "") -> str:
    """The text on one line, with its shorthand expanded."""
    return load_glossary().expand(" ".join(text.split()), heading)


@lru_cache(maxsize=_REMEMBERED)
def explained(text: str, heading: str = "") -> str:
    """The spelled-out text, followed by the generic names of its brands and the plain meanings of its terms."""
    glossary, plain = load_glossary(), spelled_out(text, heading)
    notes = []
    for drug in glossary.drugs(plain):
        notes += [drug.entry.generic] if drug.entry.generic not in plain.lower() else []
        notes.append(drug.entry.meaning)
    notes += [term.entry.meaning for term in glossary.terms(plain)]
    meanings = ", ".join(dict.fromkeys(re.sub(r"^(?:an?|the) ", "", note) for note in notes if note))
    return f"{plain} ({meanings})" if meanings else plain
