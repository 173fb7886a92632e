"""The words that a rewrite may use: its statement's own, and a closed list of linking words."""

import re
from functools import cache
from typing import NamedTuple

from chartcite.clinical.people import PRONOUNS
from chartcite.clinical.rules import load_yaml
from chartcite.clinical.tokens import whole_words
from chartcite.composing.lexicon import verb_of

_PAUSES = frozenset(",;:.")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    is_free: bool
    """True for a linking word, a pause, a frame or a mention of the patient. All else is content."""

    @property
    def lemma(self) -> str:
        word = self.text.lower()
        return verb.base if (verb := verb_of(word)) else word


def tokens(text: str, sex: str = "any") -> list[Token]:
    """The words, numbers and signs of a text about a patient of this sex."""
    frames = [range(*frame.span()) for frame in re.finditer(load_yaml("linking_words.yaml")["frame"], text, re.I)]
    return [
        Token(word.words, word.start, word.end, word.key in _free(sex) or any(word.start in at for at in frames))
        for word in whole_words(text)
    ]


def content(text: str, sex: str = "any") -> list[Token]:
    return [token for token in tokens(text, sex) if not token.is_free]


@cache
def _free(sex: str) -> frozenset[str]:
    linking = load_yaml("linking_words.yaml")["linking"].split()
    return _PAUSES.union(linking, PRONOUNS.get(sex, ())[:3], ["patient", "patient's"])
