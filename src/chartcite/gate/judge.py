"""Judges sentences against their evidence."""

from collections.abc import Sequence
from typing import Self

from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.gate.entailment import Entailment
from chartcite.gate.exact import exact_problems
from chartcite.gate.reading import Reading
from chartcite.gate.support import Source
from chartcite.gate.verdicts import Problem, Verdict

Claim = tuple[str, str | Sequence[str] | Source]
"""A sentence, and its evidence as one text or several."""


class Judge:
    """`Judge.load()([(sentence, evidence), ...])` gives a verdict on each pair."""

    def __init__(self, entailment: Entailment, threshold: float, glossary: Glossary) -> None:
        self.entailment, self.threshold, self.glossary = entailment, threshold, glossary

    @classmethod
    def load(
        cls,
        model: str | None = None,
        *,
        entailment: str | None = None,
        threshold: float | None = None,
        glossary: str | None = None,
    ) -> Self:
        return cls(
            Entailment(entailment or "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"),
            threshold or 0.5,
            load_glossary(glossary),
        )

    def __call__(self, claims: Sequence[Claim]) -> list[Verdict]:
        readings = [Reading(text, self.glossary) for text, _ in claims]
        sources = [source if isinstance(source, Source) else Source.of(source, self.glossary) for _, source in claims]
        found = [source.evidence_for(claim) for source, claim in zip(sources, readings, strict=True)]
        pairs = [
            (" ".join(item.plain for item in evidence), claim.plain)
            for claim, evidence in zip(readings, found, strict=True)
        ]
        verdicts = []
        for claim, evidence, odds in zip(readings, found, self.entailment(pairs), strict=True):
            problems = exact_problems(claim, evidence)
            if not problems and (odds.entailed < self.threshold or not evidence):
                problems = [Problem("unsupported", 0, len(claim.text), claim.text)]
            verdicts.append(
                Verdict(not problems, odds.entailed, tuple(problems), " ".join(item.text for item in evidence))
            )
        return verdicts
