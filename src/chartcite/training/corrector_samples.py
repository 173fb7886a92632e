"""The correction model's samples: true texts, and non-factual ones from planted errors, the infiller and rules."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from chartcite.clinical.layout.notes import sentence_spans
from chartcite.corrector.cloze import reference_questions
from chartcite.corrector.infiller import Infiller, false_fillings
from chartcite.corrector.mistakes import MistakeMaker
from chartcite.corrector.support import supporting
from chartcite.data.archehr import LabelledCase, read_labelled
from chartcite.data.pairs import Pair, read_pairs
from chartcite.data.readers import json_files
from chartcite.data.records import Record
from chartcite.errors import ChartciteError
from chartcite.runtime.medcat import EntityFinder

NEGATIVE_SHARE = 0.6
_HELD_OUT_PART = 6
_MOST_HELD_OUT_NOTES = 120


@dataclass(frozen=True, repr=False)
class Sample(Record):
    """A text to examine, and what it should be. The two are equal in a positive sample."""

    source: str
    text: str
    reference: str
    note_id: str
    kind: str = ""
    """For a planted error, its kind."""


def read_samples(paths: Iterable[Path], whole_texts: bool = False) -> list[Sample]:
    """The true texts and planted errors of pairs in JSON Lines and of ArchEHR-QA sets, by default as sentences."""
    samples: list[Sample] = []
    for path in paths:
        if path.suffix.lower() in json_files.EXTENSIONS:
            samples += [sample for pair in read_pairs(path) for sample in _of_pair(pair, whole_texts)]
        else:
            samples += [sample for case in read_labelled(path) for sample in _of_case(case, whole_texts)]
    return [replace(sample, source=supporting(sample.source, sample.reference)) for sample in samples]


def _of_pair(pair: Pair, whole_texts: bool) -> Iterator[Sample]:
    for start, end in [(0, len(pair.target))] if whole_texts else sentence_spans(pair.target):
        yield Sample(pair.source, pair.target[start:end], pair.target[start:end], pair.note_id)


def _of_case(item: LabelledCase, whole_texts: bool) -> Iterator[Sample]:
    evidence = {span.id: note.text[span.start : span.end] for note in item.case.notes for span in note.spans}
    cited = [sentence for sentence in item.answer_sentences if evidence.keys() & sentence.citations]
    essential = tuple(text for id, text in evidence.items() if item.relevance.get(id) == "essential")
    if not cited and essential and item.answer:
        yield from _of_pair(Pair(essential, item.answer, note_id=item.note_id), whole_texts)
    for group in [cited] if whole_texts and cited else [[sentence] for sentence in cited]:
        source = "\n".join(text for id, text in evidence.items() if any(id in one.citations for one in group))
        reference = " ".join(sentence.text for sentence in group)
        yield Sample(source, reference, reference, item.note_id)
        for error in item.planted_errors:
            text = " ".join(error.text if sentence.id == error.answer_id else sentence.text for sentence in group)
            if text != reference:
                yield Sample(source, text, reference, item.note_id, error.kind or "planted")


def split_by_note(samples: Sequence[Sample], seed: int) -> tuple[list[Sample], list[Sample]]:
    """Samples for training, and those of a sixth of the notes for setting thresholds and scoring."""
    notes = sorted({sample.note_id for sample in samples})
    if len(notes) < 3:
        raise ChartciteError(f"These sets hold {len(notes)} sources with a target, and training needs 3. Add pairs.")
    count = min(_MOST_HELD_OUT_NOTES, max(1, len(notes) // _HELD_OUT_PART))
    held = set(random.Random(seed).sample(notes, count))
    return [one for one in samples if one.note_id not in held], [one for one in samples if one.note_id in held]


def positives(samples: Iterable[Sample]) -> list[Sample]:
    return [sample for sample in samples if sample.text == sample.reference]


def planted(samples: Iterable[Sample]) -> list[Sample]:
    return [sample for sample in samples if sample.text != sample.reference]


def infilled(
    samples: Sequence[Sample], infiller: Infiller, count: int, order: random.Random, medcat: EntityFinder | None
) -> tuple[list[Sample], float]:
    """Negatives from up to `count` cloze questions, one each, and the share of guesses dropped as possibly true."""
    true = positives(samples)
    questions = [
        (sample, cloze)
        for sample in order.sample(true, min(count, len(true)))
        for cloze in reference_questions(sample.source, sample.reference, medcat)
    ]
    negatives, guessed, kept = [], 0, 0
    for sample, cloze in order.sample(questions, min(count, len(questions))):
        guesses = infiller.guesses(cloze)
        false = false_fillings(cloze, guesses)
        guessed, kept = guessed + len(guesses), kept + len(false)
        if false:
            negatives.append(replace(sample, text=cloze.filled(order.choice(false))))
    return negatives, round(1 - kept / max(1, guessed), 3)


def by_rule(samples: Sequence[Sample], count: int, order: random.Random) -> list[Sample]:
    """Up to `count` negatives, spread evenly over the true texts."""
    true = positives(samples)
    maker = MistakeMaker((sample.reference for sample in true), order)
    tries = islice(cycle(order.sample(true, len(true))), 3 * count)
    spoiled = (replace(one, text=maker.spoil(one.source, one.text) or one.text) for one in tries)
    return list(islice((one for one in spoiled if one.text != one.reference), count))


def mixed(samples: Sequence[Sample], made: Sequence[Sample], size: int, order: random.Random) -> list[Sample]:
    """About `size` samples, 40% positive. Rules make the negatives that planted errors and `made` leave wanting."""
    wanted = round(size * NEGATIVE_SHARE)
    given = [*planted(samples), *made]
    negatives = order.sample(given, min(wanted, len(given)))
    negatives += by_rule(samples, wanted - len(negatives), order)
    if not negatives:
        raise ChartciteError(
            "These targets hold no number, drug, side or other term to make wrong. Add clinical pairs."
        )
    true = positives(samples)
    count = round(len(negatives) * (1 - NEGATIVE_SHARE) / NEGATIVE_SHARE)
    return negatives + list(islice(cycle(order.sample(true, len(true))), count))
