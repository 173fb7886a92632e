"""Revises any ranker's evidence in the light of the whole chart."""

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.ranking.timeline import (
    with_later_mentions,
    with_one_drug_list,
    with_own_history,
    with_sequels,
    without_copies,
)


@component
class ChartTimeline(Stage):
    """Cites copied-forward text once, follows a cited drug into later notes, and tells a relative's history apart."""

    def process(self, cases: list[Case]) -> list[Case]:
        revised = (without_copies(with_sequels(with_later_mentions(case))) for case in cases)
        return [with_own_history(with_one_drug_list(case)) for case in revised]
