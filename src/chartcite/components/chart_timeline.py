"""Revises any ranker's evidence in the light of the whole chart."""

from haystack import component

from chartcite.chart.settling import allergies, holds, medicines, refills, results, visits
from chartcite.chart.settling.revision import Revision
from chartcite.chart.state import ChartState
from chartcite.clinical.glossary import load_glossary
from chartcite.components.chart_cache import ChartCache
from chartcite.components.stage import Stage
from chartcite.data.records import Case

_KEPT_SENTENCES = 100_000
_STEPS = (
    visits.add_conclusions,
    results.prefer_impressions,
    visits.settle_last_visit,
    results.settle_results,
    results.drop_legends,
    visits.drop_overtaken,
    refills.settle_refill,
    medicines.settle_medicines,
    medicines.settle_drug_list,
    allergies.settle_allergies,
    visits.drop_older_and_weaker,
    visits.drop_relatives,
    visits.drop_copies,
    visits.drop_refilled_forms,
    visits.add_own_history,
    holds.hold_untold,
    holds.hold_restricted,
)


@component
class ChartTimeline(Stage):
    """Answers from what is true now, and holds what the patient has not been told. A chart's state is built once."""

    def __init__(self) -> None:
        self._states: ChartCache[ChartState] = ChartCache(_KEPT_SENTENCES)

    def takes(self, case: Case) -> bool:
        """Also a case that was declined or set aside: its drug may have been stopped, or its result held."""
        return case.status in (None, "no_evidence", "no_question") and bool(case.sentences)

    def process(self, cases: list[Case]) -> list[Case]:
        return [self._revised(case) for case in cases]

    def _revised(self, case: Case) -> Case:
        state = self._states.get(case, lambda: ChartState(case.notes, case.sentences, load_glossary()))
        revision = Revision(case, state)
        for step in _STEPS:
            step(revision)
        return revision.finished()
