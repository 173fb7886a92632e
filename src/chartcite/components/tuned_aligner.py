"""Cites draft sentences with the tuned link model."""

from haystack import component

from chartcite.citation.links import with_citations
from chartcite.citation.model import LinkModel
from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.runtime.sessions import in_parallel


@component
class TunedAligner(Stage):
    """Links each uncited sentence to its sources. One that nothing supports stays uncited.

    `model` is a folder from `chartcite train aligner`, by default the one that ships.
    """

    def __init__(self, model: str | None = None) -> None:
        self.model = model
        self._links: LinkModel | None = None

    def warm_up(self) -> None:
        self._links = self._links or LinkModel.load(self.model)

    def process(self, cases: list[Case]) -> list[Case]:
        assert self._links
        link = self._links.link
        return in_parallel(lambda case: with_citations(case, link), cases)
