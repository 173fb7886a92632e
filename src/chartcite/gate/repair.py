"""Repairs failing sentences with the corrector. A repair is held to a higher standard than the sentence was."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from chartcite.clinical.facts import changed_facts, extract_facts
from chartcite.corrector import Corrector
from chartcite.gate.judge import Judge
from chartcite.gate.support import Source
from chartcite.gate.verdicts import Verdict

_MOST_TRIES = 3
_FEW_WORDS = 3
_MOST_CHANGED = 0.4
_QUALIFIERS = ("negation", "doubt", "condition")


class Checked(NamedTuple):
    verdict: Verdict
    repair: str | None = None


def load_corrector(setting: str | None) -> Corrector | None:
    """The shipped corrector for "default", the one in a folder, or none."""
    return Corrector.load(None if setting == "default" else setting) if setting else None


def check(judge: Judge, corrector: Corrector | None, claims: Sequence[tuple[str, Source]]) -> list[Checked]:
    """Each sentence's verdict and, if it fails, the corrector's first candidate that passes."""
    results = [Checked(verdict) for verdict in judge(claims)]
    failed = {at: verdict for at, (verdict, _) in enumerate(results) if not verdict.supported and verdict.evidence}
    if corrector is None or not failed:
        return results
    items = [
        (verdict.evidence, claims[at][0], [(problem.start, problem.end) for problem in verdict.problems])
        for at, verdict in failed.items()
    ]
    queues = {
        at: _modest(sentence, evidence, candidates)
        for at, (evidence, sentence, _), candidates in zip(failed, items, corrector.candidates(items), strict=True)
    }
    # Each try is another chance for a wrong sentence to slip through, so a bare pass is not enough.
    sure = (1 + judge.threshold) / 2
    for _ in range(_MOST_TRIES):
        tries = {at: text for at, queue in queues.items() if not results[at].repair and (text := next(queue, None))}
        for at, verdict in zip(tries, judge([(text, claims[at][1]) for at, text in tries.items()]), strict=True):
            if verdict.supported and verdict.score >= sure:
                results[at] = Checked(failed[at], tries[at])
    return results


def _modest(sentence: str, evidence: str, candidates: Sequence[str]) -> Iterator[str]:
    """The candidates that leave most of the sentence as it is, and keep each "not", "may" or "if" of the evidence."""
    words, qualifiers = sentence.split(), extract_facts(evidence).of(*_QUALIFIERS)
    for candidate in dict.fromkeys(candidates):
        if not 0 < Levenshtein.distance(words, candidate.split()) <= max(_FEW_WORDS, _MOST_CHANGED * len(words)):
            continue
        changes = changed_facts(sentence, candidate)
        lost = [fact for fact in changes.lost if fact.kind not in {new.kind for new in changes.added}]
        if not any(fact.kind == given.kind and fact.about & given.about for fact in lost for given in qualifiers):
            yield candidate
