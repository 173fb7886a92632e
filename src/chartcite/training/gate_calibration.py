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

_TRUE_PASSED = 0.90
_REGULARISATION = 0.1


def calibrate(entailment: Entailment, claims: Sequence[LabelledClaim]) -> tuple[dict[str, Any], dict[str, float]]:
    """The settings for `model.json`, and the scores that they reach."""
    judge = Judge(entailment, ENTAILMENT_ALONE, 0.5, load_glossary())
    examined = judge.examine([(claim.text, claim.source) for claim in claims])
    is_true = np.array([LABELS[claim.label][0] > 0.5 for claim in claims])
    rows = [[item.features[name] for name in FEATURES] for item in examined]
    fitted = LogisticRegression(C=_REGULARISATION, class_weight="balanced").fit(rows, is_true)
    weights = dict(zip(("bias", *FEATURES), np.append(fitted.intercept_, fitted.coef_).round(3).tolist(), strict=True))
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
