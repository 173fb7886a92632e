"""Telling a message's new words from the earlier messages that it quotes. The rules are in `threads.yaml`."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from chartcite.clinical.messages import message_spans
from chartcite.clinical.rules import load_yaml

Span = tuple[int, int]
_PARAGRAPH_BREAK = re.compile(r"\n[ \t\r]*\n")
_GREETING_WORDS = 3


def new_words(message: str) -> str:
    """What the writer says now, as written, with a line break in the place of each quotation.

    It is the whole message if nothing else is left, or if the new words lean on the quotation, as "see below" does.
    """
    edges = [0, *(edge for span in quoted_spans(message) for edge in span), len(message)]
    parts = (message[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    new = "\n".join(filter(None, parts))
    return new if re.search(r"\w", _rule("signatures").sub("", new)) and not _rule("pointers").search(new) else message


def quoted_spans(message: str) -> list[Span]:
    """Where earlier messages and their headers stand, in order. Where that is in doubt, words count as new."""
    text = message.replace("\r", " ").replace("’", "'")
    if forward := _rule("forwards").search(text):
        text = text[: forward.start()]
    kinds = ("marked", "inline") if _rule("at_ease").search(text) else ("marked",)
    spans = [found.span() for name in kinds for found in _rule(name).finditer(text)]
    headers = [found.span() for found in _rule("headers").finditer(text)]
    for (start, end), (stop, _) in pairwise([*headers, (len(text), 0)]):
        fields = [found.span() for found in _rule("fields").finditer(text, start, stop)]
        for first, last in fields:
            end = max(end, last) if not text[end:first].strip() else end
        spans.append((start, end))
        if not _rule("marked").match(text[end:stop].lstrip()):
            spans += _unmarked(text, end, stop)
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            start, reached = merged.pop()
            end = max(end, reached)
        merged.append((start, end))
    return merged


def _unmarked(text: str, start: int, stop: int) -> Iterator[Span]:
    """The quoted sentences after a header. The writer's own earlier message runs to the end of its paragraph."""
    quoted, opened, by_team, end = True, False, False, start
    for first, last in message_spans(text, start, stop):
        sentence = text[first:last]
        writers, teams = (bool(_rule(voice).search(sentence)) for voice in ("writers_voice", "teams_voice"))
        if opened and _PARAGRAPH_BREAK.search(text, end, first):
            quoted = teams and not writers
        elif by_team and (writers or teams):
            quoted = not writers
        by_team |= quoted and teams and not writers
        opened |= len(sentence.split()) > _GREETING_WORDS or sentence[-1] in ".?"
        end = last
        if quoted:
            yield first, last


@cache
def _rule(name: str) -> re.Pattern[str]:
    return re.compile("|".join(load_yaml("threads.yaml")[name]), re.IGNORECASE | re.MULTILINE)
