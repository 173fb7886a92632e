"""How far a score would move on another sample of cases."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")


def confidence_interval(
    items: Sequence[Item],
    statistic: Callable[[Sequence[Item]], float],
    *,
    level: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> tuple[float, float]:
    """The percentile bootstrap interval of `statistic`, with one item a case.

    To compare two systems, make each item the pair of their results on a case, and the statistic their difference.
    """
    generator = random.Random(seed)
    values = [statistic(generator.choices(items, k=len(items))) for _ in range(resamples)]
    low, high = np.quantile(values, [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)
