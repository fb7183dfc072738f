"""Comparing systems on the same examples."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from numnlg.errors import InputError
from numnlg.metrics import Estimate, MetricResult, ScoreSpec, metric_of
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.resampling import estimate
from numnlg.metrics.significance import ALPHA, bootstrap_p, example_differences, holm, wilcoxon_p


@dataclass(frozen=True)
class Comparison:
    """Two systems on one score."""

    a: float
    b: float
    difference: Estimate
    """`a` minus `b`."""
    bootstrap_p: float
    wilcoxon_p: float
    wins: int
    """Examples on which `a` is better, or larger where neither direction is better."""
    ties: int
    losses: int

    @property
    def significant(self) -> bool:
        """By the paired bootstrap, at 5%."""
        return self.bootstrap_p < ALPHA

    def to_json(self) -> dict[str, Any]:
        interval = [self.difference.low, self.difference.high]
        return {
            **asdict(self),
            "difference": self.difference.value,
            "interval": interval,
            "significant": self.significant,
        }


def _compare(a: MetricResult, b: MetricResult, spec: ScoreSpec) -> Comparison:
    key = spec.key
    differences = example_differences(a, b, key)
    gains = -differences if spec.higher_is_better is False else differences
    return Comparison(
        a=a.totals[key],
        b=b.totals[key],
        difference=estimate(a.totals[key] - b.totals[key], a.resampled[key] - b.resampled[key]),
        bootstrap_p=float(bootstrap_p(a, b, key)),
        wilcoxon_p=wilcoxon_p(differences),
        wins=int(np.sum(gains > 0)),
        ties=int(np.sum(gains == 0)),
        losses=int(np.sum(gains < 0)),
    )


def compare(a: Evaluation, b: Evaluation) -> dict[str, Comparison]:
    """Paired tests on every score that both have, by key."""
    if (a.split, a.ids) != (b.split, b.ids):
        raise InputError(
            "A paired test needs two results on the same examples and references. Score both on one split."
        )
    return {
        spec.key: _compare(result, b.results[name], spec)
        for name, result in a.results.items()
        if name in b.results
        for spec in result.metric.scores
        if math.isfinite(result.totals[spec.key] + b.results[name].totals[spec.key])
    }


def compare_many(a: Evaluation, others: Sequence[Evaluation]) -> list[dict[str, Comparison]]:
    """`compare` with each of the others. On every score, the p-values are Holm-corrected over those systems."""
    comparisons = [compare(a, other) for other in others]
    for key in {key for each in comparisons for key in each}:
        family = [each for each in comparisons if key in each]
        bootstrap = holm([each[key].bootstrap_p for each in family])
        wilcoxon = holm([each[key].wilcoxon_p for each in family])
        for each, bootstrap_adjusted, wilcoxon_adjusted in zip(family, bootstrap, wilcoxon, strict=True):
            each[key] = replace(each[key], bootstrap_p=bootstrap_adjusted, wilcoxon_p=wilcoxon_adjusted)
    return comparisons


def largest_differences(a: Evaluation, b: Evaluation, key: str) -> list[tuple[str, float]]:
    """The id and `a` minus `b` of each example on which they differ in this score, the largest gap first."""
    name = metric_of(key).name
    differences = example_differences(a.results[name], b.results[name], key)
    differing = [(id, float(gap)) for id, gap in zip(a.ids, differences, strict=True) if abs(gap) > 0]
    return sorted(differing, key=lambda pair: -abs(pair[1]))


def format_p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
