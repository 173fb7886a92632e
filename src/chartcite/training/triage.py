"""Training the triage model: cross-validation sets the thresholds, and then one model learns from every message."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from chartcite.data.labelled_messages import LABELS
from chartcite.errors import ChartciteError
from chartcite.training.loop import Schedule
from chartcite.training.output import Trained
from chartcite.training.triage_examples import MessageSet, fold_numbers, read_messages
from chartcite.training.triage_fitting import Fitted
from chartcite.training.triage_thresholds import Scored, rates, thresholds

BASE = "sentence-transformers/all-MiniLM-L6-v2"


def train_triage(
    paths: Sequence[Path], extras: Sequence[Path], out: Path, schedule: Schedule, base: str, folds: int
) -> Trained:
    """`extras` are only learnt from. They set no threshold and are not scored."""
    sets, extra = [read_messages(path) for path in paths], [read_messages(path) for path in extras]
    _require_every_label(sets, folds)
    numbers = [fold_numbers(messages, folds, schedule.seed) for messages in sets]
    scored = [Scored(np.array([item.label for item in messages]), np.zeros((len(messages), 2))) for messages in sets]
    for fold in range(folds):
        kept = [
            [message for message, number in zip(*pair, strict=True) if number != fold]
            for pair in zip(sets, numbers, strict=True)
        ]
        model = Fitted([*kept, *extra], base, schedule, out / "checkpoints" / f"fold-{fold + 1}.pt")
        for messages, fold_of, result in zip(sets, numbers, scored, strict=True):
            held = [at for at, number in enumerate(fold_of) if number == fold]
            result.scores[held] = model.scores([messages[at] for at in held])
    Fitted([*sets, *extra], base, schedule, out / "checkpoints" / "triage.pt").save(out)
    urgent_from, no_question_below = thresholds(scored)
    scores = {
        f"{path.name}: {name} (%)": value
        for path, result in zip(paths, scored, strict=True)
        for name, value in rates(result.labels, *result.verdicts(urgent_from, no_question_below)).items()
    }
    return Trained("triage", {"base": base, "urgent_from": urgent_from, "no_question_below": no_question_below}, scores)


def _require_every_label(sets: Sequence[MessageSet], folds: int) -> None:
    counts = Counter(label for label, _ in {(message.label, message.text) for message in sets[0]})
    for label in LABELS:
        if counts[label] < folds:
            raise ChartciteError(
                f"The first set has {counts[label]} messages labelled {label}, and needs {folds} or more of each "
                "label to set thresholds. Add some, or name another set first."
            )
