"""Repairs failing sentences with the corrector, and accepts only what passes the gate."""

from collections.abc import Sequence

from chartcite.corrector import Corrector
from chartcite.gate.judge import Judge
from chartcite.gate.support import Source
from chartcite.gate.verdicts import Verdict

_MOST_TRIES = 4


def repairs(
    judge: Judge, corrector: Corrector | None, failed: Sequence[tuple[str, Source, Verdict]]
) -> list[str | None]:
    """For each failing sentence, the corrector's first candidate that passes, or None."""
    repaired: list[str | None] = [None] * len(failed)
    if corrector is None or not failed:
        return repaired
    items = [
        (verdict.evidence, text, [(item.start, item.end) for item in verdict.problems]) for text, _, verdict in failed
    ]
    queues = [iter(candidates) for candidates in corrector.candidates(items)]
    for _ in range(_MOST_TRIES):
        tries = {at: text for at, queue in enumerate(queues) if repaired[at] is None and (text := next(queue, None))}
        for at, verdict in zip(tries, judge([(text, failed[at][1]) for at, text in tries.items()]), strict=True):
            repaired[at] = tries[at] if verdict.supported else None
    return repaired
