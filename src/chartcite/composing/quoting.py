"""Evidence word for word, without its list numbers and under any heading that changes what it means."""

from collections.abc import Sequence

from chartcite.clinical.layout.markers import without_marker
from chartcite.clinical.tokens import one_line
from chartcite.composing.context import Passage
from chartcite.composing.headings import wording_of
from chartcite.composing.layout import opens_with_heading, says_something
from chartcite.data.records import DraftSentence, Edit, Sentence


def quote(passages: Sequence[Passage]) -> tuple[DraftSentence, ...]:
    """One draft sentence a passage. A heading such as "Family history" is quoted too, and its items are tied to it."""
    draft: list[DraftSentence] = []
    open_heading = None
    for passage in passages:
        sentence, holder = passage.sentence, passage.heading
        if not says_something(sentence):
            continue
        bound = holder is not None and holder.id != sentence.id and wording_of(sentence).binding
        if holder and bound and open_heading != holder.id:
            label = holder.statement if holder.is_heading else f"{sentence.heading}:"
            draft.append(_quotation(label, holder, passage.continues))
        after_heading = bool(draft) and holder is not None and holder.is_heading and draft[-1].citations == (holder.id,)
        tied = bool(draft) and (passage.continues or bound or after_heading)
        for position, text in enumerate(_unnumbered(sentence)):
            draft.append(_quotation(text, sentence, tied or position > 0, passage.names))
        open_heading = sentence.heading_id if bound or sentence.heading_id == sentence.id else None
    return tuple(draft)


def _unnumbered(sentence: Sentence) -> list[str]:
    """The sentence without its list number. "Plan: 1. Rest" gives two quotations, one on each side of it."""
    text = sentence.statement
    label, colon, rest = text.partition(": ")
    if opens_with_heading(sentence) and colon and (item := without_marker(rest)) not in (rest, ""):
        return [f"{label}:", item]
    return [text]


def _quotation(text: str, source: Sentence, continues: bool, names: Sequence[str] = ()) -> DraftSentence:
    """A row or a box is given as it reads, which is an edit."""
    written = one_line(source.text)
    if text.removesuffix(":") in written:
        return DraftSentence(text, (source.id,), "quoted", continues=continues)
    return DraftSentence(text, (*names, source.id), "edited", (Edit("layout", written, text),), continues)
