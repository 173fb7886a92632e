"""The one way in which text is cut into tokens, and tokens into words."""

import re
from functools import lru_cache
from typing import NamedTuple

TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|\S")
_JOINS_DIGITS = frozenset(".,/:")


class Token(NamedTuple):
    """`text[start:end] == words`."""

    start: int
    end: int
    words: str

    @property
    def key(self) -> str:
        return self.words.lower().replace("’", "'")


@lru_cache(maxsize=256)  # Each dictionary in turn reads the same text.
def tokens(text: str) -> tuple[Token, ...]:
    """Runs of letters, numbers and single signs: "q4.5h" is three tokens."""
    return tuple(Token(*token.span(), token[0]) for token in TOKEN.finditer(text))


def whole_words(text: str) -> list[Token]:
    """The tokens, with those of one word or value joined: "A1c", "don't", "120/80". A unit stays apart: "5", "mg"."""
    words: list[Token] = []
    for token in tokens(text):
        if reach := _joined(words, token):
            start = words[-reach].start
            words[-reach:] = [Token(start, token.end, text[start : token.end])]
        else:
            words.append(token)
    return words


def _joined(words: list[Token], token: Token) -> int:
    """How many of the last words the token joins."""
    if not words or words[-1].end != token.start or not token.words[0].isalnum():
        return 0
    if words[-1].words[0].isalpha():
        return 1
    if len(words) < 2 or words[-2].end != words[-1].start:
        return 0
    if token.words[0].isdigit():
        return 2 * (words[-1].words in _JOINS_DIGITS and words[-2].words[0].isdigit())
    return 2 * (words[-1].key == "'" and words[-2].words[0].isalpha())


def one_line(text: str) -> str:
    return " ".join(text.split())
