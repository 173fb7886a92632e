"""The stage that splits notes into sentences."""

from collections import OrderedDict
from dataclasses import replace

from haystack import component

from chartcite.clinical.sentences import split_notes
from chartcite.components.stage import Stage
from chartcite.data.records import Case, Note, Sentence

_KEPT_SENTENCES = 200_000


@component
class SentenceSplitter(Stage):
    """Fills `sentences` and `candidates`. A patient's notes are split once, however many messages they sent."""

    def __init__(self) -> None:
        self._charts: OrderedDict[tuple[Note, ...], tuple[Sentence, ...]] = OrderedDict()
        self._kept = 0

    def process(self, cases: list[Case]) -> list[Case]:
        charts = [self._sentences(case.notes) for case in cases]
        return [replace(case, sentences=chart, candidates=chart) for case, chart in zip(cases, charts, strict=True)]

    def _sentences(self, notes: tuple[Note, ...]) -> tuple[Sentence, ...]:
        if notes not in self._charts:
            while self._kept > _KEPT_SENTENCES:
                self._kept -= len(self._charts.popitem(last=False)[1])
            self._charts[notes] = split_notes(notes)
            self._kept += len(self._charts[notes])
        self._charts.move_to_end(notes)
        return self._charts[notes]
