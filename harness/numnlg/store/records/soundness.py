"""What can be checked of a recorded result without the data or a model: that its scores follow from its statistics."""

from collections.abc import Mapping

import numpy as np

from numnlg.datasets import SplitId
from numnlg.metrics import Estimate, installed_metrics
from numnlg.store.system import SavedResult

_ROUNDING = 1e-4
"""A record's statistics have seven decimals, and a percentage makes their error a hundred times as large."""


def current_signatures(split: SplitId) -> dict[str, str]:
    """The name of each installed metric, by its signature."""
    return {metric.signature(split): name for name, metric in installed_metrics().items()}


def score_difference(right: Mapping[str, Estimate], recorded: Mapping[str, Estimate], tolerance: float) -> str:
    """The first disagreement, in words; empty if there is none."""
    if right.keys() != recorded.keys():
        return "the record has other scores than the metric gives"
    for key, estimate in right.items():
        pair = estimate, recorded[key]
        for what, numbers in (
            (f"{key} and its interval", [(each.value, each.low, each.high) for each in pair]),
            (f"the runs' scores on {key}", [each.runs for each in pair]),
        ):
            now, then = (np.array(each, dtype=float) for each in numbers)
            if now.shape != then.shape or not np.allclose(now, then, rtol=0, atol=tolerance, equal_nan=True):
                return f"{what} are {now.round(4)}, recorded as {then.round(4)}"
    return ""


def unsoundness(saved: SavedResult) -> str:
    """Why the scores of a result with a current signature do not follow from its statistics; empty if they do."""
    try:
        result = saved.revived()
        # All three, since each may read statistics that the others do not.
        estimates, _, _ = result.estimates, result.example_scores, result.metric.notes(result.statistics)
    except (LookupError, ValueError, ArithmeticError):
        return "the record has other statistics than the metric gives"
    return score_difference(estimates, saved.estimates, max(_ROUNDING, result.metric.tolerance))
