"""Choosing what a writer says: the evidence, and the sentences that it cannot be read without."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.rules import load_yaml
from chartcite.clinical.sections import section_kind
from chartcite.composing.layout import statement_of
from chartcite.data.records import Case, DraftSentence, Evidence, Sentence

_MAX_STEPS_BACK = 2
_MAX_DRUG_DISTANCE = 3
_MAX_LIST_ITEMS = 8
_BARE_DOSE = re.compile(
    r"(?:^|\b(?:to|at|on|of|take|then|now|continue|start|dose|increase|decrease|reduce)[d:]? )"
    r"\d[\d.,-]{0,8} ?(?:mg|mcg|units|tablets?|tabs?|puffs?)\b(?![/ ]?(?:of|d?l)\b)|^(?:the )?dose\b",
    re.IGNORECASE,
)


class Passage(NamedTuple):
    """A sentence to be written, with what it needs from its place in the note."""

    sentence: Sentence
    score: float
    continues: bool
    """It is kept or dropped together with the passage before it."""
    before: Sequence[Sentence]
    """The sentences just before it in its note, nearest last."""
    heading: Sentence | None
    """The sentence that holds its heading."""


def is_tied(kind: str, text: str) -> bool:
    """True if the text opens with a cue of this kind from `ties.yaml`."""
    return bool(_cues(kind).match(text))


def gather(case: Case, evidence: Sequence[Evidence], glossary: Glossary) -> list[Passage]:
    """The evidence in reading order, with its antecedents and qualifiers brought in and tied to it."""
    chart = list(case.sentences)
    known = {sentence.id for sentence in chart}
    chart += [item.sentence for item in evidence if item.sentence.id not in known]
    places = {sentence.id: place for place, sentence in enumerate(chart)}
    scores = {places[item.sentence.id]: item.score for item in evidence}
    tied: set[int] = set()
    for place, score in list(scores.items()):
        for needed in _needed(chart, place, glossary, scores):
            scores.setdefault(needed, score)
            tied.update(range(min(place, needed) + 1, max(place, needed) + 1))
    passages = []
    for place in sorted(scores):
        sentence = chart[place]
        reads_on = place - 1 in scores and _follows(chart, place) and is_tied("reads_on", statement_of(sentence))
        before = [other for other in chart[max(0, place - 3) : place] if other.note_id == sentence.note_id]
        holder = chart[places[sentence.heading_id]] if sentence.heading_id in places else None
        passages.append(Passage(sentence, scores[place], place in tied or reads_on, before, holder))
    return passages


def with_draft(case: Case, draft: Sequence[DraftSentence]) -> Case:
    """The case with this draft, and with every sentence that the draft brought in as supplementary evidence."""
    items = {item.sentence.id: item for item in case.evidence}
    cited = {citation for sentence in draft for citation in sentence.citations} - items.keys()
    if not cited:
        return replace(case, draft=tuple(draft))
    items |= {
        sentence.id: Evidence(sentence, "supplementary", 0.0) for sentence in case.sentences if sentence.id in cited
    }
    places = {sentence.id: place for place, sentence in enumerate(case.sentences)}
    ordered = sorted(items.values(), key=lambda item: places.get(item.sentence.id, len(places)))
    return replace(case, draft=tuple(draft), evidence=tuple(ordered))


def _needed(chart: Sequence[Sentence], place: int, glossary: Glossary, chosen: dict[int, float]) -> Iterator[int]:
    sentence = chart[place]
    if sentence.is_heading:
        items = [
            at
            for at in range(place + 1, min(len(chart), place + 1 + _MAX_LIST_ITEMS))
            if chart[at].heading_id == sentence.id
        ]
        if section_kind(sentence.heading) not in ("generic", "problem", "plan") and not any(
            at in chosen for at in items
        ):
            yield from items
        return
    first = place
    while place - first < _MAX_STEPS_BACK and _follows(chart, first) and _leans_back(statement_of(chart[first])):
        first -= 1
        yield first
    last = place + 1
    while (
        last < len(chart)
        and last - place <= _MAX_LIST_ITEMS
        and _follows(chart, last)
        and is_tied("qualifies", statement_of(chart[last]))
    ):
        yield last
        last += 1
    if _BARE_DOSE.search(statement_of(sentence)) and not _names_drug(f"{sentence.heading} {sentence.text}", glossary):
        for back in range(place, max(0, place - _MAX_DRUG_DISTANCE), -1):
            if not _follows(chart, back):
                break
            if _names_drug(chart[back - 1].text, glossary):
                yield back - 1
                break


def _leans_back(text: str) -> bool:
    return is_tied("refers_back", text) or is_tied("qualifies", text)


def _follows(chart: Sequence[Sentence], place: int) -> bool:
    """True if a statement comes straight after another in the same part of the same note."""
    if not place:
        return False
    sentence, previous = chart[place], chart[place - 1]
    same_part = previous.heading_id == sentence.heading_id or sentence.heading_id is None
    return previous.note_id == sentence.note_id and same_part and not previous.is_heading


def _names_drug(text: str, glossary: Glossary) -> bool:
    return bool(glossary.drugs(text)) or any(
        match.entry and match.entry.kind == "drug" for match in glossary.abbreviations(text)
    )


@cache
def _cues(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(load_yaml('ties.yaml')[kind])})(?:(?<![a-z])|(?![a-z]))", re.IGNORECASE)
