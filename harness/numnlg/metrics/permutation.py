"""Seeded paired permutations: what chance alone does when systems trade their outputs on some examples."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from numnlg.metrics.base import Array
from numnlg.metrics.resampling import SEED, aggregate
from numnlg.metrics.result import MetricResult

SWAPS = 10_000
_BOARD_SWAPS = 2_048
"""Fewer, because the board needs only a 95th percentile, and needs every pair of systems for it."""
_BLOCK = 500


def _all_fit(count: int, most: int) -> bool:
    return count <= most.bit_length()


@lru_cache(maxsize=16)
def _swaps(count: int, most: int) -> NDArray[np.bool_]:
    """Which examples change sides, a row for each swap: all ways if they fit, else a sample. The first swaps none."""
    if _all_fit(count, most):
        # The last example stays, since swapping the rest instead only changes a difference's sign.
        return (np.arange(2 ** (count - 1))[:, None] >> np.arange(count) & 1).astype(bool)
    swaps = np.random.RandomState(SEED).randint(2, size=(most, count), dtype=bool)
    swaps[0] = False
    return swaps


def swapped_differences(a: MetricResult, b: MetricResult, most: int = SWAPS) -> dict[str, Array]:
    """For each score, `a` minus `b` under every swap. The first is the difference as it is."""
    names = [name for name in a.statistics if name in b.statistics]
    first, second = (np.array([each.statistics[name] for name in names]) for each in (a, b))
    gaps = second - first
    if (differing := gaps.any(axis=0)).any() and _all_fit(int(differing.sum()), most):
        gaps = gaps[:, differing]
    swaps = _swaps(gaps.shape[1], most)
    moved = np.hstack([gaps @ swaps[at : at + _BLOCK].T.astype(np.float64) for at in range(0, len(swaps), _BLOCK)])
    ours, theirs = (
        aggregate(a.metric, names, matrix.sum(axis=1, keepdims=True) + change, first.shape[1])
        for matrix, change in ((first, moved), (second, -moved))
    )
    return {key: ours[key] - theirs[key] for key in ours}


def contributions(result: MetricResult, key: str) -> Array:
    """A number for each example, whose mean is the score: the jackknife's pseudo-values, centred on it.

    For a score that is a mean they are the examples' own scores. They let corpus BLEU or a share be treated as one.
    """
    matrix = np.array(list(result.statistics.values()))
    others = matrix.shape[1] - 1
    without = aggregate(result.metric, list(result.statistics), matrix.sum(axis=1, keepdims=True) - matrix, others)[key]
    without = np.where(np.isfinite(without), without, result.totals[key])
    return result.totals[key] + others * (without.mean() - without)


def spread(gaps: Array, tolerance: float) -> Array:
    """For each row, the standard deviation of its sum under swaps. Infinite where the row is only rounding."""
    return np.where(np.abs(gaps).max(axis=-1) > tolerance, np.linalg.norm(gaps, axis=-1), np.inf)


def widest_gaps(systems: Sequence[Array], tolerance: float) -> Array:
    """Under every swap, the widest gap between any two systems' `contributions`, in that pair's standard deviations."""
    values = np.array(systems)
    sums = values @ np.where(_swaps(values.shape[1], _BOARD_SWAPS), -1.0, 1.0).T
    widest = np.zeros(sums.shape[1])
    for row in range(1, len(values)):
        gaps = sums[:row] - sums[row]
        gaps /= spread(values[:row] - values[row], tolerance)[:, None]
        widest = np.maximum(widest, np.abs(gaps, out=gaps).max(axis=0))
    return widest
