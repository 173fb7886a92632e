"""Finds known phrases in text by dictionary lookup, in time that does not grow with the dictionary."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from chartcite.clinical.tokens import TOKEN

T = TypeVar("T")


class Found(NamedTuple, Generic[T]):
    """A phrase in a text: `text[start:end] == words`."""

    start: int
    end: int
    words: str
    entry: T


def phrase_key(words: str) -> str:
    return " ".join(words.lower().replace("’", "'").split())


def is_whole(text: str, start: int, end: int) -> bool:
    """True if a span neither starts nor ends in the middle of a word."""
    return not text[start - 1 : start].isalnum() and not (text[end - 1].isalnum() and text[end : end + 1].isalnum())


def occurrences(phrase: str, text: str) -> list[tuple[int, int]]:
    """Where a phrase stands between non-letters. Letter case counts only for a short form in capitals."""
    if not (phrase.isupper() and len(phrase) < 4):
        phrase, text = phrase.lower(), "".join(letter.lower()[0] for letter in text)
    spans, start = [], text.find(phrase)
    while start >= 0 and phrase:
        end = start + len(phrase)
        if not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()):
            spans.append((start, end))
        start = text.find(phrase, end)
    return spans


@lru_cache(maxsize=8)  # Each dictionary in turn reads the same text.
def _keys(text: str) -> list[str]:
    return [token.lower() for token in TOKEN.findall(text.replace("’", "'"))]


class PhraseIndex(Generic[T]):
    """Phrases with their entries. Letter case and the amount of white space do not count; a later phrase wins."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries = {phrase_key(phrase): entry for phrase, entry in entries}
        self._openings: set[str] = set()  # Each phrase's first token, its first two, and so on, without spaces
        for key in self._entries:
            self._openings.update(accumulate(TOKEN.findall(key)))

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, phrase: str) -> T | None:
        return self._entries.get(phrase_key(phrase))

    def candidates(self, text: str) -> Iterator[Found[T]]:
        """Every occurrence, also inside words and overlapping: from left to right, the longest first."""
        keys, openings = _keys(text), self._openings
        firsts = [position for position, key in enumerate(keys) if key in openings]
        spans = [token.span() for token in TOKEN.finditer(text)] if firsts else []
        for position in firsts:
            last, key, start = position, keys[position], spans[position][0]
            while last + 1 < len(keys) and (key := key + keys[last + 1]) in openings:
                last += 1
            for _, end in reversed(spans[position : last + 1]):
                if (entry := self.get(text[start:end])) is not None:
                    yield Found(start, end, text[start:end], entry)

    def find(self, text: str) -> list[Found[T]]:
        """The longest whole phrases, from left to right, without overlap."""
        return without_overlap(found for found in self.candidates(text) if is_whole(text, found.start, found.end))


def without_overlap(matches: Iterable[Found[T]]) -> list[Found[T]]:
    """Of matches that overlap, the one that starts first, then the longest, then the one given first."""
    kept: list[Found[T]] = []
    for match in sorted(matches, key=lambda match: (match.start, -match.end)):
        if not kept or match.start >= kept[-1].end:
            kept.append(match)
    return kept


def spaced(text: str, start: int, end: int, words: str) -> str:
    """`words` as they must stand in place of `text[start:end]`, so as not to run into their neighbours."""
    return (
        " " * (text[start - 1 : start].isalnum() or text[start - 1 : start] == "%")
        + words
        + " " * text[end : end + 1].isalnum()
    )


class Rewrite:
    """A text with some spans replaced, which must be in order and not overlap; and the way back to the original."""

    def __init__(self, source: str, replacements: Iterable[tuple[int, int, str]]) -> None:
        self._spans = [(0, 0, 0, 0)]  # Each replacement's start and end in the new text, then in the source
        pieces = [""]
        for start, end, words in replacements:
            _, length, _, done = self._spans[-1]
            new = words if words == " " else spaced(source, start, end, words)
            if done and start == done and new != " ":  # Two replacements that touch get one space between them.
                new = " " * (not pieces[-1].endswith(" ")) + new.lstrip()
            pieces += [source[done:start], new]
            new_start = length + start - done
            self._spans.append((new_start, new_start + len(new), start, end))
        self.text = "".join(pieces) + source[self._spans[-1][3] :]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The span of the source that a span of `text` came from, widened to whole replacements."""
        first = self._spans[bisect_right(self._spans, start, key=itemgetter(0)) - 1]
        last = self._spans[bisect_right(self._spans, max(start, end - 1), key=itemgetter(0)) - 1]
        return first[2] if start < first[1] else first[3] + start - first[1], last[3] + max(0, end - last[1])


def rewritten(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    return Rewrite(text, replacements).text


def plural(phrase: str) -> str:
    """The plural of a noun phrase: "culture of blood" gives "cultures of blood"."""
    head, joint, rest = phrase.partition(" of ")
    if head.endswith("is"):
        head = head if head.endswith("itis") else head[:-2] + "es"
    elif head.endswith(("ss", "us", "x", "sh", "ch")):
        head += "es"
    elif head.endswith("y") and head[-2:-1] not in "aeou":
        head = head[:-1] + "ies"
    elif not head.endswith("s"):
        head += "s"
    return head + joint + rest
