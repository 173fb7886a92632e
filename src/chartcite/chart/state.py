"""A chart's current state. It is built once for a patient, and each item cites its sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby

from chartcite.chart.disclosure import Untold, untold_findings
from chartcite.chart.drug_events import Event, drug_events
from chartcite.chart.drug_names import DrugNames
from chartcite.chart.medicines import Medicine, medicine_of
from chartcite.chart.notes import RULES, ChartNote
from chartcite.chart.results import Result, results_by_test
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import parse
from chartcite.clinical.rules import word_set
from chartcite.data.records import Note, Sentence

_SUCCESSOR_REACH = 3


@cache
def _common_stems() -> frozenset[str]:
    return frozenset(keywords(" ".join(word_set(RULES, "say_nothing"))))


class ChartState:
    """Each part is worked out when it is first asked for."""

    def __init__(self, notes: Sequence[Note], sentences: Sequence[Sentence], glossary: Glossary) -> None:
        types = {note.note_id: note.type or "" for note in notes}
        by_note = groupby(sentences, lambda sentence: sentence.note_id)
        self.notes = {id: ChartNote(types.get(id, ""), tuple(own)) for id, own in by_note}
        """Oldest first."""
        self.sentences = sentences
        self.places = {sentence.id: place for place, sentence in enumerate(sentences)}
        self.glossary = glossary

    def __len__(self) -> int:
        return len(self.sentences)

    def is_later(self, one: Sentence, other: Sentence) -> bool:
        """True if the first is known to be from a later note."""
        if not (one.date and other.date) or one.note_id == other.note_id:
            return False
        return self.places[one.id] > self.places[other.id]

    def rare_stems(self, sentence: Sentence) -> set[str]:
        """Its words that tell what it is about: those that not every note of the chart has."""
        stems = parse(sentence, self.glossary).implied - _common_stems()
        return {stem for stem in stems if stem.isalpha() and self._notes_with[stem] <= max(3, len(self.notes) / 2)}

    def names(self, stems: Iterable[str]) -> bool:
        return all(self._notes_with[stem] for stem in stems)

    @cached_property
    def _notes_with(self) -> Counter[str]:
        by_note = (
            {stem for one in note.sentences for stem in keywords(parse(one, self.glossary).plain)}
            for note in self.notes.values()
        )
        return Counter(stem for stems in by_note for stem in stems)

    def successor_of(self, stopped: Medicine) -> Medicine | None:
        """The one drug that was started beside its stop and is still taken."""
        place = self.places[stopped.settled_by.sentence.id]
        beside = [
            one
            for one in self.sentences[place : place + _SUCCESSOR_REACH]
            if one.note_id == self.sentences[place].note_id
        ]
        started = {
            one.name: one
            for sentence in beside
            for one in self.medicines_in.get(sentence.id, [])
            if not one.is_off and any(event.action == "start" and event.sentence is sentence for event in one.events)
        }
        return next(iter(started.values())) if len(started) == 1 else None

    @cached_property
    def drug_names(self) -> DrugNames:
        return DrugNames(self.sentences, self.glossary)

    @cached_property
    def medicines(self) -> dict[str, Medicine]:
        events: dict[str, list[Event]] = defaultdict(list)
        for event in drug_events(self.sentences, self.drug_names, self.glossary):
            events[event.drug].append(event)
        return {drug: medicine_of(own) for drug, own in events.items()}

    @cached_property
    def medicines_in(self) -> dict[str, list[Medicine]]:
        """The drugs that each sentence speaks of, by its id."""
        found = defaultdict(list)
        for medicine in self.medicines.values():
            for id in dict.fromkeys(event.sentence.id for event in medicine.events):
                found[id].append(medicine)
        return dict(found)

    @cached_property
    def results(self) -> dict[str, list[Result]]:
        return results_by_test(self.notes.values(), self.glossary)

    @cached_property
    def untold(self) -> list[Untold]:
        return list(untold_findings(list(self.notes.values()), self.glossary))
