"""Splitting labelled cases by note, so that no note is on both sides."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from chartcite.data.archehr import VARIANT_MARK, LabelledCase, read_labelled
from chartcite.data.labelled_charts import read_labelled_charts
from chartcite.errors import ChartciteError
from chartcite.training.quoted_charts import is_quoted, read_quoted_charts


def read_sets(paths: Iterable[str | Path]) -> list[LabelledCase]:
    """The cases of ArchEHR-QA sets and of labelled charts in JSON Lines."""
    return [case for path in paths for case in _read_set(path)]


def _read_set(path: str | Path) -> list[LabelledCase]:
    if Path(path).suffix.lower() != ".jsonl":
        return read_labelled(path)
    return read_quoted_charts(path) if is_quoted(path) else read_labelled_charts(path)


def folds(cases: Sequence[LabelledCase], count: int, seed: int) -> list[tuple[list[LabelledCase], list[LabelledCase]]]:
    """`count` pairs of training and held-out cases. Each note is held out once."""
    notes = sorted({case.note_id for case in cases})
    if len(notes) < count:
        raise ChartciteError(f"These sets hold {len(notes)} labelled notes, and this split needs {count}. Add cases.")
    random.Random(seed).shuffle(notes)
    fold_of = {note: position % count for position, note in enumerate(notes)}
    return [
        (
            [case for case in cases if fold_of[case.note_id] != fold],
            [case for case in cases if fold_of[case.note_id] == fold],
        )
        for fold in range(count)
    ]


def hold_out(cases: Sequence[LabelledCase], seed: int) -> tuple[list[LabelledCase], list[LabelledCase]]:
    """Training cases, and a tenth of the notes (a third in a small set) for setting thresholds."""
    return folds(cases, 10 if len({case.note_id for case in cases}) >= 100 else 3, seed)[0]


def originals(cases: Iterable[LabelledCase]) -> list[LabelledCase]:
    """The cases without drills and the variants that `augment` made, which must never be scored."""
    return [case for case in cases if VARIANT_MARK not in case.case.message.id and not case.is_drill]
