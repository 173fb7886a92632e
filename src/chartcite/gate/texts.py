"""Checks whole texts from any system against their sources, sentence by sentence: the work of `verify`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypedDict

from chartcite.clinical.layout.notes import sentence_spans
from chartcite.corrector import Corrector
from chartcite.data.claims import Claim
from chartcite.gate.judge import Judge
from chartcite.gate.repair import Checked, check
from chartcite.gate.support import Source


class ProblemResult(TypedDict):
    kind: str
    words: str
    start: int
    end: int


class SentenceVerification(TypedDict):
    """`start` and `end`, here and in the problems, are places in the whole text."""

    text: str
    start: int
    end: int
    supported: bool
    score: float
    problems: list[ProblemResult]
    corrected: str | None
    evidence: str


class Verification(TypedDict):
    """One line of the output of `verify`."""

    id: str | None
    supported: bool
    score: float
    corrected: str | None
    sentences: list[SentenceVerification]
    error: str | None


def refusal(claim: Claim, error: str) -> Verification:
    return {"id": claim.id, "supported": False, "score": 0.0, "corrected": None, "sentences": [], "error": error}


@dataclass(frozen=True)
class TextChecker:
    judge: Judge
    corrector: Corrector | None

    def __call__(self, claims: Sequence[Claim]) -> list[Verification]:
        source_of = cache(lambda passages: Source.of(passages, self.judge.glossary))
        spans = [[] if claim.error else sentence_spans(claim.text) for claim in claims]
        sentences = [
            (claim.text[start:end], source_of(claim.source))
            for claim, own in zip(claims, spans, strict=True)
            for start, end in own
        ]
        checked = iter(check(self.judge, self.corrector, sentences))
        return [
            _verification(claim, [_sentence(claim.text, *span, next(checked)) for span in own])
            for claim, own in zip(claims, spans, strict=True)
        ]


def _sentence(text: str, start: int, end: int, checked: Checked) -> SentenceVerification:
    verdict = checked.verdict
    return {
        "text": text[start:end],
        "start": start,
        "end": end,
        "supported": verdict.supported,
        "score": round(verdict.score, 6),
        "problems": [
            {"kind": item.kind, "words": item.words, "start": start + item.start, "end": start + item.end}
            for item in verdict.problems
        ],
        "corrected": text[start:end] if verdict.supported else checked.repair,
        "evidence": verdict.evidence,
    }


def _verification(claim: Claim, sentences: list[SentenceVerification]) -> Verification:
    """A text is as good as its worst sentence."""
    if not sentences:
        return refusal(claim, claim.error or "The text holds no sentence. Give the text to check.")
    parts, done = [], 0
    for sentence in sentences:
        parts += [claim.text[done : sentence["start"]], sentence["corrected"] or ""]
        done = sentence["end"]
    is_whole = all(sentence["corrected"] for sentence in sentences)
    return {
        "id": claim.id,
        "supported": all(sentence["supported"] for sentence in sentences),
        "score": min(sentence["score"] for sentence in sentences),
        "corrected": "".join(parts) + claim.text[done:] if is_whole else None,
        "sentences": sentences,
        "error": None,
    }
