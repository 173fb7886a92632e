"""Narrows a long chart to the sentences that the ranker reads."""

from dataclasses import replace

from haystack import component

from chartcite.components.chart_cache import ChartCache
from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.errors import ChartciteError
from chartcite.ranking.retrieval import ChartIndex
from chartcite.ranking.verdict import query_of
from chartcite.runtime.encoder import load_encoder

_KEPT_SENTENCES = 60_000  # about 300 MB of indexes


@component
class ChartRetriever(Stage):
    """On a chart of more than `long_chart` sentences, keeps at most `candidates` of them.

    A patient's notes are encoded once in a run, however many messages they sent. The index stays in memory.
    """

    def __init__(
        self, model: str = "sentence-transformers/all-MiniLM-L6-v2", long_chart: int = 100, candidates: int = 60
    ) -> None:
        if candidates < 4:
            raise ChartciteError("`candidates` must be at least 4: a sentence, its heading and its neighbours.")
        self.model = model
        self.long_chart = long_chart
        self.candidates = candidates
        self._indexes: ChartCache[ChartIndex] = ChartCache(_KEPT_SENTENCES)

    def warm_up(self) -> None:
        self._encoder = load_encoder(self.model)

    def takes(self, case: Case) -> bool:
        return case.status is None and len(case.candidates) > max(self.long_chart, self.candidates)

    def process(self, cases: list[Case]) -> list[Case]:
        return [replace(case, candidates=self._index(case).search(_queries(case), self.candidates)) for case in cases]

    def _index(self, case: Case) -> ChartIndex:
        return self._indexes.get(case, lambda: ChartIndex(self._encoder, case.sentences))


def _queries(case: Case) -> list[str]:
    return list(dict.fromkeys(filter(None, [query_of(case.message), case.question])))
