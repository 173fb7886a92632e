"""The ranker's training examples: each case as users send it, and variants that teach it to abstain."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import LabelledCase
from chartcite.data.records import Message, Record, Relevance, Sentence
from chartcite.ranking.verdict import query_of

_EXAMPLES_PER_STEP = 6
_DRILLS_PER_NOTE = 6  # in one epoch


@dataclass(frozen=True, repr=False)
class Example(Record):
    note_id: str
    message: Message
    sentences: tuple[Sentence, ...]
    labels: tuple[Relevance, ...]
    is_drill: bool = False

    @property
    def query(self) -> str:
        return query_of(self.message)

    @property
    def answerable(self) -> bool:
        return "essential" in self.labels

    def message_alone(self) -> "Example":
        return replace(self, message=replace(self.message, clinician_question=None))

    def asked_by(self, other: "Example") -> "Example":
        """This note with another patient's message, which it does not answer."""
        label: Relevance = "not-relevant"
        return replace(self, message=other.message, labels=(label,) * len(self.labels))

    def keeping(self, positions: Sequence[int]) -> "Example":
        kept = sorted(positions)
        return replace(
            self, sentences=tuple(self.sentences[at] for at in kept), labels=tuple(self.labels[at] for at in kept)
        )


def examples_of(cases: Sequence[LabelledCase]) -> list[Example]:
    examples, split = [], cache(split_notes)
    for item in cases:
        sentences = tuple(one for one in split(item.case.notes) if one.is_evidence)
        if sentences and item.relevance:
            labels = tuple(item.relevance.get(sentence.id, "not-relevant") for sentence in sentences)
            examples.append(Example(item.note_id, item.case.message, sentences, labels, item.is_drill))
    return examples


def epoch_steps(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """One epoch. A note's examples share a step: its questions contrast, and its sentences are encoded once."""
    by_note: dict[str, list[Example]] = {}
    for example in examples:
        by_note.setdefault(example.note_id, []).append(example)
    messages = [example for example in examples if not example.is_drill]
    steps: list[list[Example]] = [[]]
    for own in rng.sample(list(by_note.values()), len(by_note)):
        drills = [example for example in own if example.is_drill]
        group = [example for example in own if not example.is_drill]
        group += rng.sample(drills, min(len(drills), _DRILLS_PER_NOTE))
        for start in range(0, len(group), 2 * _EXAMPLES_PER_STEP):
            if len(steps[-1]) >= _EXAMPLES_PER_STEP:
                steps.append([])
            for example in group[start : start + 2 * _EXAMPLES_PER_STEP]:
                steps[-1] += [_reworded(variant, rng) for variant in _variants(example, messages, rng)]
    return steps


def _variants(example: Example, everyone: Sequence[Example], rng: random.Random) -> Iterator[Example]:
    others = [at for at, label in enumerate(example.labels) if label == "not-relevant"]
    essential = [at for at, label in enumerate(example.labels) if label == "essential"]
    # Sentences go missing from answerable notes too, so that a gap is no sign of a near miss.
    dropped = set(rng.sample(others, len(others) // 4)) if essential and rng.random() < 0.3 else set()
    yield example.keeping([at for at in range(len(example.labels)) if at not in dropped])
    if example.is_drill:
        return
    draw = rng.random()
    if draw > 0.75:
        stranger = rng.choice(everyone)
        if stranger.note_id != example.note_id:
            yield example.asked_by(stranger)
    elif draw < 0.08 and essential and others:
        yield example.keeping(others)
    elif draw < 0.22 and essential and others:
        few = rng.sample(others, min(len(others), rng.randint(1, 4)))
        yield example.keeping(few if rng.random() < 0.4 else essential + few[1:])


def _reworded(example: Example, rng: random.Random) -> Example:
    """With the clinician's question, without it, or with it alone in the message's place."""
    draw, question = rng.random(), example.message.clinician_question
    if question and draw < 0.08:
        return replace(example, message=Message(example.message.id, question))
    return example.message_alone() if draw < 0.58 else example
