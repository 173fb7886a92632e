"""Judges sentences against their evidence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.clinical.parsing import Parsed
from chartcite.errors import ChartciteError
from chartcite.gate.entailment import Entailment, Odds
from chartcite.gate.exact import exact_findings
from chartcite.gate.scoring import ENTAILMENT_ALONE, features, log_odds, new_words, score
from chartcite.gate.support import Source, pieces, premise
from chartcite.gate.verdicts import Finding, Problem, Verdict
from chartcite.runtime.tuned import open_tuned

WEIGHTS_FILE = "weights.safetensors"
_CITATION_MARKS = re.compile(r"(?:\[\d{1,3}(?:[,–-] ?\d{1,3}){0,20}\],? ?){1,20}(?=[.,;]|\s*$)")  # Not numbers to check
_LEAD_WEIGHT = 1.0
_RIVAL_MARGIN = 0.0


class Examined(NamedTuple):
    """A claim with all that is known of it, short of a verdict."""

    claim: Parsed
    evidence: Sequence[Parsed]
    findings: Sequence[Finding]
    features: dict[str, float]


@dataclass(frozen=True)
class Judge:
    """`Judge.load()([(sentence, evidence), ...])` gives a verdict on each pair.

    A sentence is supported if no exact check is decisive against it, and its score reaches the threshold.
    """

    entailment: Entailment
    weights: Mapping[str, float]
    threshold: float
    glossary: Glossary

    @classmethod
    def load(
        cls,
        model: str | None = None,
        *,
        entailment: str | None = None,
        threshold: float | None = None,
        glossary: str | None = None,
    ) -> Self:
        """The gate that was trained into the folder `model`, the shipped one, or an `entailment` model as it is."""
        if threshold is not None and not (isinstance(threshold, int | float) and 0 < threshold < 1):
            raise ChartciteError("The gate's threshold must be a number between 0 and 1, such as 0.5.")
        if entailment and (model or threshold is None):
            raise ChartciteError(
                "Another entailment model takes the place of the gate's model, and needs a threshold of its own. "
                f"Give it one, or tune it with `chartcite train gate CASES --base {entailment} -o my-gate`."
            )
        if entailment and threshold:
            return cls(Entailment(entailment), ENTAILMENT_ALONE, threshold, load_glossary(glossary))
        tuned = open_tuned(model, "gate")
        settings, weights = tuned.settings, tuned.folder / WEIGHTS_FILE
        loaded = Entailment(settings["base"], weights if settings.get("tuned", True) else None)
        return cls(loaded, settings["weights"], threshold or settings["threshold"], load_glossary(glossary))

    def __call__(self, claims: Sequence[tuple[str, str | Sequence[str] | Source]]) -> list[Verdict]:
        """A sentence too long for the model is judged in pieces, each of which must pass."""
        spans = [list(pieces(text)) for text, _ in claims]
        sources = [given if isinstance(given, Source) else Source.of(given, self.glossary) for _, given in claims]
        parts = [
            (text[start:end], source)
            for (text, _), source, own in zip(claims, sources, spans, strict=True)
            for start, end in own
        ]
        examined = iter(self.examine(parts))
        return [
            self._verdict(text, [(start, next(examined)) for start, _ in own])
            for (text, _), own in zip(claims, spans, strict=True)
        ]

    def examine(self, claims: Sequence[tuple[str, Source]]) -> list[Examined]:
        prepared, pairs = [], []
        for text, source in claims:
            claim = Parsed(_CITATION_MARKS.sub(lambda marks: " " * len(marks[0]), text), self.glossary)
            evidence = source.evidence_for(claim)
            findings = exact_findings(claim, evidence)
            prepared.append((claim, evidence, findings))
            statements = [claim, *(Parsed(finding.rival, self.glossary) for finding in findings if finding.rival)]
            pairs += [(premise(evidence), statement.plain) for statement in statements]
        answers, examined = iter(self.entailment(pairs)), []
        for claim, evidence, findings in prepared:
            odds = next(answers)
            standing = [
                finding._replace(decisive=finding.decisive or bool(finding.rival))
                for finding in findings
                if not finding.rival or _rival_wins(finding, next(answers), odds)
            ]
            examined.append(Examined(claim, evidence, standing, features(claim, evidence, odds, standing)))
        return examined

    def _verdict(self, text: str, parts: Sequence[tuple[int, Examined]]) -> Verdict:
        problems, scores = [], []
        for offset, (claim, evidence, findings, values) in parts:
            scores.append(score(values, self.weights) if evidence else 0.0)
            named = [finding for finding in findings if finding.decisive]
            if not named and scores[-1] < self.threshold:
                named = _suspects(claim, evidence, findings)
            problems += [
                Problem(kind, offset + start, offset + end, text[offset + start : offset + end])
                for kind, start, end, *_ in named
            ]
        read = dict.fromkeys(sentence for _, part in parts for sentence in part.evidence)
        return Verdict(not problems, min(scores), tuple(problems), " ".join(sentence.text for sentence in read))


def _rival_wins(finding: Finding, rival: Odds, claimed: Odds) -> bool:
    return log_odds(rival.entailed) - log_odds(claimed.entailed) + _LEAD_WEIGHT * finding.lead > _RIVAL_MARGIN


def _suspects(claim: Parsed, evidence: Sequence[Parsed], findings: Sequence[Finding]) -> list[Finding]:
    """Where a low score most likely comes from: what the checks doubted, or else new words, or else all of it."""
    doubted = [finding for finding in findings if finding.kind != "count"]
    new = [Finding("unsupported", run[0].start, run[-1].end) for run in new_words(claim, evidence)]
    new = [run for run in new if not any(item.start < run.end and run.start < item.end for item in doubted)]
    return sorted([*doubted, *new], key=lambda item: item.start) or [Finding("unsupported", 0, len(claim.text))]
