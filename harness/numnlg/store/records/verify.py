"""Checking that a record says what its outputs score."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Literal

import numpy as np

from numnlg.datasets import load_split
from numnlg.errors import NumnlgError
from numnlg.metrics import MetricResult
from numnlg.metrics.evaluation import evaluate
from numnlg.metrics.registry import select_metrics
from numnlg.store.records.record import Record, rebuild_outputs
from numnlg.store.system import SavedResult


@dataclass(frozen=True)
class Verification:
    """How one metric of a record held up."""

    metric: str
    state: Literal["holds", "differs", "stale", "not computed"]
    detail: str = ""


def _difference(saved: SavedResult, fresh: MetricResult, ids: Sequence[str]) -> str:
    """The first disagreement, in words; empty if there is none."""
    if saved.statistics.keys() != fresh.statistics.keys() or saved.estimates.keys() != fresh.estimates.keys():
        return "the record has other statistics or scores than the metric gives"
    tolerance = fresh.metric.tolerance
    for name, values in fresh.statistics.items():
        if wrong := np.flatnonzero(np.abs(values - saved.statistics[name]) > tolerance).tolist():
            row = wrong[0]
            return f"{name} of {ids[row]} is {values[row]:.6g}, recorded as {saved.statistics[name][row]:.6g}"
    for key, estimate in fresh.estimates.items():
        now, then = (np.array(astuple(each), dtype=float) for each in (estimate, saved.estimates[key]))
        if not np.allclose(now, then, rtol=0, atol=tolerance, equal_nan=True):
            return f"{key} and its interval are {now.round(4)}, recorded as {then.round(4)}"
    return ""


def verify_record(record: Record, metrics: Sequence[str] | None = None) -> list[Verification]:
    """Score the record's outputs again, on the named metrics or on all that it has, and compare every number."""
    split = load_split(record.dataset, record.split)
    outputs = rebuild_outputs(split, record.info, record.outputs, record.outputs_hash)
    # Paired tests match statistics by position, so the order counts too.
    if list(record.ids) != split.ids:
        raise NumnlgError(
            f"The record of {record.info.label} does not have the examples of {split.id}, in their order. "
            "Write it again with `numnlg submit --record`."
        )
    saved = {result.metric: result for result in record.results}
    chosen = [metric for metric in select_metrics(metrics) if metric.name in saved]
    current = [metric for metric in chosen if metric.signature(split.id) == saved[metric.name].signature]
    fresh = evaluate(outputs, split, current)
    verifications = []
    for name in (metric.name for metric in chosen):
        if name in fresh.results:
            difference = _difference(saved[name], fresh.results[name], record.ids)
            verifications.append(Verification(name, "differs" if difference else "holds", difference))
        elif name in fresh.not_computed:
            verifications.append(Verification(name, "not computed", fresh.not_computed[name]))
        else:
            verifications.append(Verification(name, "stale", "`numnlg rescore --record submissions` renews it"))
    if metrics is None:
        unknown = saved.keys() - {metric.name for metric in chosen}
        verifications += [Verification(name, "not computed", "the metric is not installed") for name in sorted(unknown)]
    elif record.info.kind != "reference":
        absent = [metric.name for metric in select_metrics(metrics) if metric.name not in saved]
        verifications += [Verification(name, "not computed", "the record does not have it") for name in absent]
    return verifications
