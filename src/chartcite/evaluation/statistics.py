"""A measure's scores on the cases of a run: their mean, its interval, a paired test, and correlations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import stats

_FEWEST_RATED = 4


@dataclass(frozen=True)
class Scores:
    """One value a case. Weights make their mean a micro average, and are 0 where a case has no value."""

    values: Sequence[float]
    weights: Sequence[float]

    @classmethod
    def of(cls, values: Sequence[float | None]) -> Self:
        return cls([value or 0.0 for value in values], [value is not None for value in values])

    @classmethod
    def of_shares(cls, shares: Sequence[tuple[int, int]]) -> Self:
        """Percentages from each case's part and whole. Their mean is all the parts over all the wholes."""
        return cls([100 * part / max(1, whole) for part, whole in shares], [whole for _, whole in shares])

    @property
    def mean(self) -> float | None:
        return float(np.average(self.values, weights=self.weights)) if any(self.weights) else None

    @property
    def by_case(self) -> list[float | None]:
        return [value if weight else None for value, weight in zip(self.values, self.weights, strict=True)]


def summary(scores: Scores) -> dict[str, Any]:
    """The mean, its 95% t interval, and how many cases have a value."""
    counted = np.flatnonzero(scores.weights)
    interval = _t_test(_shares_of_mean(scores, counted))[0] if len(counted) else None
    return {"score": scores.mean, "interval": interval, "cases": len(counted)}


def comparison(ours: Scores, theirs: Scores) -> dict[str, Any]:
    """The other run's mean, our lead over it with a 95% interval, and the p of a two-sided paired t-test."""
    if ours.mean is None or theirs.mean is None:
        return {"score": theirs.mean, "difference": None, "interval": None, "p": None}
    counted = np.flatnonzero(np.add(ours.weights, theirs.weights))
    interval, p = _t_test(_shares_of_mean(ours, counted) - _shares_of_mean(theirs, counted))
    return {"score": theirs.mean, "difference": ours.mean - theirs.mean, "interval": interval, "p": p}


def correlation(scores: Scores, ratings: Sequence[float | None]) -> dict[str, Any]:
    """Pearson's r with its 95% interval, and Spearman's rho, over the cases that have both a value and a rating."""
    both = [pair for pair in zip(scores.by_case, ratings, strict=True) if None not in pair]
    sides = np.array(both, dtype=float).reshape(-1, 2).T
    if len(both) < _FEWEST_RATED or not np.ptp(sides, axis=1).all():
        return {"pearson": None, "interval": None, "spearman": None, "cases": len(both)}
    pearson = stats.pearsonr(*sides)
    return {
        "pearson": float(pearson.statistic),
        "interval": [float(end) for end in pearson.confidence_interval()],
        "spearman": float(stats.spearmanr(*sides).statistic),
        "cases": len(both),
    }


def _shares_of_mean(scores: Scores, counted: NDArray[np.intp]) -> NDArray[np.float64]:
    """Numbers whose plain mean is the weighted one and varies as it does (the delta method): unweighted, the values."""
    values, weights = (np.array(side, dtype=float)[counted] for side in (scores.values, scores.weights))
    mean = np.average(values, weights=weights)
    return np.asarray(mean + (values - mean) * weights / weights.mean())


def _t_test(sample: NDArray[np.float64]) -> tuple[list[float] | None, float | None]:
    if len(sample) < 2:
        return None, None
    if np.ptp(sample) < 1e-9:  # With no spread there is no t, and only no difference at all has a p.
        return [float(sample[0])] * 2, 1.0 if abs(sample[0]) < 1e-9 else None
    test = stats.ttest_1samp(sample, 0)
    return [float(end) for end in test.confidence_interval()], float(test.pvalue)
