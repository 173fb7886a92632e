"""Fitting the ranker's calibration on notes that its reader was not trained on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from sklearn.linear_model import LogisticRegression

from chartcite.errors import ChartciteError
from chartcite.ranking.calibration import Calibration, case_row, sentence_rows
from chartcite.ranking.reader import Reader, Reading
from chartcite.runtime.sessions import Floats, in_parallel
from chartcite.training.ranker_examples import Example
from chartcite.training.thresholds import best_threshold

_ANSWERED_SHARE = 0.9  # of answerable messages
# The reader is less sure of itself on notes in a new style, and a reviewer spots a surplus sentence sooner than a
# missing one. So the sentence threshold leans to recall.
_RECALL_WEIGHT = 1.25
_CASES_TO_REFIT = 100  # with fewer, a starting model's regressions are kept


@dataclass(frozen=True, repr=False)
class Trial:
    """A held-out example in one of the forms that users send, and what the reader made of it."""

    form: Literal["as given", "message alone", "stranger's message"]
    example: Example
    reading: Reading

    @property
    def gold(self) -> Floats:
        return np.array([label == "essential" for label in self.example.labels])


def read_trials(reader: Reader, examples: Sequence[Example], seed: int) -> list[Trial]:
    rng = random.Random(seed)
    strangers = [(item, rng.choice(examples)) for item in examples[::4]]
    forms: list[tuple[Literal["as given", "message alone", "stranger's message"], Example]] = []
    forms += [("as given", item) for item in examples]
    forms += [("message alone", item.message_alone()) for item in examples]
    forms += [("stranger's message", a.asked_by(b.message_alone())) for a, b in strangers if a.note_id != b.note_id]
    readings = in_parallel(lambda form: reader.read(form[1].query, form[1].sentences), forms)
    return [Trial(*form, reading) for form, reading in zip(forms, readings, strict=True)]


def calibrate(trials: Sequence[Trial], start: Calibration | None) -> Calibration:
    """The regressions, then the sentence threshold with the best F-score and the case threshold that answers enough."""
    own = [trial for trial in trials if trial.form != "stranger's message"]
    gold = np.concatenate([trial.gold for trial in own])
    if start and sum(trial.form == "as given" for trial in trials) < _CASES_TO_REFIT:
        fitted = start
    else:
        fitted = Calibration(
            _regression(np.concatenate([sentence_rows(trial.reading) for trial in own]), gold),
            _regression(
                np.stack([case_row(trial.reading) for trial in trials]),
                np.array([trial.example.answerable for trial in trials]),
            ),
        )
        answerable = [fitted.answerable(trial.reading) for trial in trials if trial.example.answerable]
        fitted = replace(fitted, answer_threshold=round(float(np.quantile(answerable, 1 - _ANSWERED_SHARE)), 3))
    threshold = best_threshold(np.concatenate([fitted.essential(trial.reading) for trial in own]), gold, _RECALL_WEIGHT)
    return replace(fitted, essential_threshold=threshold)


def _regression(rows: Floats, gold: Floats) -> list[float]:
    if gold.all() or not gold.any():
        raise ChartciteError("Too few held-out cases to set the thresholds. Add cases, or use --folds 5.")
    fitted = LogisticRegression(C=0.5, max_iter=1000).fit(rows, gold)
    return [round(float(value), 4) for value in (*fitted.coef_[0], *fitted.intercept_)]


def trial_scores(trials: Sequence[Trial], calibration: Calibration) -> dict[str, float]:
    """Strict micro F1 as a submission would score, and how often each kind of message is declined."""
    scores = {}
    for form in ("as given", "message alone"):
        chosen = [trial for trial in trials if trial.form == form]
        cited = np.concatenate([np.array(calibration.labels(trial.reading, True)) == "essential" for trial in chosen])
        gold = np.concatenate([trial.gold for trial in chosen])
        scores[f"strict micro F1, {form}"] = 200 * (cited & gold).sum() / (cited.sum() + gold.sum())
    kinds = {
        "answerable": [trial for trial in trials if trial.form == "message alone" and trial.example.answerable],
        "near misses": [trial for trial in trials if trial.form == "message alone" and not trial.example.answerable],
        "another patient's message": [trial for trial in trials if trial.form == "stranger's message"],
    }
    for kind, chosen in kinds.items():
        if chosen:
            declined = [calibration.answerable(trial.reading) < calibration.answer_threshold for trial in chosen]
            scores[f"% declined, {kind}"] = 100 * np.mean(declined)
    return {name: round(float(value), 1) for name, value in scores.items()}
