"""The writer that copies the evidence."""

from haystack import component

from chartcite.clinical.glossary import load_glossary
from chartcite.components.stage import Stage
from chartcite.composing.context import gather, with_draft
from chartcite.composing.quoting import quote
from chartcite.data.records import Case


@component
class QuoteWriter(Stage):
    """Drafts the essential evidence word for word, with the sentences and headings that it cannot be read without."""

    def process(self, cases: list[Case]) -> list[Case]:
        return [with_draft(case, quote(gather(case, case.essential, load_glossary()))) for case in cases]
