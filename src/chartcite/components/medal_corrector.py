"""Corrects a generated answer with MEDAL, before it is cited."""

from dataclasses import replace
from itertools import groupby

from haystack import component

from chartcite.clinical.layout.notes import sentence_spans
from chartcite.components.stage import Stage
from chartcite.corrector import Corrector
from chartcite.data.records import Case, DraftSentence, Edit
from chartcite.runtime.sessions import in_parallel


@component
class MedalCorrector(Stage):
    """Examines the whole generated answer against all the essential evidence, and corrects what it doubts.

    `model` is a folder from `chartcite train corrector`, by default the shipped one. Quotations and the composer's
    sentences are left alone. What it writes is still unchecked: a gate must follow.
    """

    def __init__(self, model: str | None = None) -> None:
        self.model = model

    def warm_up(self) -> None:
        if not hasattr(self, "_corrector"):
            self._corrector = Corrector.load(self.model)

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(self._corrected, cases)

    def _corrected(self, case: Case) -> Case:
        source = "\n".join(item.sentence.text for item in case.essential)
        draft: list[DraftSentence] = []
        for generated, run in groupby(case.draft, lambda sentence: sentence.check == "unchecked"):
            sentences = list(run)
            for part in [sentences] if self._corrector.whole_texts else [[sentence] for sentence in sentences]:
                draft += self._reworded(source, part) if generated else part
        return replace(case, draft=tuple(draft))

    def _reworded(self, source: str, sentences: list[DraftSentence]) -> list[DraftSentence]:
        before = " ".join(sentence.text for sentence in sentences)
        after = self._corrector.correct(source, before)
        texts = [after[start:end] for start, end in sentence_spans(after)]
        if after == before or not texts:
            return sentences
        citations = tuple(dict.fromkeys(id for sentence in sentences for id in sentence.citations))
        edits = (*(edit for sentence in sentences for edit in sentence.edits), Edit("correction", before, after))
        return [DraftSentence(text, citations, edits=() if at else edits) for at, text in enumerate(texts)]
