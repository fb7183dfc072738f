"""Checking that a record says what its outputs score."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from numnlg.datasets import load_split
from numnlg.errors import InputError, NumnlgError, for_command
from numnlg.metrics import MetricResult
from numnlg.metrics.registry import select_metrics
from numnlg.metrics.runs import evaluate_runs
from numnlg.store.records.folder import read_record
from numnlg.store.records.lookup import contested
from numnlg.store.records.record import Record, rebuild_runs
from numnlg.store.records.soundness import current_signatures, score_difference, unsoundness
from numnlg.store.system import SavedResult


@dataclass(frozen=True)
class Verification:
    """How one metric of a record held up."""

    metric: str
    state: Literal["holds", "differs", "stale", "not computed", "left out"]
    detail: str = ""


def _difference(saved: SavedResult, fresh: MetricResult, ids: Sequence[str]) -> str:
    """The first disagreement, in words; empty if there is none."""
    tolerance = fresh.metric.tolerance
    for number, (recorded, run) in enumerate(zip(saved.runs, fresh.runs, strict=True), 1):
        if recorded.keys() != run.statistics.keys():
            return "the record has other statistics than the metric gives"
        for name, values in run.statistics.items():
            for row in np.flatnonzero(np.abs(values - recorded[name]) > tolerance)[:1]:
                where = ids[row] + f" in run {number}" * (len(saved.runs) > 1)
                return f"{name} of {where} is {values[row]:.6g}, recorded as {recorded[name][row]:.6g}"
    return score_difference(fresh.estimates, saved.estimates, tolerance)


def verify_record(record: Record, metrics: Sequence[str] | None = None) -> list[Verification]:
    """Score the record's outputs again, on the named metrics or on all that it has, and compare every number."""
    split = load_split(record.dataset, record.split)
    runs = rebuild_runs(split, record)
    # Paired tests match statistics by position, so the order counts too.
    if list(record.ids) != split.ids:
        raise NumnlgError(
            f"The record of {record.info.label} does not have the examples of {split.id}, in their order. "
            "Write it again with `numnlg submit --record`."
        )
    saved = {result.metric: result for result in record.results}
    chosen = [metric for metric in select_metrics(metrics) if metric.name in saved]
    current = [metric for metric in chosen if metric.signature(split.id) == saved[metric.name].signature]
    fresh = evaluate_runs(runs, split, current)
    verifications = []
    for name in (metric.name for metric in chosen):
        if name in fresh.results:
            difference = _difference(saved[name], fresh.results[name], record.ids)
            verifications.append(Verification(name, "differs" if difference else "holds", difference))
        elif name in fresh.not_computed:
            verifications.append(Verification(name, "not computed", fresh.not_computed[name]))
        else:
            verifications.append(Verification(name, "stale", "`numnlg rescore --record submissions` renews it"))
    # Those that were not asked for are not scored again, but the board would refuse the record for them too.
    for each in record.results:
        is_skipped = each.metric not in {metric.name for metric in chosen}
        if is_skipped and each.signature in current_signatures(split.id) and (why := unsoundness(each)):
            verifications.append(Verification(each.metric, "differs", why))
    if metrics is None:
        unknown = saved.keys() - {metric.name for metric in chosen}
        verifications += [Verification(name, "not computed", "the metric is not installed") for name in sorted(unknown)]
    elif record.info.kind != "reference":
        absent = [metric.name for metric in select_metrics(metrics) if metric.name not in saved]
        verifications += [Verification(name, "not computed", "the record does not have it") for name in absent]
    return verifications


def verify_folder(folder: Path, metrics: Sequence[str] | None = None) -> tuple[str, list[Verification]]:
    """The name of the folder's system, and how it held up. What the board would leave out fails as `record`."""
    try:
        record = read_record(folder)
        record.info.check_label()
    except InputError as error:
        return folder.name, [Verification("record", "left out", for_command(error))]
    place = folder.resolve()
    if reason := contested(place.parent).get(place):
        return record.info.label, [Verification("record", "left out", reason)]
    return record.info.label, verify_record(record, metrics)
