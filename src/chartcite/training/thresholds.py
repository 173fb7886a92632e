"""Choosing a threshold on held-out data."""

import numpy as np

from chartcite.runtime.sessions import Floats


def best_threshold(probabilities: Floats, gold: Floats) -> float:
    """The middle of the thresholds whose F1 is within half a point of the best, which is steadier than the best."""
    grid = np.arange(0.05, 0.95, 0.01)
    f1 = np.array([2 * gold[probabilities >= cut].sum() / ((probabilities >= cut).sum() + gold.sum()) for cut in grid])
    return round(float(np.median(grid[f1 >= f1.max() - 0.005])), 2)
