"""Repairs failing sentences with the corrector. A repair is held to a higher standard than the sentence was."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from chartcite.clinical.facts import FactKind, changed_facts, extract_facts
from chartcite.corrector import Corrector
from chartcite.gate.judge import Judge
from chartcite.gate.support import Source
from chartcite.gate.verdicts import Verdict

_MOST_TRIES = 3
_FEW_WORDS = 3
_MOST_CHANGED = 0.4
_QUALIFIERS: tuple[FactKind, ...] = ("negation", "doubt", "condition")


class Checked(NamedTuple):
    verdict: Verdict
    repair: str | None = None


def load_corrector(setting: str | None) -> Corrector | None:
    """The shipped corrector for "default", the one in a folder, or none."""
    return Corrector.load(None if setting == "default" else setting) if setting else None


def check(judge: Judge, corrector: Corrector | None, claims: Sequence[tuple[str, Source]]) -> list[Checked]:
    """Each sentence's verdict and, if it fails, its repair. A sentence with no evidence has none."""
    verdicts = judge(claims)
    failed = [at for at, verdict in enumerate(verdicts) if not verdict.supported and verdict.evidence]
    repaired = dict(zip(failed, repairs(judge, corrector, [(*claims[at], verdicts[at]) for at in failed]), strict=True))
    return [Checked(verdict, repaired.get(at)) for at, verdict in enumerate(verdicts)]


def repairs(
    judge: Judge, corrector: Corrector | None, failed: Sequence[tuple[str, Source, Verdict]]
) -> list[str | None]:
    """For each failing sentence, the corrector's first candidate that passes, or None."""
    repaired: list[str | None] = [None] * len(failed)
    if corrector is None or not failed:
        return repaired
    items = [
        (verdict.evidence, text, [(problem.start, problem.end) for problem in verdict.problems])
        for text, _, verdict in failed
    ]
    queues = [
        _modest(sentence, evidence, candidates)
        for (evidence, sentence, _), candidates in zip(items, corrector.candidates(items), strict=True)
    ]
    # Each further try is another chance for a wrong sentence to slip through, so a bare pass is not enough for it.
    for sure in (0, *[(1 + judge.threshold) / 2] * (_MOST_TRIES - 1)):
        tries = {at: text for at, queue in enumerate(queues) if not repaired[at] and (text := next(queue, None))}
        for at, verdict in zip(tries, judge([(text, failed[at][1]) for at, text in tries.items()]), strict=True):
            if verdict.supported and verdict.score >= sure:
                repaired[at] = tries[at]
    return repaired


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
