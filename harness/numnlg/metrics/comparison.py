"""Comparing systems on the same examples."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from numnlg.datasets import SplitId
from numnlg.errors import InputError, require_type
from numnlg.metrics import Estimate, MetricResult, ScoreSpec, metric_of
from numnlg.metrics.base import Array
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.permutation import SWAPS, swapped_differences
from numnlg.metrics.resampling import estimate
from numnlg.metrics.significance import ALPHA, example_differences, holm, paired_p, wilcoxon_p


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
    over_examples = estimate(a.totals[key] - b.totals[key], a.resampled[key] - b.resampled[key])
    noise = a.noise(key) + b.noise(key)
    p = paired_p(a, b, key, swapped)
    return Comparison(
        a=a.totals[key],
        b=b.totals[key],
        difference=noise.interval(over_examples),
        permutation_p=p,
        # Signed ranks know nothing of runs, so where those differ they may not claim more than the test that does.
        wilcoxon_p=max(wilcoxon_p(differences), p if noise else 0.0),
        wins=int(np.sum(gains > 0)),
        ties=int(np.sum(gains == 0)),
        losses=int(np.sum(gains < 0)),
    )


def _compare_all(a: Evaluation, b: Evaluation, swaps: int) -> dict[str, Comparison]:
    for side in (a, b):
        require_type(side, Evaluation, "One side of the comparison", "Give what `numnlg.score` returns.")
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


def on_common_examples(evaluations: Sequence[Evaluation], whole: SplitId) -> list[Evaluation]:
    """Each evaluation, cut down to the examples of the split `whole` that all of them have."""
    common = set.intersection(*(set(each.ids) for each in evaluations))
    if not (ids := tuple(id for id in evaluations[0].ids if id in common)):
        raise InputError("These outputs have no example in common, so nothing can be paired. Give them the same ids.")
    if all(each.ids == ids for each in evaluations):
        return list(evaluations)
    parts = []
    for each in evaluations:
        rows = [row for row, id in enumerate(each.ids) if id in common]
        results = {name: result.part(rows) for name, result in each.results.items()}
        parts.append(replace(each, split=whole.part(ids), ids=ids, results=results))
    return parts


def largest_differences(a: Evaluation, b: Evaluation, key: str) -> list[tuple[str, float]]:
    """The id and `a` minus `b` of each example on which they differ in this score, the largest gap first."""
    name = metric_of(key).name
    differences = example_differences(a.results[name], b.results[name], key)
    differing = [(id, float(gap)) for id, gap in zip(a.ids, differences, strict=True) if abs(gap) > 0]
    return sorted(differing, key=lambda pair: -abs(pair[1]))


def format_p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
