"""Choosing a threshold on held-out data."""

import numpy as np

from chartcite.runtime.sessions import Floats


def best_threshold(probabilities: Floats, gold: Floats, beta: float = 1.0) -> float:
    """The middle of the thresholds whose F-beta is within half a point of the best, which is steadier than the best."""
    grid = np.arange(0.05, 0.95, 0.01)
    chosen = probabilities >= grid[:, None]
    scores = (1 + beta**2) * (chosen * gold).sum(axis=1) / (chosen.sum(axis=1) + beta**2 * gold.sum()).clip(1)
    return round(float(np.median(grid[scores >= scores.max() - 0.005])), 2)
