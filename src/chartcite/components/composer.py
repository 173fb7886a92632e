"""The default writer."""

from haystack import component

from chartcite.clinical.glossary import load_glossary
from chartcite.components.stage import Stage
from chartcite.composing.compose import compose
from chartcite.composing.context import with_draft
from chartcite.composing.flags import unclear_shorthand
from chartcite.data.records import Case


@component
class Composer(Stage):
    """Drafts the essential evidence by a closed set of edits, none of which can add a fact.

    `glossary` is the path of a site's own YAML glossary, whose entries add to ours and override them.
    """

    def __init__(self, glossary: str | None = None) -> None:
        self.glossary = glossary

    def warm_up(self) -> None:
        load_glossary(self.glossary)

    def process(self, cases: list[Case]) -> list[Case]:
        glossary = load_glossary(self.glossary)
        drafted = [with_draft(case, compose(case, case.essential, glossary)) for case in cases]
        return [case.flagged(*unclear_shorthand(case, glossary)) for case in drafted]
