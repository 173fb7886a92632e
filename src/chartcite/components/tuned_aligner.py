"""Cites draft sentences with the tuned link model."""

from dataclasses import replace

from haystack import component

from chartcite.citation.links import with_citations
from chartcite.citation.model import LinkModel
from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.runtime.sessions import in_parallel


@component
class TunedAligner(Stage):
    """Links each uncited sentence to its sources. One that nothing supports stays uncited.

    `model` is a folder from `chartcite train aligner`, by default the one that ships. `threshold` replaces the
    probability that was calibrated with it: a higher one links less.
    """

    def __init__(self, model: str | None = None, threshold: float | None = None) -> None:
        self.model = model
        self.threshold = threshold

    def warm_up(self) -> None:
        if not hasattr(self, "_links"):
            links = LinkModel.load(self.model)
            self._links = links if self.threshold is None else replace(links, threshold=self.threshold)

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(lambda case: with_citations(case, self._links.link), cases)
