"""Joining the items of a list, so that their heading is said once: "The allergy list includes A; B"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from chartcite.composing.headings import wording_of
from chartcite.data.records import DraftSentence, Edit, Sentence

_MOST_WORDS = 35


def with_joined_items(draft: Sequence[DraftSentence], sources: Mapping[str, Sentence]) -> list[DraftSentence]:
    joined: list[DraftSentence] = []
    for sentence in draft:
        previous = joined[-1] if joined else None
        item = _item_after(previous, sentence, sources) if previous else ""
        if previous and item and len(f"{previous.text} {item}".split()) <= _MOST_WORDS:
            joined[-1] = replace(
                previous,
                text=f"{previous.text.removesuffix('.')}; {item}",
                citations=tuple(dict.fromkeys(previous.citations + sentence.citations)),
                edits=(*previous.edits, *sentence.edits, Edit("list", sentence.text, item)),
                check="edited",
            )
        else:
            joined.append(sentence)
    return joined


def _item_after(previous: DraftSentence, sentence: DraftSentence, sources: Mapping[str, Sentence]) -> str:
    """What the sentence says after an opening that it shares with the item before it; "" if it is no such item."""
    source = sources[sentence.citations[-1]]
    if source.heading_id is None or source.heading_id != sources[previous.citations[-1]].heading_id:
        return ""
    wording = wording_of(source)
    for opening in (wording.phrase, f"{source.heading}:" if wording.binding else ""):
        if opening and all(part.text.lower().startswith(f"{opening.lower()} ") for part in (previous, sentence)):
            return sentence.text[len(opening) + 1 :]
    return ""
