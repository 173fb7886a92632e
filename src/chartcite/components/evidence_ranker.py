"""Labels each candidate sentence essential, supplementary or not relevant, or abstains."""

from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.composing.open_questions import open_flag
from chartcite.data.records import Case
from chartcite.errors import ChartciteError
from chartcite.ranking.calibration import Calibration
from chartcite.ranking.reader import Reader
from chartcite.ranking.verdict import queries_of, separate_questions, with_verdict
from chartcite.runtime.sessions import in_parallel
from chartcite.runtime.tuned import open_tuned


@component
class EvidenceRanker(Stage):
    """The tuned ranker. `model` is a folder from `chartcite train ranker`, by default the one that ships.

    The thresholds are probabilities, and default to those that were calibrated with the model. A higher
    `essential_threshold` cites less; a higher `answer_threshold` ends more cases as `no_evidence`.
    """

    def __init__(
        self,
        model: str | None = None,
        essential_threshold: float | None = None,
        answer_threshold: float | None = None,
        int8: bool = True,
    ) -> None:
        if not all(0 <= (value or 0) <= 1 for value in (essential_threshold, answer_threshold)):
            raise ChartciteError("A threshold is a probability. Give a number from 0 to 1.")
        self.model = model
        self.essential_threshold = essential_threshold
        self.answer_threshold = answer_threshold
        self.int8 = int8

    def warm_up(self) -> None:
        if hasattr(self, "_reader"):
            return
        tuned = open_tuned(self.model, "ranker")
        stored = Calibration(**tuned.settings["calibration"])
        self._calibration = replace(
            stored,
            essential_threshold=stored.essential_threshold
            if self.essential_threshold is None
            else self.essential_threshold,
            answer_threshold=stored.answer_threshold if self.answer_threshold is None else self.answer_threshold,
        )
        self._reader = Reader(tuned.folder, tuned.settings["base"], self.int8)

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(self._rank, cases)

    def _rank(self, case: Case) -> Case:
        if not case.candidates:
            return with_verdict(case, [], [])
        ask = self._reader.asker(case.candidates)
        reading = max(map(ask, queries_of(case.message) or [""]), key=self._calibration.answerable)
        labels = self._calibration.labels(reading, case.must_answer)
        case = with_verdict(case, self._calibration.essential(reading).tolist(), labels)
        if case.status or case.must_answer:
            return case
        parts = separate_questions(case.message)
        return case.flagged(*(open_flag(part) for part in parts if self._calibration.is_clearly_open(ask(part))))
