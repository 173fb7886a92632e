"""The stage that reads notes into sentences."""

from dataclasses import replace

from haystack import component

from chartcite.chart.withholding import restricted_ids, withheld
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.notes import split_notes
from chartcite.components.chart_cache import ChartCache
from chartcite.components.stage import Stage
from chartcite.data.records import Case, Sentence

_KEPT_SENTENCES = 200_000


@component
class SentenceSplitter(Stage):
    """Fills `sentences` and `candidates`. A patient's notes are read once, however many messages they sent.

    `glossary` is the path of a site's own YAML glossary, for every stage. A note whose type holds one of the phrases
    in `restricted_notes` is left out of a patient's draft; by default, those of `clinical/resources/holds.yaml`.
    """

    def __init__(self, glossary: str | None = None, restricted_notes: list[str] | None = None) -> None:
        self.glossary = glossary
        self.restricted_notes = restricted_notes
        self._charts: ChartCache[tuple[Sentence, ...]] = ChartCache(_KEPT_SENTENCES)

    def warm_up(self) -> None:
        load_glossary(self.glossary)

    def takes(self, case: Case) -> bool:
        """Also a plain refill request, since its drug may have been stopped."""
        return case.status is None or (case.status == "no_question" and case.topic == "refill")

    def process(self, cases: list[Case]) -> list[Case]:
        return [self._read(case) for case in cases]

    def _read(self, case: Case) -> Case:
        chart = self._charts.get(case, lambda: self._sentences(case))
        candidates = chart if case.must_answer else tuple(sentence for sentence in chart if sentence.is_evidence)
        return replace(case, sentences=chart, candidates=candidates)

    def _sentences(self, case: Case) -> tuple[Sentence, ...]:
        sentences = split_notes(case.notes)
        if case.must_answer:
            return sentences
        restricted = restricted_ids(case.notes, self.restricted_notes) if case.audience == "patient" else None
        return tuple(withheld(sentences, restricted))
