"""Labels each candidate sentence essential, supplementary or not relevant."""

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.ranking.verdict import by_threshold, query_of, with_verdict
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import in_parallel


@component
class EvidenceRanker(Stage):
    """Ranks by cosine to the message."""

    def __init__(self, model: str | None = None) -> None:
        self.model = model

    def warm_up(self) -> None:
        self._encoder = load_encoder(self.model or "sentence-transformers/all-MiniLM-L6-v2")

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(self._rank, cases)

    def _rank(self, case: Case) -> Case:
        vectors = self._encoder.embed([query_of(case.message), *(sentence.text for sentence in case.candidates)])
        scores = (vectors[1:] @ vectors[0]).clip(0, 1).tolist()
        cut = max([0.2, *(0.7 * score for score in scores)])
        return with_verdict(case, scores, by_threshold(scores, cut, 0.85 * cut))
