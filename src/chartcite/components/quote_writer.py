"""The writer that copies the evidence."""

from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case, DraftSentence


@component
class QuoteWriter(Stage):
    """Drafts the essential evidence word for word."""

    def process(self, cases: list[Case]) -> list[Case]:
        return [
            replace(
                case,
                draft=tuple(
                    DraftSentence(" ".join(item.sentence.text.split()), (item.sentence.id,), "quoted")
                    for item in case.essential
                ),
            )
            for case in cases
        ]
