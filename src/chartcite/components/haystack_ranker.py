"""Puts any Haystack ranker in the evidence ranker's place."""

import inspect
from typing import Any

from haystack import Document, component, default_to_dict
from haystack.core.serialization import component_to_dict

from chartcite.components.stage import Stage
from chartcite.data.records import Case, Relevance
from chartcite.errors import ChartciteError
from chartcite.ranking.verdict import query_of, with_verdict


@component
class HaystackRanker(Stage):
    """Essential are the first `top_k` documents that `ranker` returns, less those that score under `threshold`.

    Each document is a note sentence, with its `note_id`, `date` and `heading` in `meta`. A ranker that gives scores
    needs a `threshold` found for that model, since without one it could never abstain.
    """

    def __init__(self, ranker: Any, threshold: float | None = None, top_k: int = 5) -> None:
        self.ranker = ranker
        self.threshold = threshold
        self.top_k = top_k

    def to_dict(self) -> dict[str, Any]:
        ranker = component_to_dict(self.ranker, "ranker")
        settings: dict[str, Any] = default_to_dict(self, ranker=ranker, threshold=self.threshold, top_k=self.top_k)
        return settings

    def warm_up(self) -> None:
        if hasattr(self.ranker, "warm_up"):
            self.ranker.warm_up()

    def process(self, cases: list[Case]) -> list[Case]:
        return [self._rank(case) for case in cases]

    def _rank(self, case: Case) -> Case:
        documents = [
            Document(
                id=sentence.id,
                content=sentence.text,
                meta={"note_id": sentence.note_id, "date": str(sentence.date or ""), "heading": sentence.heading},
            )
            for sentence in case.candidates
        ]
        takes_query = "query" in inspect.signature(self.ranker.run).parameters
        ranked = self.ranker.run(documents=documents, **({"query": query_of(case.message)} if takes_query else {}))
        scores = {document.id: self._score(document, rank) for rank, document in enumerate(ranked["documents"], 1)}
        chosen = [id_ for id_, score in scores.items() if self.threshold is None or score >= self.threshold]
        essential = set(chosen[: self.top_k])
        labels: list[Relevance] = ["essential" if item.id in essential else "not-relevant" for item in case.candidates]
        return with_verdict(case, [scores.get(item.id, 0.0) for item in case.candidates], labels)

    def _score(self, document: Document, rank: int) -> float:
        if document.score is None:
            return 1 / rank
        if self.threshold is None:
            raise ChartciteError("This ranker gives scores, so it needs its own threshold. Set ranker.threshold.")
        return float(document.score)
