"""Trains the corrector: the correction model, then the ranking of repairs and the self-examination's threshold."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from chartcite.corrector import Corrector
from chartcite.corrector.infiller import Infiller
from chartcite.corrector.model import CorrectionModel
from chartcite.corrector.prompts import Form, Prompts
from chartcite.errors import ChartciteError
from chartcite.runtime.medcat import EntityFinder
from chartcite.runtime.sessions import in_parallel
from chartcite.training.corrector_ranking import fit_rankers
from chartcite.training.corrector_samples import Sample, by_rule, infilled, mixed, planted, positives, split_by_note
from chartcite.training.loop import Schedule
from chartcite.training.output import Trained
from chartcite.training.seq2seq import WEIGHTS_FILE, Example, text_limits, tune_seq2seq

_SAMPLES_PER_TEXT = 2.5  # so that each true text is a positive sample once
_LEFT_ALONE = 0.95  # the share of held-out true texts that the self-examination must pass
_MOST_SCORED = 100


@dataclass(frozen=True)
class Recipe:
    base: str
    form: Form = "edit"
    whole_texts: bool = False
    size: int | None = None
    infiller: Infiller | None = None
    cloze_questions: int | None = None
    medcat: EntityFinder | None = None


def train_corrector(samples: Sequence[Sample], out: Path, schedule: Schedule, recipe: Recipe) -> Trained:
    training, held_out = split_by_note(samples, schedule.seed)
    scores = _tune(training, held_out, out, schedule, recipe)
    return calibrated(training, held_out, out, schedule.seed, recipe, scores)


def _tune(
    training: Sequence[Sample], held_out: Sequence[Sample], out: Path, schedule: Schedule, recipe: Recipe
) -> dict[str, float]:
    order, reader = random.Random(schedule.seed), text_limits(recipe.base)
    prompts, true = Prompts(recipe.form, reader), positives(training)
    size = recipe.size or round(_SAMPLES_PER_TEXT * len(true))
    scores: dict[str, float] = {}
    made: list[Sample] = []
    if recipe.infiller:
        made, dropped = infilled(training, recipe.infiller, recipe.cloze_questions or len(true), order, recipe.medcat)
        scores = {"negatives from the infiller": len(made), "share of its guesses dropped as possibly true": dropped}

    def examples(chosen: Sequence[Sample]) -> list[Example]:
        return [(prompts.correction(one.source, one.text), prompts.target(one.text, one.reference)) for one in chosen]

    def fitting(chosen: Sequence[Example]) -> list[Example]:
        return [example for example in chosen if all(map(reader.fits, example))]

    given = examples(mixed(training, made, size, order))
    if recipe.form == "edit":  # The ranking of repairs needs the likelihood of a true restatement.
        restated = order.sample(true, min(len(true), size // 2))
        given += [(prompts.restatement(one.source), prompts.shown(one.reference)) for one in restated]
    kept = fitting(given)
    loss = tune_seq2seq(recipe.base, kept, fitting(examples(held_out[:_MOST_SCORED])), out, schedule)
    return scores | {"examples": len(kept), "examples left out as too long": len(given) - len(kept), "loss": loss}


def calibrated(
    training: Sequence[Sample],
    held_out: Sequence[Sample],
    out: Path,
    seed: int,
    recipe: Recipe,
    scores: dict[str, float],
) -> Trained:
    """Fit what stands on the tuned model in `out`, and score the whole on held-out notes."""
    order = random.Random(seed)
    model = CorrectionModel(recipe.base, out / WEIGHTS_FILE, recipe.form)
    corrector = Corrector(model, whole_texts=recipe.whole_texts)

    def readable(samples: Sequence[Sample]) -> list[Sample]:
        return [one for one in order.sample(samples, len(samples)) if corrector.reads(one.source, one.text)]

    def errors(samples: Sequence[Sample], least: int) -> list[Sample]:
        return readable(planted(samples) + by_rule(samples, max(0, least - len(planted(samples))), order))

    true = readable(positives(held_out))[: 3 * _MOST_SCORED]
    wrong = errors(held_out, min(2 * _MOST_SCORED, len(true)))
    if not wrong or not true:
        raise ChartciteError("The held-out targets are too few or too long to check the model on. Add shorter pairs.")
    if recipe.form == "edit":
        rankers = fit_rankers(model, errors(training, min(1000, len(training))), wrong, out, seed)
        corrector = replace(corrector, rankers=rankers)
    if recipe.form != "unexamined":
        doubts = in_parallel(lambda one: model.doubt(one.source, one.text), true)
        corrector = replace(corrector, threshold=round(max(0.5, float(np.quantile(doubts, _LEFT_ALONE))), 4))
    for name, samples in (("errors restored", wrong), ("true texts left alone", true)):
        right = in_parallel(
            lambda one: corrector.correct(one.source, one.text) == one.reference, samples[:_MOST_SCORED]
        )
        scores = scores | {f"{name}, with no gate": round(float(np.mean(right)), 3)}
    settings = {"base": recipe.base, "form": recipe.form, "whole_texts": recipe.whole_texts}
    return Trained("corrector", settings | {"threshold": corrector.threshold}, scores)
