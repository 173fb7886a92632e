"""Cutting a message into sentences, and into windows short enough for one sentence to count."""

import re

from chartcite.clinical.messages import message_spans
from chartcite.data.readers.limits import MESSAGE_CHARACTERS

WINDOW_WORDS = 70
_END_CHARACTERS = 1_000
_SENTENCE_WORDS = WINDOW_WORDS // 2
_WORD = re.compile(r"\S{1,60}")

Span = tuple[int, int]


def _sentence_words(message: str) -> list[list[Span]]:
    found = ([word.span() for word in _WORD.finditer(message, *span)] for span in message_spans(message))
    return [words[at : at + _SENTENCE_WORDS] for words in found for at in range(0, len(words), _SENTENCE_WORDS)]


def sentences(message: str) -> list[str]:
    """The sentences as written. One that runs on is cut into several."""
    return [message[words[0][0] : words[-1][1]] for words in _sentence_words(message)]


def windows(message: str) -> list[str]:
    """Runs of whole sentences that cover the message. Any two neighbouring sentences share a window.

    Of a message that is refused for its length, they cover only the start and the end.
    """
    if len(message) > MESSAGE_CHARACTERS:
        return windows(message[:_END_CHARACTERS]) + windows(message[-_END_CHARACTERS:])
    found: list[list[Span]] = []
    previous: list[Span] = []
    for words in _sentence_words(message):
        if found and len(found[-1]) + len(words) <= WINDOW_WORDS:
            found[-1] += words
        else:
            found.append(previous + words)
        previous = words
    return [message[words[0][0] : words[-1][1]] for words in found]
