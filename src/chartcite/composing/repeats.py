"""Saying each thing once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from chartcite.composing.headings import wording_of
from chartcite.data.records import DraftSentence, Edit, Sentence


def without_repeats(draft: Sequence[DraftSentence], sources: dict[str, Sentence]) -> tuple[DraftSentence, ...]:
    """Drops a sentence that an earlier one of the same note and heading says already, which takes its citations.

    The same words on another day or under another problem are news, and a sentence that is tied to another stays.
    """
    kept: list[DraftSentence] = []
    places: dict[tuple[Any, ...], int] = {}
    for position, sentence in enumerate(draft):
        source = sources[sentence.citations[-1]]
        key = (source.date or source.note_id, _topic(source), *re.findall(r"[^\s.,]+|\.\d", sentence.text.lower()))
        tied = sentence.continues or (position + 1 < len(draft) and draft[position + 1].continues)
        if key in places and not tied:
            first = kept[places[key]]
            citations = tuple(dict.fromkeys(first.citations + sentence.citations))
            edits = (*first.edits, Edit("repeat", sentence.text, ""))
            kept[places[key]] = replace(first, citations=citations, edits=edits, check="edited")
        else:
            places.setdefault(key, len(kept))
            kept.append(sentence)
    return tuple(kept)


def _topic(source: Sentence) -> str:
    return source.heading.lower() if wording_of(source).clause else ""
