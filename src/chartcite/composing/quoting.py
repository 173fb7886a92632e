"""Evidence word for word, under any heading that changes what it means."""

from collections.abc import Sequence

from chartcite.composing.context import Passage
from chartcite.composing.headings import wording_for
from chartcite.composing.layout import one_line
from chartcite.data.records import DraftSentence


def quote(passages: Sequence[Passage]) -> tuple[DraftSentence, ...]:
    """One draft sentence a passage. A heading such as "Family history" is quoted too, and its items are tied to it."""
    draft: list[DraftSentence] = []
    open_heading = None
    for passage in passages:
        sentence, holder = passage.sentence, passage.heading
        bound = holder is not None and holder.id != sentence.id and wording_for(sentence.heading).binding
        if holder and bound and open_heading != holder.id:
            label = holder.text if holder.is_heading else f"{sentence.heading}:"
            draft.append(DraftSentence(one_line(label), (holder.id,), "quoted", continues=passage.continues))
        after_heading = bool(draft) and holder is not None and holder.is_heading and draft[-1].citations == (holder.id,)
        tied = bool(draft) and (passage.continues or bound or after_heading)
        draft.append(DraftSentence(one_line(sentence.text), (sentence.id,), "quoted", continues=tied))
        open_heading = sentence.heading_id if bound or sentence.heading_id == sentence.id else None
    return tuple(draft)
