"""The gate: no generated sentence reaches the reviewer unless its evidence supports it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from haystack import component

from chartcite.components.stage import Stage
from chartcite.composing.compose import compose, reword_for_patient
from chartcite.composing.context import with_draft
from chartcite.corrector import Corrector
from chartcite.data.records import Case, DraftSentence, Edit
from chartcite.gate.judge import Judge
from chartcite.gate.reading import Reading
from chartcite.gate.repair import repairs
from chartcite.gate.support import Source

_PASSED = ("supported", "corrected")


@component
class Gate(Stage):
    """Judges each unchecked sentence against what it cites. One that fails is repaired, or gives way to its evidence.

    `model` and `corrector` name folders that `chartcite train` wrote, in place of the shipped ones. `corrector: null`
    switches repairs off. `entailment` names any other entailment model, which needs a `threshold` of its own.
    """

    is_gate = True

    def __init__(
        self,
        model: str | None = None,
        corrector: str | None = "default",
        entailment: str | None = None,
        threshold: float | None = None,
        glossary: str | None = None,
    ) -> None:
        self.model = model
        self.corrector = corrector
        self.entailment = entailment
        self.threshold = threshold
        self.glossary = glossary

    def warm_up(self) -> None:
        if not hasattr(self, "_judge"):
            judge = Judge.load(self.model, entailment=self.entailment, threshold=self.threshold, glossary=self.glossary)
            folder = None if self.corrector == "default" else self.corrector
            self._corrector = Corrector.load(folder) if self.corrector else None
            self._judge = judge

    def process(self, cases: list[Case]) -> list[Case]:
        claims = [(sentence, self._cited(case, sentence)) for case in cases for sentence in _unchecked(case)]
        checked = iter(self._checked(claims))
        drafts = [[next(checked) if item.check == "unchecked" else item for item in case.draft] for case in cases]
        return [self._settled(case, draft) for case, draft in zip(cases, drafts, strict=True)]

    def _cited(self, case: Case, sentence: DraftSentence) -> Source:
        cited = [item.sentence for item in case.evidence if item.sentence.id in sentence.citations]
        return Source.cited(cited, self._judge.glossary)

    def _checked(self, claims: Sequence[tuple[DraftSentence, Source]]) -> Iterator[DraftSentence]:
        """Each sentence as supported, as corrected, or else still unchecked."""
        verdicts = self._judge([(sentence.text, source) for sentence, source in claims])
        failed = [
            (sentence.text, source, verdict)
            for (sentence, source), verdict in zip(claims, verdicts, strict=True)
            if not verdict.supported
        ]
        repaired = iter(repairs(self._judge, self._corrector, failed))
        for (sentence, _), verdict in zip(claims, verdicts, strict=True):
            if verdict.supported:
                yield replace(sentence, check="supported")
            elif text := next(repaired):
                edits = (*sentence.edits, Edit("correction", sentence.text, text))
                yield replace(sentence, text=text, check="corrected", edits=edits)
            else:
                yield sentence

    def _settled(self, case: Case, draft: list[DraftSentence]) -> Case:
        """The case with its passing sentences worded for the reader, and evidence in the place of the others."""
        if not _unchecked(case):
            return case
        if case.audience == "patient":
            passed = [sentence for sentence in draft if sentence.check in _PASSED]
            reworded = iter(reword_for_patient(case, passed, self._judge.glossary))
            draft = [next(reworded) if sentence.check in _PASSED else sentence for sentence in draft]
        # A generated sentence may tell only part of what it cites, so only the composer's work counts as told.
        told = {id for sentence in draft if sentence.check in ("quoted", "edited") for id in sentence.citations}
        known = {item.sentence.id for item in case.evidence}
        uncovered = {item.sentence.id for item in case.essential} - {id for item in draft for id in item.citations}
        settled: list[DraftSentence] = []
        removed: list[Edit] = []
        for has_failed, run in groupby(draft, lambda sentence: sentence.check == "unchecked"):
            sentences = list(run)
            if has_failed:
                wanted = {id for sentence in sentences for id in known.intersection(sentence.citations) or uncovered}
                evidence = [item for item in case.evidence if item.sentence.id in wanted - told]
                stand_ins = compose(case, evidence, self._judge.glossary)
                after = " ".join(sentence.text for sentence in stand_ins)
                removed += [Edit("replacement", sentence.text, after) for sentence in sentences]
                sentences = [sentence for sentence in stand_ins if not told.issuperset(sentence.citations)]
                told.update(id for sentence in stand_ins for id in sentence.citations)
            if sentences and removed:
                sentences[0], removed = replace(sentences[0], edits=(*removed, *sentences[0].edits)), []
            settled += sentences
        if removed and settled:
            settled[-1] = replace(settled[-1], edits=(*settled[-1].edits, *removed))
        return replace(with_draft(case, settled), answer=None)


def _unchecked(case: Case) -> list[DraftSentence]:
    return [sentence for sentence in case.draft if sentence.check == "unchecked"]
