"""Changes to a sentence: finding the smallest, and applying them so that the rest stays as it was written."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from chartcite.clinical.tokens import Token, whole_words
from chartcite.composing.lexicon import indefinite_article

_CLOSING = re.compile(r"[,.;:?!](?!\d)|\)|$")
_ARTICLE_BEFORE = re.compile(r"(?:(?<![\w'’-])a|^A)n? $")


class Change(NamedTuple):
    """`words` in place of `sentence[start:end]`."""

    start: int
    end: int
    words: str


def changes_between(before: str, after: str) -> list[Change]:
    """The changes of whole words that turn `before` into `after`, in order."""
    old, new = whole_words(before), whole_words(after)
    matcher = SequenceMatcher(None, [token.words for token in old], [token.words for token in new], autojunk=False)
    changes = []
    for operation, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if operation != "equal":
            start, end = _between_neighbours(before, old, old_from, old_to)
            words = after[slice(*_between_neighbours(after, new, new_from, new_to))]
            if before[start:end][-1:] == words[-1:] == " ":
                end, words = start + len(before[start:end].rstrip()), words.rstrip()
            if before[start:end][:1] == words[:1] == " ":
                start, words = end - len(before[start:end].lstrip()), words.lstrip()
            changes.append(Change(start, end, words))
    return changes


def _between_neighbours(text: str, tokens: Sequence[Token], first: int, stop: int) -> tuple[int, int]:
    return tokens[first - 1].end if first else 0, tokens[stop].start if stop < len(tokens) else len(text)


def applied(sentence: str, changes: Sequence[Change]) -> str:
    """The sentence with these changes, which must not overlap, and with the spaces, capital and article they need."""
    for start, end, words in sorted(changes, reverse=True):
        head, tail = sentence[:start], words + sentence[end:]
        if not words and (not head or head.endswith(" ")):
            tail = tail.lstrip(" ")
        if _CLOSING.match(tail):
            head = head.rstrip(" ")
        elif head[-1:].isalnum() and tail[:1].isalpha() and sentence[start:end].startswith(","):
            head += " "
        if not head and sentence[:1].isupper() and not tail[1:2].isupper():
            tail = tail[:1].upper() + tail[1:]
        if (article := _ARTICLE_BEFORE.search(head)) and tail[:1].isalnum():
            head = head[: article.start() + 1] + indefinite_article(tail.split()[0])[1:] + " "
        sentence = head + tail
    return sentence
