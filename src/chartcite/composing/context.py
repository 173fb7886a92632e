"""Choosing what a writer says: the evidence that may be drafted, and the sentences that it cannot be read without."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.people import people_in
from chartcite.clinical.ties import Tie, body_of, opens_tied, ties_of
from chartcite.data.records import Case, DraftSentence, Evidence, Sentence

_OWN_SUBJECT = re.compile(r"\b(?:s?he|they|his|her|their)\b", re.IGNORECASE)
_ABOUT_KIN = re.compile(r"\b(?:family|relatives?|hereditary|inherit\w*)\b", re.IGNORECASE)
_NUMBER_AT_VALUE = re.compile(r"\d{1,2}[.,]\d")
_MOST_TIED = 8
_MOST_LIST_ITEMS = 8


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
    ties: Sequence[Tie] = ()
    names: Sequence[str] = ()
    """The id of the line that names its columns, if it is a table's row."""
    is_condition: bool = False
    """It sets the terms for another passage, and so need not state a fact."""

    def is_tied_by(self, kind: str) -> bool:
        return any(tie.kind == kind for tie in self.ties)


class _Chart:
    """A case's sentences by place, with the ties of those that were asked for."""

    def __init__(self, case: Case, evidence: Sequence[Evidence], glossary: Glossary) -> None:
        known = {sentence.id for sentence in case.sentences}
        self.sentences = [*case.sentences, *(item.sentence for item in evidence if item.sentence.id not in known)]
        self.places = {sentence.id: place for place, sentence in enumerate(self.sentences)}
        self._glossary, self._message = glossary, case.message.message
        self._ties: dict[int, list[Tie]] = {}

    def ties(self, place: int) -> list[Tie]:
        if place not in self._ties:
            sentence = self.sentences[place]
            self._ties[place] = [] if sentence.is_heading else ties_of(self.sentences, place, self._glossary)
        return self._ties[place]

    def obstacle(self, place: int) -> Sentence | None:
        """What keeps a sentence out of every draft: its layout, its retraction, an unclear line, or another person."""
        if self.sentences[place].withheld:
            return self.sentences[place]
        ties = self.ties(place)
        in_the_way = (
            tie for tie in ties if tie.kind == "retraction" or tie.sentence.withheld or self._is_anothers(place, tie)
        )
        return next((tie.sentence for tie in in_the_way), None)

    def _is_anothers(self, place: int, tie: Tie) -> bool:
        """True if it names nobody, and may be about someone whom the message does not ask about."""
        if tie.kind != "person" or _OWN_SUBJECT.search(self.sentences[place].statement):
            return False
        return not _ABOUT_KIN.search(self._message) and people_in(tie.sentence.statement).isdisjoint(
            people_in(self._message)
        )

    def stand_ins(self, place: int) -> list[int]:
        """What answers in the place of a sentence that cannot be drafted."""
        sentence = self.sentences[place]
        if sentence.withheld == "unticked":
            return [self.places[id] for id in sentence.needs if self.sentences[self.places[id]].block == "box"]
        ties = () if sentence.withheld else self.ties(place)
        return [self.places[tie.sentence.id] for tie in ties if tie.kind == "correction"]

    def items_under(self, place: int) -> list[int]:
        heading = self.sentences[place]
        if heading.section in ("generic", "plan") or heading.text.startswith("#"):
            return []
        below = range(place + 1, len(self.sentences))
        return list(islice(takewhile(lambda at: self.sentences[at].heading_id == heading.id, below), _MOST_LIST_ITEMS))

    def group(self, place: int) -> list[int]:
        """A sentence with all that it needs, and all that those need."""
        group = [place]
        for member in group:
            needed = [tie.sentence.id for tie in self.ties(member)] if len(group) < _MOST_TIED else []
            places = (self.places[id] for id in (*needed, *self.sentences[member].needs) if id in self.places)
            group += [at for at in dict.fromkeys(places) if at not in group and not self.obstacle(at)]
        return group


def gather(case: Case, evidence: Sequence[Evidence], glossary: Glossary) -> list[Passage]:
    """The evidence that may be drafted, in reading order, with what it needs brought in and tied to it."""
    chart = _Chart(case, evidence, glossary)
    chosen = {chart.places[item.sentence.id]: item.score for item in evidence}
    for place, score in list(chosen.items()):
        if chart.sentences[place].is_heading and chosen.keys().isdisjoint(items := chart.items_under(place)):
            chosen |= dict.fromkeys(items, score)
    for place, score in list(chosen.items()):
        if chart.obstacle(place):
            del chosen[place]
            chosen = {at: score for at in chart.stand_ins(place) if not chart.obstacle(at)} | chosen
    scores, tied = dict(chosen), set[int]()
    for place, score in chosen.items():
        group = chart.group(place)
        scores = dict.fromkeys(group, score) | scores
        tied.update(range(min(group) + 1, max(group) + 1))
    conditions = {tie.sentence.id for place in scores for tie in chart.ties(place) if tie.kind == "condition"}
    passages = (_passage(chart, place, scores, place in tied) for place in sorted(scores))
    return [passage._replace(is_condition=passage.sentence.id in conditions) for passage in passages]


def _passage(chart: _Chart, place: int, scores: dict[int, float], is_tied: bool) -> Passage:
    sentence = chart.sentences[place]
    before = [other for other in chart.sentences[max(0, place - 3) : place] if other.note_id == sentence.note_id]
    follows = place - 1 in scores and before and not before[-1].is_heading
    reads_on = (
        follows and sentence.heading_id in (None, before[-1].heading_id) and opens_tied("reads_on", body_of(sentence))
    )
    holder = chart.sentences[chart.places[sentence.heading_id]] if sentence.heading_id in chart.places else None
    names = [id for id in sentence.needs if chart.sentences[chart.places[id]].block == "row"]
    return Passage(sentence, scores[place], is_tied or bool(reads_on), before, holder, chart.ties(place), names)


def context_flags(case: Case, glossary: Glossary) -> Iterator[str]:
    """Essential evidence that was not drafted, and cited evidence that the note corrects or says of someone else."""
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    chart = _Chart(case, case.evidence, glossary)
    best = max(case.essential, key=lambda item: item.score, default=None)
    if best and best.sentence.withheld == "restricted":
        note = next(note for note in case.notes if note.note_id == best.sentence.note_id)
        yield f"hold: note {note.note_id} is {note.restriction or f'restricted ({note.type})'}"
    for item in case.evidence:
        place = chart.places[item.sentence.id]
        if item.relevance == "essential" and (obstacle := chart.obstacle(place)) and obstacle.is_evidence:
            codes = {
                "unticked": "unticked_box",
                "struck": "struck_out",
                "unclear": "unclear_layout",
                "restricted": "restricted_note",
            }
            cause = "other_person" if Tie(obstacle, "person") in chart.ties(place) else "retracted"
            yield f"{codes.get(obstacle.withheld or '', cause)}: {obstacle.text}"
        elif item.sentence.id in cited:
            if _NUMBER_AT_VALUE.match(item.sentence.text) and not _NUMBER_AT_VALUE.match(item.sentence.statement):
                yield f"list_number: {item.sentence.text}"
            for kind, code in (("correction", "corrected_in_note"), ("person", "other_person")):
                yield from islice((f"{code}: {tie.sentence.text}" for tie in chart.ties(place) if tie.kind == kind), 1)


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
