"""Tunes the infilling model on cloze questions made from source texts (MEDAL, algorithm 1)."""

import random
from collections.abc import Sequence
from pathlib import Path

from chartcite.clinical.parsing import parse
from chartcite.corrector.cloze import source_questions
from chartcite.corrector.infiller import cloze_prompt
from chartcite.corrector.prompts import readable
from chartcite.runtime.generator import Generator
from chartcite.runtime.medcat import EntityFinder
from chartcite.training.corrector_samples import Sample, split_by_note
from chartcite.training.loop import Schedule
from chartcite.training.output import Trained
from chartcite.training.seq2seq import Example, text_limits, tune_seq2seq

_MOST_HELD_OUT = 200


def train_infiller(
    samples: Sequence[Sample], out: Path, schedule: Schedule, base: str, size: int | None, medcat: EntityFinder | None
) -> Trained:
    reader, order = text_limits(base), random.Random(schedule.seed)
    training, held_out = split_by_note(samples, schedule.seed)
    examples = _examples(training, reader, medcat, size, order)
    loss = tune_seq2seq(base, examples, _examples(held_out, reader, medcat, _MOST_HELD_OUT, order), out, schedule)
    return Trained("infiller", {"base": base}, {"cloze questions trained on": len(examples), "loss per token": loss})


def _examples(
    samples: Sequence[Sample], reader: Generator, medcat: EntityFinder | None, size: int | None, order: random.Random
) -> list[Example]:
    sources = sorted({sample.source for sample in samples})
    questions = [
        cloze
        for source in order.sample(sources, min(size or len(sources), len(sources)))
        for cloze in source_questions("\n".join(parse(line).plain for line in source.splitlines()), medcat)
    ]
    chosen = order.sample(questions, min(size or len(questions), len(questions)))
    examples = [(cloze_prompt(cloze, reader), readable(cloze.term.words, reader).text) for cloze in chosen]
    return [example for example in examples if reader.fits(example[0])]
