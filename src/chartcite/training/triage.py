"""Training the triage model: held-out messages set the thresholds."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from chartcite.data.labelled_messages import LABELS, LabelledMessage
from chartcite.data.records import TOPICS
from chartcite.errors import ChartciteError
from chartcite.runtime.sessions import Floats
from chartcite.training.loop import Schedule
from chartcite.training.output import Trained
from chartcite.training.triage_examples import MessageSet, fold_numbers, read_messages
from chartcite.training.triage_fitting import Fitted
from chartcite.training.triage_thresholds import Scored, rates, thresholds
from chartcite.triage.model import FIRST_TOPIC

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_PARTS_OF_ONE_RUN = 6


def train_triage(
    paths: Sequence[Path], extras: Sequence[Path], out: Path, schedule: Schedule, base: str, folds: int, catch: float
) -> Trained:
    """`extras` are only learnt from. They set no threshold and are not scored.

    After several folds, one more model learns from every message. With one fold, the model that was scored is kept.
    """
    sets, extra = [read_messages(path) for path in paths], [read_messages(path) for path in extras]
    parts = folds if folds > 1 else _PARTS_OF_ONE_RUN
    _require_every_label(sets, parts)
    numbered = [list(zip(messages, fold_numbers(messages, parts, schedule.seed), strict=True)) for messages in sets]
    held: list[list[tuple[LabelledMessage, Floats]]] = [[] for _ in sets]
    for fold in range(folds):
        kept = [[message for message, number in pairs if number != fold] for pairs in numbered]
        model = Fitted([*kept, *extra], base, schedule, out / "checkpoints" / f"fold-{fold + 1}.pt")
        for pairs, found in zip(numbered, held, strict=True):
            messages = [message for message, number in pairs if number == fold]
            found += zip(messages, model.scores(messages), strict=True)
    if folds > 1:
        model = Fitted([*sets, *extra], base, schedule, out / "checkpoints" / "triage.pt")
    model.save(out)
    scored = [
        Scored(np.array([item.label for item, _ in found]), np.array([row[:FIRST_TOPIC] for _, row in found]))
        for found in held
    ]
    urgent_from, no_question_below = thresholds(scored, catch)
    scores: dict[str, float] = {}
    for path, result, found in zip(paths, scored, held, strict=True):
        measured = rates(result.labels, *result.verdicts(urgent_from, no_question_below))
        topics = [(item.topic, row[FIRST_TOPIC:]) for item, row in found if item.topic and len(row) > FIRST_TOPIC]
        if right := [topic == TOPICS[row.argmax()] for topic, row in topics]:
            measured["topics right"] = round(100 * sum(right) / len(right), 1)
        scores |= {f"{path.name}: {name} (%)": value for name, value in measured.items()}
    return Trained("triage", {"base": base, "urgent_from": urgent_from, "no_question_below": no_question_below}, scores)


def _require_every_label(sets: Sequence[MessageSet], folds: int) -> None:
    counts = Counter(label for label, _ in {(message.label, message.text) for message in sets[0]})
    for label in LABELS:
        if counts[label] < folds:
            raise ChartciteError(
                f"The first set has {counts[label]} messages labelled {label}, and needs {folds} or more of each "
                "label to set thresholds. Add some, or name another set first."
            )
