"""The gate: no generated sentence reaches the reviewer unless its evidence supports it."""

from collections import Counter
from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.composing.compose import reword_for_patient
from chartcite.composing.context import with_draft
from chartcite.data.records import Case, DraftSentence, Edit
from chartcite.gate.judge import Judge
from chartcite.gate.repair import Checked, check, load_corrector
from chartcite.gate.stand_ins import told_evidence, with_stand_ins
from chartcite.gate.support import Source

_PASSED = ("supported", "corrected")
_FLAGS = (("corrected", "corrected"), ("unchecked", "replaced"))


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
            self._corrector, self._judge = load_corrector(self.corrector), judge

    def process(self, cases: list[Case]) -> list[Case]:
        claims = [(sentence.text, self._cited(case, sentence)) for case in cases for sentence in _unchecked(case)]
        results = iter(check(self._judge, self._corrector, claims))
        drafts = [
            [_judged(sentence, next(results)) if sentence.check == "unchecked" else sentence for sentence in case.draft]
            for case in cases
        ]
        return [self._settled(case, draft) for case, draft in zip(cases, drafts, strict=True)]

    def _cited(self, case: Case, sentence: DraftSentence) -> Source:
        cited = [item.sentence for item in case.evidence if item.sentence.id in sentence.citations]
        return Source.cited(cited, self._judge.glossary)

    def _settled(self, case: Case, draft: list[DraftSentence]) -> Case:
        """The case with its passing sentences worded for the reader, and evidence in the place of the others."""
        if not _unchecked(case):
            return case
        glossary = self._judge.glossary
        told = told_evidence(case, draft, glossary)
        if case.audience == "patient":
            reworded = iter(reword_for_patient(case, [item for item in draft if item.check in _PASSED], glossary))
            draft = [next(reworded) if sentence.check in _PASSED else sentence for sentence in draft]
        settled = replace(with_draft(case, with_stand_ins(case, draft, told, glossary)), answer=None)
        counts: Counter[str] = Counter(sentence.check for sentence in draft)
        return settled.flagged(
            *(f"{code}: {counts[kind]} of {len(draft)} sentences" for kind, code in _FLAGS if counts[kind])
        )


def _unchecked(case: Case) -> list[DraftSentence]:
    return [sentence for sentence in case.draft if sentence.check == "unchecked"]


def _judged(sentence: DraftSentence, result: Checked) -> DraftSentence:
    """The sentence as supported, as corrected, or else still unchecked."""
    if result.repair:
        edits = (*sentence.edits, Edit("correction", sentence.text, result.repair))
        return replace(sentence, text=result.repair, check="corrected", edits=edits)
    if not result.verdict.supported:
        return sentence
    was_corrected = any(edit.kind == "correction" for edit in sentence.edits)
    return replace(sentence, check="corrected" if was_corrected else "supported")
