"""The exact checks: facts of a claim that its evidence lacks."""

from collections.abc import Sequence

from chartcite.gate.reading import Reading
from chartcite.gate.verdicts import Problem


def exact_problems(claim: Reading, evidence: Sequence[Reading]) -> list[Problem]:
    known = {normal for sentence in evidence for normal in sentence.facts.normals()}
    facts = claim.facts.of("number", "duration", "frequency", "date", "drug", "side", "person")
    return [
        Problem(fact.kind, fact.start, fact.end, fact.words) for fact in facts if (fact.kind, fact.normal) not in known
    ]
