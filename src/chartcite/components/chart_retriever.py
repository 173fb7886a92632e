"""Narrows a long chart to the sentences that the ranker reads."""

from collections import OrderedDict
from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case, Note
from chartcite.errors import ChartciteError
from chartcite.ranking.retrieval import ChartIndex
from chartcite.ranking.verdict import query_of
from chartcite.runtime.encoder import load_encoder

_KEPT_SENTENCES = 60_000  # about 300 MB of indexes; past it, the chart that was used longest ago is dropped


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
        self._indexes: OrderedDict[tuple[Note, ...], tuple[ChartIndex, int]] = OrderedDict()
        self._kept = 0

    def warm_up(self) -> None:
        self._encoder = load_encoder(self.model)

    def takes(self, case: Case) -> bool:
        return case.status is None and len(case.sentences) > max(self.long_chart, self.candidates)

    def process(self, cases: list[Case]) -> list[Case]:
        return [replace(case, candidates=self._index(case).search(_queries(case), self.candidates)) for case in cases]

    def _index(self, case: Case) -> ChartIndex:
        if case.notes not in self._indexes:
            while self._kept > _KEPT_SENTENCES:
                self._kept -= self._indexes.popitem(last=False)[1][1]
            self._indexes[case.notes] = ChartIndex(self._encoder, case.sentences), len(case.sentences)
            self._kept += len(case.sentences)
        self._indexes.move_to_end(case.notes)
        return self._indexes[case.notes][0]


def _queries(case: Case) -> list[str]:
    return list(dict.fromkeys(filter(None, [query_of(case.message), case.question])))
