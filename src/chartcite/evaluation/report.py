"""The figures of a run, with their intervals, its lead over another run, and their agreement with ratings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from chartcite.data.predictions import Prediction
from chartcite.data.records import Record
from chartcite.evaluation.evidence import Counts
from chartcite.evaluation.measures import Figure, Measure
from chartcite.evaluation.scoring import Submission
from chartcite.evaluation.statistics import Scores, comparison, correlation, summary
from chartcite.evaluation.text import TextPair

Report = dict[str, Any]
_NAME_WIDTH = 26


@dataclass(frozen=True, repr=False)
class Run(Record):
    """One system's output on some cases, from plain pairs or from a submission."""

    ids: Sequence[str]
    pairs: Sequence[TextPair]
    citations: Mapping[str, Sequence[Counts]] = field(default_factory=dict)
    ratings: Mapping[str, Sequence[float | None]] = field(default_factory=dict)

    @classmethod
    def of_predictions(cls, cases: Mapping[str, Prediction]) -> Self:
        pairs = [TextPair(case.prediction, case.target, case.source, evidence=case.source) for case in cases.values()]
        names = dict.fromkeys(name for case in cases.values() for name in case.ratings)
        ratings = {name: [case.ratings.get(name) for case in cases.values()] for name in names}
        return cls(list(cases), pairs, ratings=ratings)

    @classmethod
    def of_submission(cls, submission: Submission) -> Self:
        return cls(list(submission.entries), submission.pairs(), submission.citation_counts())

    @property
    def given(self) -> set[str]:
        """Which of source and target the cases have."""
        sides = [{"source": pair.evidence, "target": pair.reference} for pair in self.pairs]
        return {name for side in sides for name, text in side.items() if text}

    def figures(self, measures: Iterable[Measure]) -> dict[str, Figure]:
        cited = {
            key: Figure(Scores.of_shares([(2 * right, predicted + gold) for right, predicted, gold in counts]))
            for key, counts in self.citations.items()
        }
        return cited | {key: figure for measure in measures for key, figure in measure(self.pairs).items()}


def build_report(measures: Sequence[Measure], run: Run, rival: Run | None = None) -> Report:
    """`measures`, a row for each figure, and `by_case`, each case's values. `rival` has the same cases in order."""
    ours, theirs = run.figures(measures), rival.figures(measures) if rival else {}
    rows = {key: summary(figure.scores) | {"model": figure.model or None} for key, figure in ours.items()}
    for key, figure in ours.items():
        if rival:
            rows[key]["against"] = comparison(figure.scores, theirs[key].scores)
        if run.ratings:
            rows[key]["ratings"] = {name: correlation(figure.scores, rated) for name, rated in run.ratings.items()}
    values = {key: figure.scores.by_case for key, figure in ours.items()}
    by_case = {case_id: {key: values[key][at] for key in values} for at, case_id in enumerate(run.ids)}
    return {"measures": rows, "by_case": by_case}


def report_lines(report: Report) -> Iterator[str]:
    """The report for a terminal. Each table names the models again, so that none can be quoted without them."""
    rows = report["measures"]
    yield _line("measure", ["score", "95% interval", "cases"], "model")
    for key, row in rows.items():
        yield _line(key, [row["score"], row["interval"], row["cases"]], row["model"])
    if compared := {key: row for key, row in rows.items() if "against" in row}:
        yield "\n" + _line("against the other run", ["lead", "95% interval", "its score", "p"], "model")
        for key, row in compared.items():
            its = row["against"]
            p = None if its["p"] is None else f"{its['p']:.2g}"
            yield _line(key, [its["difference"], its["interval"], its["score"], p], row["model"])
    for name in dict.fromkeys(name for row in rows.values() for name in row.get("ratings", ())):
        yield "\n" + _line(f"with {name}", ["Pearson", "95% interval", "Spearman", "cases"], "model")
        for key, row in rows.items():
            yield _line(key, list(row["ratings"][name].values()), row["model"])
    if judge := report.get("judge"):
        yield "\n" + _line("judge", ["percent", "95% interval", "cases"], "model")
        yield _line("win rate", [judge["score"], judge["interval"], judge["cases"]], judge["model"])
        for key in ("shown_first", "shown_second", "orders_agree"):
            yield _line(key.replace("_", " "), [judge[key]])
        yield from (f"Not judged, {reason}: {count}" for reason, count in judge["failed"].items())
    for at, (name, reason) in enumerate(report["not_run"].items()):
        yield "\n" * (at == 0) + f"Not run: {name}: {reason}."


def _line(name: str, cells: Sequence[Any], model: str | None = None) -> str:
    shown = "".join(f"{_cell(cell):>{19 if at == 1 else 10}}" for at, cell in enumerate(cells))
    return f"{name:<{_NAME_WIDTH}}{shown}  {model or ''}".rstrip()


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return " to ".join(map(_cell, value))
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)
