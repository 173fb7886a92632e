"""Cites draft sentences by their similarity to note sentences, as WisPerMed does."""

from collections.abc import Sequence

import numpy as np
from haystack import component

from chartcite.citation.links import with_citations
from chartcite.citation.similarity import similarity
from chartcite.clinical.symbols import spell_symbols
from chartcite.components.stage import Stage
from chartcite.data.records import Case, Sentence
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import in_parallel


@component
class CitationAligner(Stage):
    """Links a sentence to the sources whose similarity reaches `threshold` and `share_of_best` of the best one's.

    A sentence with no such source stays uncited, which marks it as unsupported.
    """

    def __init__(
        self, model: str = "sentence-transformers/all-MiniLM-L6-v2", threshold: float = 0.30, share_of_best: float = 0.8
    ) -> None:
        self.model = model
        self.threshold = threshold
        self.share_of_best = share_of_best

    def warm_up(self) -> None:
        self._encoder = load_encoder(self.model)

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(lambda case: with_citations(case, self._link), cases)

    def _link(self, answers: Sequence[str], sources: Sequence[Sentence]) -> list[list[int]]:
        scores = similarity(
            self._encoder, [spell_symbols(text) for text in answers], [spell_symbols(source.text) for source in sources]
        )
        return [np.flatnonzero(row >= max(self.threshold, self.share_of_best * row.max())).tolist() for row in scores]
