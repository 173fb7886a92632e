"""Evidence word for word, without its list numbers and under any heading that changes what it means."""

from collections.abc import Sequence

from chartcite.composing.context import Passage
from chartcite.composing.headings import wording_for
from chartcite.composing.layout import one_line, opens_with_heading, says_something, without_marker
from chartcite.data.records import DraftSentence, Sentence


def quote(passages: Sequence[Passage]) -> tuple[DraftSentence, ...]:
    """One draft sentence a passage. A heading such as "Family history" is quoted too, and its items are tied to it."""
    draft: list[DraftSentence] = []
    open_heading = None
    for passage in passages:
        sentence, holder = passage.sentence, passage.heading
        if not says_something(sentence):
            continue
        bound = holder is not None and holder.id != sentence.id and wording_for(sentence.heading).binding
        if holder and bound and open_heading != holder.id:
            label = holder.text if holder.is_heading else f"{sentence.heading}:"
            draft.append(DraftSentence(without_marker(label), (holder.id,), "quoted", continues=passage.continues))
        after_heading = bool(draft) and holder is not None and holder.is_heading and draft[-1].citations == (holder.id,)
        tied = bool(draft) and (passage.continues or bound or after_heading)
        for position, text in enumerate(_unnumbered(sentence)):
            draft.append(DraftSentence(text, (sentence.id,), "quoted", continues=tied or position > 0))
        open_heading = sentence.heading_id if bound or sentence.heading_id == sentence.id else None
    return tuple(draft)


def _unnumbered(sentence: Sentence) -> list[str]:
    """The sentence without its list number. "Plan: 1. Rest" gives two quotations, one on each side of it."""
    text = without_marker(sentence.text) or one_line(sentence.text)
    label, colon, rest = text.partition(": ")
    if opens_with_heading(sentence) and colon and (item := without_marker(rest)) not in (rest, ""):
        return [f"{label}:", item]
    return [text]
