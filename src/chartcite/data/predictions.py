"""Reads a run in JSON Lines: each line a system's `prediction`, with its `id`, `source` and `target`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from chartcite.data.readers.json_files import read_rows
from chartcite.data.records import Record
from chartcite.data.rows import Row, field_name
from chartcite.errors import ChartciteError

MOST_WORDS = {"prediction": 5_000, "target": 5_000, "source": 100_000}
"""Most measures take time in proportion to the product of two lengths."""


@dataclass(frozen=True, repr=False)
class Prediction(Record):
    prediction: str
    source: str
    target: str
    ratings: Mapping[str, float]


def read_predictions(path: Path, ratings: Sequence[str] = ()) -> dict[str, Prediction]:
    """The cases by id, or by position if they have none. Either all or none of them have a source, and a target."""
    cases: dict[str, Prediction] = {}
    lacking: dict[str, str] = {}
    for position, row in enumerate(read_rows(path), start=1):
        case_id, case = row.value("id") or str(position), _prediction(row, ratings)
        if case_id in cases:
            raise ChartciteError(f'{row.where}: an earlier line has the same "id". Give each case its own.')
        cases[case_id] = case
        lacking = {name: row.where for name in ("source", "target") if not getattr(case, name)} | lacking
    if not cases:
        raise ChartciteError(f'{path} holds no cases. Write "id", "source", "target" and "prediction" on each line.')
    for name, where in lacking.items():
        if any(getattr(case, name) for case in cases.values()):
            raise ChartciteError(f'{where}: no "{name}", which other lines have. Give it on every line or on none.')
    for name in ratings:
        if not any(name in case.ratings for case in cases.values()):
            raise ChartciteError(f'{path} has no rating in "{name}". Give --rating the key that holds the numbers.')
    return cases


def read_rival(path: Path, cases: Mapping[str, Prediction]) -> dict[str, Prediction]:
    """Another run on the same `cases`, in their order. It may leave out the sources and targets."""
    rival = read_predictions(path)
    if unpaired := len(cases.keys() ^ rival.keys()):
        raise ChartciteError(f"{path}: {unpaired} ids are in only one of the two runs. Compare runs on the same cases.")
    for case_id, case in cases.items():
        for name in ("source", "target"):
            if getattr(rival[case_id], name).split() not in ([], getattr(case, name).split()):
                raise ChartciteError(f"{path}: case {case_id} has another {name}. Compare runs on the same cases.")
    return {
        case_id: Prediction(rival[case_id].prediction, case.source, case.target, {}) for case_id, case in cases.items()
    }


def _prediction(row: Row, ratings: Sequence[str]) -> Prediction:
    if row.problem:
        raise ChartciteError(f"{row.where}: {row.problem}")
    if not isinstance(row.fields.get("prediction"), str):
        raise ChartciteError(f'{row.where}: no "prediction". Give the text that the system wrote, or "" for none.')
    if "source" in row.fields and "sources" in row.fields:
        raise ChartciteError(f'{row.where}: both "source" and "sources". Keep one.')
    given = row.fields.get("source", row.fields.get("sources")) or ""
    sources = given if isinstance(given, list) else [given]
    if not all(isinstance(text, str) for text in [*sources, row.fields.get("target") or ""]):
        raise ChartciteError(f'{row.where}: give "target" as a text, and "source" as a text or a list of texts.')
    texts = {name: row.changed(source="\n\n".join(sources)).text(name) or "" for name in MOST_WORDS}
    for name, text in texts.items():
        if len(text.split(maxsplit=MOST_WORDS[name])) > MOST_WORDS[name] or len(text) > 20 * MOST_WORDS[name]:
            raise ChartciteError(
                f'{row.where}: "{name}" is over {MOST_WORDS[name]:,} words or {20 * MOST_WORDS[name]:,} characters. '
                "Score it in parts."
            )
    rated = {name: _rating(row, name) for name in ratings if row.fields.get(field_name(name)) not in (None, "")}
    return Prediction(**texts, ratings=rated)


def _rating(row: Row, name: str) -> float:
    try:
        if math.isfinite(rating := float(row.fields[field_name(name)])):
            return rating
    except (TypeError, ValueError):
        pass
    raise ChartciteError(f'{row.where}: "{name}" is not a number. Write ratings such as 4 or 0.5, or null for none.')
