"""Cutting a message into sentences, and into windows short enough for one sentence to count."""

import re

from chartcite.data.readers.limits import MESSAGE_CHARACTERS

WINDOW_WORDS = 70
_END_CHARACTERS = 1_000
_SENTENCE_WORDS = WINDOW_WORDS // 2
_WORD = re.compile(r"\S{1,60}")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*$")

Span = tuple[int, int]


def _sentence_words(message: str) -> list[list[Span]]:
    """Patients often write no capitals, or no stops at all, so this is cruder than the splitter of notes."""
    found: list[list[Span]] = [[]]
    for word in _WORD.finditer(message):
        if len(found[-1]) == _SENTENCE_WORDS:
            found.append([])
        found[-1].append(word.span())
        if _SENTENCE_END.search(word[0]):
            found.append([])
    return [words for words in found if words]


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
