"""`train ranker`: the reader, then its calibration."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from chartcite.data.archehr import LabelledCase
from chartcite.ranking.calibration import Calibration
from chartcite.ranking.reader import Reader
from chartcite.runtime.tuned import TunedModel
from chartcite.training.loop import Schedule
from chartcite.training.output import Trained
from chartcite.training.ranker_calibration import Trial, calibrate, read_trials, trial_scores
from chartcite.training.ranker_examples import examples_of
from chartcite.training.ranker_reader import train_reader
from chartcite.training.split import folds, hold_out, originals

BASE = "sentence-transformers/all-MiniLM-L6-v2"


def train_ranker(
    cases: Sequence[LabelledCase],
    out: Path,
    schedule: Schedule,
    base: str | None = None,
    start: TunedModel | None = None,
    fold_count: int | None = None,
    runs: int = 1,
    blend: bool = False,
) -> Trained:
    """Train on most notes and calibrate on the rest or, with `fold_count`, cross-validate and then train on all."""
    model = start.settings["base"] if start else base or BASE

    def train(part: Sequence[LabelledCase], folder: Path) -> Reader:
        train_reader(model, examples_of(part), schedule, folder, start.folder if start else None, runs, blend)
        return Reader(folder, model)

    def trials_of(reader: Reader, part: Sequence[LabelledCase]) -> list[Trial]:
        return read_trials(reader, examples_of(originals(part)), schedule.seed)

    if fold_count:
        held_out, trials = list(cases), []
        for number, (training, held) in enumerate(folds(cases, fold_count, schedule.seed), 1):
            trials += trials_of(train(training, out / "checkpoints" / f"fold-{number}"), held)
        train(cases, out)
    else:
        training, held_out = hold_out(cases, schedule.seed)
        trials = trials_of(train(training, out), held_out)

    earlier = Calibration(**start.settings["calibration"]) if start else None
    calibration = calibrate(trials, earlier)
    scores = trial_scores(trials, calibration)
    if start and earlier:
        before = trial_scores(trials_of(Reader(start.folder, model), held_out), earlier)
        scores |= {f"{name}, before training": value for name, value in before.items()}
    return Trained("ranker", {"base": model, "calibration": asdict(calibration)}, scores)
