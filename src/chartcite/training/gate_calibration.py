"""Fits the gate's score, and sets its threshold, on held-out claims."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from chartcite.clinical.glossary import load_glossary
from chartcite.gate.entailment import Entailment
from chartcite.gate.judge import Judge
from chartcite.gate.scoring import ENTAILMENT_ALONE, FEATURES, score
from chartcite.training.gate_claims import LABELS, LabelledClaim

_TRUE_PASSED = 0.88
_REGULARISATION = 0.1
# The least weight against new words. Planted errors keep the words of a true sentence, so the fit underrates them.
_NEW_SHARE = -0.8


def calibrate(entailment: Entailment, claims: Sequence[LabelledClaim]) -> tuple[dict[str, Any], dict[str, float]]:
    """The settings for `model.json`, and the scores that they reach."""
    judge = Judge(entailment, ENTAILMENT_ALONE, 0.5, load_glossary())
    examined = judge.examine([(claim.text, claim.source) for claim in claims])
    is_true = np.array([LABELS[claim.label][0] > 0.5 for claim in claims])
    weights = _fitted([item.features for item in examined], is_true.tolist())
    scores = np.array([score(item.features, weights) for item in examined])
    is_clean = np.array([not any(finding.decisive for finding in item.findings) for item in examined])

    # The threshold is for answers from notes, if there are any.
    is_answer = np.array([bool(claim.kind) for claim in claims])
    true, false = ((side & is_answer) if (side & is_answer).any() else side for side in (is_true, ~is_true))
    threshold = round(float(np.clip(np.quantile((scores * is_clean)[true], 1 - _TRUE_PASSED), 0.5, 0.99)), 3)
    passes = is_clean & (scores >= threshold)
    return {"weights": weights, "threshold": threshold}, {
        "errors caught, %": round(100 * float(1 - passes[false].mean()), 1),
        "true sentences passed, %": round(100 * float(passes[true].mean()), 1),
        "AUC of the score": round(float(roc_auc_score(is_true, scores)), 3),
    }


def _fitted(rows: Sequence[dict[str, float]], is_true: Sequence[bool]) -> dict[str, float]:
    """Logistic regression, without any objection that by chance would raise the score."""
    names = list(FEATURES)
    while True:
        fitted = LogisticRegression(C=_REGULARISATION, class_weight="balanced")
        fitted.fit([[row[name] for name in names] for row in rows], is_true)
        weights = dict(zip(names, fitted.coef_[0].round(3).tolist(), strict=True))
        sensible = [name for name in names if name == "entailed" or weights[name] <= 0]
        if sensible == names:
            break
        names = sensible
    shift = min(0.0, _NEW_SHARE - weights.get("new_share", 0))
    bias = float(fitted.intercept_[0] - shift * np.mean([row["new_share"] for row in rows]))
    return {"bias": round(bias, 3), **weights, "new_share": round(weights.get("new_share", 0) + shift, 3)}
