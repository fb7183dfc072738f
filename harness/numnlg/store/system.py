"""A system and its results, as the store and the records keep them."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np

from numnlg.datasets import SplitId
from numnlg.metrics import Estimate, MetricResult, installed_metrics
from numnlg.metrics.evaluation import Evaluation
from numnlg.store.info import SystemInfo

Origin = Literal["local", "recorded"]
Status = Literal["new", "new version", "unchanged"]


def outputs_hash(outputs: Mapping[str, str]) -> str:
    """Recognises the same outputs, in whatever order or format they came."""
    return hashlib.sha256(json.dumps(sorted(outputs.items())).encode()).hexdigest()


@dataclass(frozen=True)
class SavedResult:
    """A metric's result as plain data, which stays readable when the metric changes or is not installed."""

    metric: str
    signature: str
    provenance: Mapping[str, str]
    estimates: Mapping[str, Estimate]
    statistics: Mapping[str, Sequence[float]]

    def revived(self) -> MetricResult:
        """With its metric, which must be installed."""
        statistics = {name: np.array(values, dtype=np.float64) for name, values in self.statistics.items()}
        return MetricResult(installed_metrics()[self.metric], self.signature, statistics, self.provenance)


@dataclass(frozen=True)
class Missing:
    """Why a system has no current result for a metric."""

    state: Literal["stale", "not computed", "pending"]
    reason: str


def to_save(evaluation: Evaluation) -> tuple[list[SavedResult], dict[str, Missing]]:
    """An evaluation as it is kept: its results, and the reason for each metric that could not run."""
    results = [
        SavedResult(
            name,
            result.signature,
            result.provenance,
            result.estimates,
            {statistic: values.tolist() for statistic, values in result.statistics.items()},
        )
        for name, result in evaluation.results.items()
    ]
    # Anyone who reads the board sees a stored reason, and its later lines may name this machine's files.
    reasons = evaluation.not_computed.items()
    return results, {name: Missing("not computed", reason.partition("\n")[0]) for name, reason in reasons}


@dataclass(frozen=True)
class System:
    """One version of a system, with those of its scores whose signatures are current."""

    id: int
    split: SplitId
    info: SystemInfo
    version: int
    origin: Origin
    outputs_hash: str
    created_at: datetime
    """In UTC."""
    removed: bool
    estimates: Mapping[str, Estimate]
    signatures: Mapping[str, str]
    missing: Mapping[str, Missing]
    symptoms: tuple[str, ...] = ()
    """Flags that the outputs themselves raise, such as `empty outputs`."""

    @property
    def label(self) -> str:
        return self.info.label

    @property
    def scores(self) -> dict[str, float | None]:
        return {key: each.value for key, each in self.estimates.items()}
