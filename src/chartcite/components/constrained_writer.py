"""The `seq2seq` preset's writer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from haystack import component

from chartcite.clinical.glossary import load_glossary
from chartcite.components.stage import Stage
from chartcite.composing.asker import find_asker
from chartcite.composing.compose import compose
from chartcite.composing.context import with_draft
from chartcite.composing.flags import unclear_shorthand
from chartcite.data.records import Case, DraftSentence, Edit
from chartcite.errors import ChartciteError
from chartcite.generation.adapters import load_adapted
from chartcite.generation.rewriting import rewrites

_Groups = dict[str, list[DraftSentence]]
"""A draft's sentences, by the note sentence that they tell."""


@component
class ConstrainedWriter(Stage):
    """Has a tuned model turn each spelled-out statement of the evidence into prose, in that statement's own words.

    Rewrites keep their statement's citations and are left unchecked, for the gate. Where none of the `beams` best is
    faithful, the composer's sentence stands. `adapter` is a folder from `chartcite train writer --task rewrite`,
    and `model` a copy of its base.
    """

    generates = True

    def __init__(
        self, adapter: str | None = None, model: str | None = None, beams: int = 3, glossary: str | None = None
    ) -> None:
        if beams < 1:
            raise ChartciteError("beams must be at least 1.")
        self.adapter = adapter
        self.model = model
        self.beams = beams
        self.glossary = glossary

    def warm_up(self) -> None:
        load_glossary(self.glossary)
        self._generator = load_adapted(self.adapter, "rewrite", self.model)

    def process(self, cases: list[Case]) -> list[Case]:
        glossary = load_glossary(self.glossary)
        drafts = [compose(replace(case, audience="clinician"), case.essential, glossary) for case in cases]
        sexes = [find_asker(case).sex for case in cases]
        statements = [(sentence.text, sex) for draft, sex in zip(drafts, sexes, strict=True) for sentence in draft]
        found = rewrites(self._generator, statements, glossary, self.beams)
        written = []
        for case, draft, sex in zip(cases, drafts, sexes, strict=True):
            generated = [_generated(sentence, found.get((sentence.text, sex))) for sentence in draft]
            if case.audience == "patient":
                generated = list(_for_patient(generated, compose(case, case.essential, glossary)))
            drafted = with_draft(case, generated)
            written.append(drafted.flagged(*unclear_shorthand(drafted, glossary)))
        return written


def _generated(sentence: DraftSentence, text: str | None) -> DraftSentence:
    if text is None:
        return sentence
    edits = (Edit("rewrite", sentence.text, text),) if text != sentence.text else ()
    return replace(sentence, text=text, check="unchecked", edits=(*sentence.edits, *edits))


def _for_patient(generated: Sequence[DraftSentence], composed: Sequence[DraftSentence]) -> Iterator[DraftSentence]:
    """The composer's draft for a patient, but for the statements that the model improved, which the gate rewords."""
    improved = {
        source: group
        for source, group in _by_source(generated).items()
        if all(sentence.check == "unchecked" for sentence in group)
        and any(edit.kind == "rewrite" for sentence in group for edit in sentence.edits)
    }
    for source, group in _by_source(composed).items():
        yield from improved.get(source, group)


def _by_source(draft: Sequence[DraftSentence]) -> _Groups:
    groups: _Groups = {}
    for sentence in draft:
        groups.setdefault(sentence.citations[-1], []).append(sentence)
    return groups
