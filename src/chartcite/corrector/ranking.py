"""Ranks a sentence's repairs in two steps: the rules' many proposals by cheap features, then a few by the model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chartcite.corrector.changes import applied
from chartcite.corrector.comparison import Comparison
from chartcite.corrector.features import proposal_features
from chartcite.corrector.model import CorrectionModel
from chartcite.corrector.proposals import Proposal
from chartcite.runtime.dense import Dense
from chartcite.runtime.sessions import Floats

PROPOSALS_FILE = "proposals.safetensors"
SHORTLIST_FILE = "shortlist.safetensors"
MOST_WORDS = 120  # in a sentence; proposals grow with the square of its length
_SHORTLIST = 6
_LEAST_ODDS = 0.01  # against the best proposal, for a place on the shortlist
_OFFENDING_BONUS = 1.0


@dataclass(frozen=True)
class Proposed:
    """What the rules propose for one sentence."""

    proposals: list[Proposal]
    features: Floats
    surprises: list[tuple[int, float]]


def propose(model: CorrectionModel, source: str, sentence: str) -> Proposed:
    surprises = model.surprises(source, [sentence])[0]
    comparison = Comparison(source, sentence, surprises)
    proposals = comparison.proposals()
    return Proposed(proposals, proposal_features(comparison, proposals), surprises)


def shortlist(
    model: CorrectionModel, network: Dense, source: str, sentence: str, offending: Sequence[tuple[int, int]] = ()
) -> tuple[list[str], Floats]:
    """The best proposals and the model's own repairs, each with its features for the final ranking."""
    proposed = propose(model, source, sentence)
    odds = _log_odds(network(proposed.features)) if proposed.proposals else np.zeros(0, np.float32)
    odds += [_OFFENDING_BONUS * _touches(proposal, offending) for proposal in proposed.proposals]
    by_rule: dict[str, tuple[Proposal, float]] = {}
    for at in np.argsort(-odds, kind="stable").tolist():
        by_rule.setdefault(applied(sentence, proposed.proposals[at].whole), (proposed.proposals[at], odds[at]))
    written = [applied(sentence, changes) for changes in model.repairs(source, sentence) if changes]
    best = [text for text, (_, score) in by_rule.items() if score >= odds.max() + np.log(_LEAST_ODDS)][:_SHORTLIST]
    texts = [text for text in dict.fromkeys(best + written[:1]) if text.strip() and text != sentence]
    rows = []
    for text, surprises in zip(texts, model.surprises(source, texts), strict=True):
        proposal, score = by_rule.get(text, (Proposal("model", ()), 0.0))
        gain = (sum(value for _, value in proposed.surprises) - sum(value for _, value in surprises)) / 5
        shorter = (len(proposed.surprises) - len(surprises)) / 3
        place = 1 / (1 + written.index(text)) if text in written else 0
        unruled, deletes = proposal.rule == "model", proposal.rule == "delete"
        rows.append(
            [
                score / 2,
                gain,
                min(gain, 0),
                shorter,
                max(shorter, 0),
                place,
                place > 0,
                unruled,
                unruled * gain,
                deletes,
            ]
        )
    return texts, np.array(rows, dtype=np.float32)


def _log_odds(probabilities: Floats) -> Floats:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.asarray(np.log(clipped / (1 - clipped)), dtype=np.float32)


def _touches(proposal: Proposal, spans: Sequence[tuple[int, int]]) -> bool:
    return any(change.start <= end and start <= change.end for change in proposal.changes for start, end in spans)
