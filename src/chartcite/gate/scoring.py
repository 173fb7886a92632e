"""One graded score from the entailment model's odds, the exact checks, and the share of words that are new."""

import math
from collections.abc import Mapping, Sequence

from chartcite.clinical.parsing import Parsed, Word
from chartcite.gate.entailment import Odds
from chartcite.gate.verdicts import Finding

_SUREST = 1e-4
_GROUPS = {"negation": "negation", "certainty": "certainty", "doubt": "certainty", "term": "term", "person": "person"}
FEATURES = (
    *("entailed", "contradicted", "new_share", "new_run", "wrong_fact", "calculated"),
    *("opposite", *dict.fromkeys(_GROUPS.values())),
)
ENTAILMENT_ALONE = {"entailed": 1.0}
"""The weights with which the score of a claim is the model's own probability."""


def log_odds(probability: float) -> float:
    bounded = min(max(probability, _SUREST), 1 - _SUREST)
    return math.log(bounded / (1 - bounded))


def new_words(claim: Parsed, evidence: Sequence[Parsed]) -> list[list[Word]]:
    """The runs of content words that the evidence has neither as they are nor in plain words."""
    known = frozenset().union(*(sentence.implied for sentence in evidence))
    explained = {word.start for word in claim.meanings if word.stem in known}
    runs: list[list[Word]] = [[]]
    for word in claim.words:
        if word.stem not in known and word.start not in explained:
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    return [run for run in runs if run]


def features(claim: Parsed, evidence: Sequence[Parsed], odds: Odds, findings: Sequence[Finding]) -> dict[str, float]:
    runs = [len(run) for run in new_words(claim, evidence)]
    values = dict.fromkeys(FEATURES, 0.0) | {
        "entailed": log_odds(odds.entailed),
        "contradicted": log_odds(odds.contradicted),
        "new_share": 4 * sum(runs) / max(1, len(claim.words)),
        "new_run": math.log1p(max(runs, default=0)),
    }
    for finding in findings:
        if finding.decisive:
            values["calculated" if finding.kind == "calculated" else "wrong_fact"] = 1
        elif finding.kind != "count":
            values[_GROUPS.get(finding.kind, "opposite")] = 1
    return values


def score(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    total = weights.get("bias", 0) + sum(value * weights.get(name, 0) for name, value in values.items())
    return 0.5 + 0.5 * math.tanh(total / 2)
