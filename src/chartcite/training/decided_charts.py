"""Approved replies as labelled charts: the evidence that reviewers used, and their words for it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from chartcite.chart.withholding import restricted_ids, withheld
from chartcite.clinical.layout.notes import split_notes
from chartcite.data.records import Sentence
from chartcite.data.results import Answered, EvidenceResult
from chartcite.gate.texts import Verification
from chartcite.review.decisions import digest
from chartcite.review.page import is_in_person, notes_to_show
from chartcite.review.sentence_uses import closest, offered, sentence_uses
from chartcite.store.database import Store
from chartcite.store.filing import load


class Lesson(NamedTuple):
    """What one approved reply teaches. Numbers count `sentences` from 1."""

    item: Answered
    reply: str
    patient: str
    sentences: list[Sentence]
    """Of the notes that the reviewer was shown."""
    essential: set[int]
    supplementary: set[int]
    accepted: dict[int, str]
    reworded: dict[int, str]

    @property
    def is_held_out(self) -> bool:
        """A fifth of the patients, and always the same ones, so that no export ever holds them."""
        return int(self.patient, 16) % 5 == 0

    def places(self, evidence: Iterable[EvidenceResult]) -> set[int]:
        return _places(self.sentences, evidence)


def lessons(store: Store) -> Iterator[Lesson]:
    """A rejection does not say what would have been right, so it teaches nothing."""
    approved = "SELECT number, reply FROM messages JOIN texts USING (number) WHERE verdict='approved' ORDER BY number"
    with store.transaction(writing=False):
        for number, reply in store.run(approved).fetchall():
            if not is_in_person((item := load(store, number)).result) and (lesson := _lesson(item, reply)).essential:
                yield lesson


def charts(taught: Iterable[Lesson], check: Callable[[list[str], str], Verification]) -> Iterator[dict[str, Any]]:
    """One for each patient's notes and reader. A reviewer's wording is kept only if it passes `check`."""
    groups: dict[tuple[str, str, str], list[Lesson]] = defaultdict(list)
    for lesson in taught:
        groups[lesson.patient, digest([(one.text, str(one.date)) for one in lesson.sentences]), _reader(lesson)].append(
            lesson
        )
    for (patient, _, reader), group in groups.items():
        sentences, rewrites = group[0].sentences, {at: text for one in group for at, text in one.accepted.items()}
        for at, text in (pair for one in group for pair in one.reworded.items()):
            rewrites.pop(at, None)
            if check([f"{sentences[at - 1].heading}\n{sentences[at - 1].text}"], text)["supported"]:
                rewrites[at] = text
        notes = groupby(sentences, lambda one: (one.note_id, one.date))
        yield {
            "id": patient,
            "kind": "clinical note",
            "reader": reader or "the patient",
            "notes": [
                {"date": date and date.isoformat(), "sentences": [one.text for one in own]} for (_, date), own in notes
            ],
            "headings": [at for at, one in enumerate(sentences, 1) if one.is_heading],
            "left_out": {},
            "rewrites": {str(at): rewrites[at] for at in sorted(rewrites) if reader},
            "questions": {},
            "messages": [
                {
                    "message": one.item.case.message.message,
                    "essential": sorted(one.essential),
                    "supplementary": sorted(one.supplementary),
                }
                for one in group
            ],
        }


def _lesson(item: Answered, reply: str) -> Lesson:
    result, notes = item.result, notes_to_show(item)
    closed = restricted_ids(notes, None)
    read = withheld(split_notes([note for note in notes if note.note_id not in closed]), set())
    sentences = [one for one in read if one.withheld != "restricted"]
    uses, offers = sentence_uses(result, reply), offered(result)
    evidence = [*result["evidence"], *result["nearest"]]
    cited = {
        name: _places(sentences, (found for found in evidence if found["id"] in offers[name]["citations"]))
        for name in uses.named
    }
    texts = {str(at): one.text for at, one in enumerate(sentences, 1)}
    essential = {at for name in uses.wordings for at in cited[name]}
    essential |= {int(like) for own in uses.own if (like := closest(own, texts))}
    supplementary = _places(sentences, result["evidence"]).difference(essential, *cited.values())
    # A rewrite is of one whole sentence: so not of two, and not where a part of it was removed.
    parts: dict[int, list[str]] = defaultdict(list)
    for name in (name for name in offers if name in cited):
        if len(statements := [at for at in cited[name] if not sentences[at - 1].is_heading]) == 1:
            parts[statements[0]].append(name)
    accepted: dict[int, str] = {}
    reworded: dict[int, str] = {}
    for at, names in parts.items():
        if all(name in uses.wordings for name in names):
            is_reworded = any(uses.named[name] == "reworded" for name in names)
            (reworded if is_reworded else accepted)[at] = " ".join(uses.wordings[name] for name in names)
    patient = digest(item.case.message.patient_id or [note.text for note in notes if not note.restriction])
    return Lesson(item, reply, patient, sentences, essential, supplementary, accepted, reworded)


def _places(sentences: list[Sentence], evidence: Iterable[EvidenceResult]) -> set[int]:
    """By their spans, since another release may have split the note otherwise."""
    return {
        at
        for found in evidence
        for at, one in enumerate(sentences, 1)
        if one.note_id == found["note_id"] and one.start < found["end"] and found["start"] < one.end
    }


def _reader(lesson: Lesson) -> str:
    """What the patient is to the one who asked, or nothing if that is in doubt."""
    if lesson.item.result["audience"] == "clinician":
        return "clinician"
    flags = [flag for flag in lesson.item.result["flags"] if flag.startswith("not_the_patient")]
    relations = (f"your {flag.rpartition(' their ')[2]}" for flag in flags if " their " in flag)
    return next(relations, "" if flags else "you")
