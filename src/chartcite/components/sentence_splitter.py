"""The stage that splits notes into sentences."""

from dataclasses import replace

from haystack import component

from chartcite.clinical.layout.notes import split_notes
from chartcite.components.chart_cache import ChartCache
from chartcite.components.stage import Stage
from chartcite.data.records import Case, Note, Sentence

_KEPT_SENTENCES = 200_000


@component
class SentenceSplitter(Stage):
    """Fills `sentences` and `candidates`. A patient's notes are split once, however many messages they sent."""

    def __init__(self) -> None:
        self._charts: ChartCache[tuple[Sentence, ...]] = ChartCache(_KEPT_SENTENCES)

    def process(self, cases: list[Case]) -> list[Case]:
        charts = [self._sentences(case.notes) for case in cases]
        return [replace(case, sentences=chart, candidates=chart) for case, chart in zip(cases, charts, strict=True)]

    def _sentences(self, notes: tuple[Note, ...]) -> tuple[Sentence, ...]:
        return self._charts.get(notes, lambda: split_notes(notes))
