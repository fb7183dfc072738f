"""Paired tests between two systems' results, and corrections for testing many."""

from collections.abc import Sequence

import numpy as np

from numnlg.metrics.base import Array
from numnlg.metrics.permutation import contributions, spread, swapped_differences, widest_gaps
from numnlg.metrics.result import MetricResult
from numnlg.metrics.run_noise import ALPHA

_ROUNDING = 1e-7


def example_differences(a: MetricResult, b: MetricResult, key: str) -> Array:
    """`a` minus `b` on each example: 0 within the metric's tolerance, NaN where either score is undefined."""
    differences = a.example_scores[key] - b.example_scores[key]
    return np.where(np.abs(differences) <= a.metric.tolerance, 0.0, differences)


def wilcoxon_p(differences: Array) -> float:
    """Two-sided signed-rank test, leaving out ties and undefined examples. With none left, 1."""
    from scipy.stats import wilcoxon

    decided = differences[np.isfinite(differences) & (differences != 0)]
    # Rounded, so that differences which are equal but for floating point share a rank.
    return float(wilcoxon(decided.round(6)).pvalue) if decided.size else 1.0


def permutation_p(swapped: Array, tolerance: float) -> float:
    """Two-sided paired permutation test: the share of `swapped_differences` that are as large as the real one."""
    # A swap on which a score is undefined counts against significance: such a score rests on very few examples.
    return float(np.mean(~(np.abs(swapped) < abs(swapped[0]) - tolerance)))


def paired_p(a: MetricResult, b: MetricResult, key: str, swapped: Array) -> float:
    """`permutation_p`, or the p over both examples and runs where that is larger."""
    p = permutation_p(swapped, a.metric.tolerance)
    noise = a.noise(key) + b.noise(key)
    return max(p, noise.p_value(a.totals[key] - b.totals[key], swapped)) if noise else p


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values, in the order given.

    >>> holm([0.25, 0.0625, 0.125])
    [0.25, 0.1875, 0.25]
    """
    adjusted = [0.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = min(1.0, max(floor, float(p_values[index]) * (len(p_values) - rank)))
    return adjusted


class _Family:
    """Systems tested together, so that chance parts any two equally good ones on only 5% of boards.

    This is Westfall and Young's maximum statistic, over all pairs, because the scores choose the leader. Holm's
    correction would need p-values smaller than a few examples, or a sample of swaps, can give.
    """

    def __init__(self, results: Sequence[MetricResult], key: str) -> None:
        self._results, self._key, self._tolerance = results, key, results[0].metric.tolerance
        self._values = [contributions(result, key) for result in results]
        self._widest = widest_gaps(self._values, self._tolerance)
        # A lucky draw of runs moves all of a system's pairs at once, so that risk is shared among systems, not pairs.
        self._run_alpha = ALPHA / max(1, sum(bool(result.noise(key)) for result in results) - 1)

    def _is_rare(self, gap: float) -> bool:
        return bool(np.mean(self._widest >= abs(gap) - _ROUNDING) < ALPHA)

    def differ(self, a: int, b: int) -> bool:
        gaps = self._values[a] - self._values[b]
        if not self._is_rare(gaps.sum() / spread(gaps, self._tolerance)):
            return False
        # Again with the score itself: contributions overstate the evidence for a share of very few claims.
        first, second, key = self._results[a], self._results[b], self._key
        swapped = swapped_differences(first, second)[key]
        if paired_p(first, second, key, swapped) >= ALPHA:
            return False
        deviation = (first.noise(key) + second.noise(key)).widen(np.sqrt(np.nanmean(swapped**2)), self._run_alpha)
        return self._is_rare((first.totals[key] - second.totals[key]) / deviation)


def differs_from(leader: MetricResult, others: Sequence[MetricResult], key: str) -> list[bool]:
    """For each of the others, whether it differs significantly from the leader, corrected for all pairs of them."""
    family = _Family([leader, *others], key)
    return [family.differ(0, place) for place in range(1, len(others) + 1)]


def rank_groups(ordered: Sequence[MetricResult], key: str) -> list[int]:
    """Group numbers from 1, for results ordered best first.

    Going down, a system starts a new group when it is significantly worse than the current group's leader.
    """
    if not ordered:
        return []
    family, leader, groups = _Family(ordered, key), 0, [1]
    for place in range(1, len(ordered)):
        if family.differ(leader, place):
            leader = place
        groups.append(groups[-1] + (leader == place))
    return groups
