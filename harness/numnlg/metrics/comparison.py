"""Comparing systems on the same examples."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from numnlg.errors import InputError
from numnlg.metrics import Estimate, MetricResult, ScoreSpec, metric_of
from numnlg.metrics.base import Array
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.permutation import SWAPS, swapped_differences
from numnlg.metrics.resampling import estimate
from numnlg.metrics.significance import ALPHA, example_differences, holm, permutation_p, wilcoxon_p


@dataclass(frozen=True)
class Comparison:
    """Two systems on one score."""

    a: float
    b: float
    difference: Estimate
    """`a` minus `b`."""
    permutation_p: float
    wilcoxon_p: float
    wins: int
    """Examples on which `a` is better, or larger where neither direction is better."""
    ties: int
    losses: int

    @property
    def significant(self) -> bool:
        """By the paired permutation test, at 5%."""
        return self.permutation_p < ALPHA

    @property
    def bootstrap_p(self) -> float:
        """A second name for `permutation_p`, the p that decides `significant`."""
        return self.permutation_p

    def to_json(self) -> dict[str, Any]:
        interval = [self.difference.low, self.difference.high]
        return {
            **asdict(self),
            "difference": self.difference.value,
            "interval": interval,
            "bootstrap_p": self.bootstrap_p,
            "significant": self.significant,
        }


def _compare(a: MetricResult, b: MetricResult, spec: ScoreSpec, swapped: Array) -> Comparison:
    key = spec.key
    differences = example_differences(a, b, key)
    gains = -differences if spec.higher_is_better is False else differences
    return Comparison(
        a=a.totals[key],
        b=b.totals[key],
        difference=estimate(a.totals[key] - b.totals[key], a.resampled[key] - b.resampled[key]),
        permutation_p=permutation_p(swapped, a.metric.tolerance),
        wilcoxon_p=wilcoxon_p(differences),
        wins=int(np.sum(gains > 0)),
        ties=int(np.sum(gains == 0)),
        losses=int(np.sum(gains < 0)),
    )


def _compare_all(a: Evaluation, b: Evaluation, swaps: int) -> dict[str, Comparison]:
    if (a.split, a.ids) != (b.split, b.ids):
        raise InputError(
            "A paired test needs two results on the same examples and references. Score both on one split."
        )
    comparisons = {}
    for name, ours in a.results.items():
        if theirs := b.results.get(name):
            swapped = swapped_differences(ours, theirs, swaps)
            for spec in ours.metric.scores:
                if math.isfinite(ours.totals[spec.key] + theirs.totals[spec.key]):
                    comparisons[spec.key] = _compare(ours, theirs, spec, swapped[spec.key])
    return comparisons


def compare(a: Evaluation, b: Evaluation) -> dict[str, Comparison]:
    """Paired tests on every score that both have, by key."""
    return _compare_all(a, b, SWAPS)


def compare_many(a: Evaluation, others: Sequence[Evaluation]) -> list[dict[str, Comparison]]:
    """`compare` with each of the others. On every score, the p-values are Holm-corrected over those systems."""
    swaps = max(SWAPS, 100 * len(others))  # So that the smallest p is still 0.01 once it is corrected.
    comparisons = [_compare_all(a, other, swaps) for other in others]
    for key in {key for each in comparisons for key in each}:
        family = [each for each in comparisons if key in each]
        permutation = holm([each[key].permutation_p for each in family])
        wilcoxon = holm([each[key].wilcoxon_p for each in family])
        for each, permutation_adjusted, wilcoxon_adjusted in zip(family, permutation, wilcoxon, strict=True):
            each[key] = replace(each[key], permutation_p=permutation_adjusted, wilcoxon_p=wilcoxon_adjusted)
    return comparisons


def largest_differences(a: Evaluation, b: Evaluation, key: str) -> list[tuple[str, float]]:
    """The id and `a` minus `b` of each example on which they differ in this score, the largest gap first."""
    name = metric_of(key).name
    differences = example_differences(a.results[name], b.results[name], key)
    differing = [(id, float(gap)) for id, gap in zip(a.ids, differences, strict=True) if abs(gap) > 0]
    return sorted(differing, key=lambda pair: -abs(pair[1]))


def format_p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
