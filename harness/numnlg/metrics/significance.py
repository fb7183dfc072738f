"""Paired tests between two systems' results, and Holm's correction."""

from collections.abc import Sequence

import numpy as np

from numnlg.metrics.base import Array
from numnlg.metrics.result import MetricResult

ALPHA = 0.05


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


def bootstrap_p(a: MetricResult, b: MetricResult, key: str) -> float:
    """Two-sided paired bootstrap: how often chance moves the difference by as much as the difference itself."""
    observed = a.totals[key] - b.totals[key]
    examples = len(next(iter(a.statistics.values())))
    if examples < 2 or not abs(observed) > a.metric.tolerance:
        return 1.0
    moved = np.abs(a.resampled[key] - b.resampled[key] - observed)
    # A resample on which a score is undefined counts against significance: such a score rests on very few examples.
    return (1 + moved.size - np.count_nonzero(moved < abs(observed))) / (1 + moved.size)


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


def differs_from(leader: MetricResult, others: Sequence[MetricResult], key: str) -> list[bool]:
    """For each of the others, whether it differs significantly from the leader, corrected for their number."""
    return [p < ALPHA for p in holm([bootstrap_p(leader, other, key) for other in others])]


def rank_groups(ordered: Sequence[MetricResult], key: str) -> list[int]:
    """Group numbers from 1, for results ordered best first.

    Going down, a system starts a new group when it is significantly worse than the current group's leader.
    """
    groups: list[int] = []
    while len(groups) < len(ordered):
        leader, *below = ordered[len(groups) :]
        size = 1 + [*differs_from(leader, below, key), True].index(True)
        groups += [groups[-1] + 1 if groups else 1] * size
    return groups
