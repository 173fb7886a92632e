"""The order of a draft: the newest note first, and in a note the most direct answer first where the story allows."""

import datetime
import re
from collections.abc import Sequence
from itertools import groupby

from chartcite.clinical.ties import opens_tied
from chartcite.composing.context import Passage
from chartcite.composing.headings import wording_of
from chartcite.composing.layout import statement_of

_CLEAR_LEAD = 0.2
_HAPPENED = re.compile(r"[a-z]{3}ed\b")
_PART_OF_A_STORY = re.compile(
    r"\b(?:then|later|after\w*|again|since|subsequent\w*|next|following|now|initially|also|still|further|above|same|"
    r"repeat\w*|instead|this|these|that|it|they|he|she|him|his|her|day)\b|\b(?:HD|POD)",
    re.IGNORECASE,
)


def in_reply_order(passages: Sequence[Passage]) -> list[Passage]:
    notes = [list(group) for _, group in groupby(passages, key=lambda passage: passage.sentence.note_id)]
    notes.sort(key=lambda note: note[0].sentence.date or datetime.date.min, reverse=True)
    return [passage for note in notes for passage in _answer_first(note)]


def _answer_first(passages: list[Passage]) -> list[Passage]:
    """Moves up a conclusion, or a much better answer, that leans on nothing before it and that nothing leans on."""
    best = max(passage.score for passage in passages)
    for position, passage in enumerate(passages[1:], 1):
        text, wording = statement_of(passage.sentence), wording_of(passage.sentence)
        followed = position + 1 < len(passages) and passages[position + 1].continues
        if passage.continues or followed or passage.sentence.is_heading or opens_tied("reads_on", text):
            continue
        opens = passage.sentence.heading_id == passage.sentence.id or passage.before[-1:] == [passage.heading]
        concludes = wording.conclusion and opens and passage.score >= passages[0].score
        stands_out = passage.score == best and best - passages[0].score >= _CLEAR_LEAD and not wording.clause
        if (concludes or (stands_out and not _HAPPENED.search(text))) and not _PART_OF_A_STORY.search(text):
            return [passage, *passages[:position], *passages[position + 1 :]]
    return passages
