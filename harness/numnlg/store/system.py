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
from numnlg.metrics.runs import mean_result
from numnlg.store.info import SystemInfo

Origin = Literal["local", "recorded"]
Status = Literal["new", "new version", "unchanged"]


def outputs_hash(outputs: Mapping[str, str]) -> str:
    """Recognises the same outputs, in whatever order or format they came."""
    return hashlib.sha256(json.dumps(sorted(outputs.items())).encode()).hexdigest()


def runs_hash(runs: Sequence[Mapping[str, str]]) -> str:
    """The hash of each run's outputs, in the runs' order, parted by spaces."""
    return " ".join(map(outputs_hash, runs))


@dataclass(frozen=True)
class SavedResult:
    """A metric's result as plain data, which stays readable when the metric changes or is not installed."""

    metric: str
    signature: str
    provenance: Mapping[str, str]
    estimates: Mapping[str, Estimate]
    runs: Sequence[Mapping[str, Sequence[float]]]
    """The statistics of each run."""

    def revived(self) -> MetricResult:
        """With its metric, which must be installed."""
        metric = installed_metrics()[self.metric]
        runs = ({name: np.array(values, dtype=np.float64) for name, values in run.items()} for run in self.runs)
        return mean_result([MetricResult(metric, self.signature, statistics, self.provenance) for statistics in runs])


@dataclass(frozen=True)
class Missing:
    """Why a system has no current result for a metric."""

    state: Literal["stale", "not computed", "pending"]
    reason: str

    @property
    def was_asked(self) -> bool:
        return self != NOT_ASKED


NOT_ASKED = Missing("not computed", "It was not asked for. `numnlg rescore` computes it.")


def to_save(evaluation: Evaluation) -> tuple[list[SavedResult], dict[str, Missing]]:
    """An evaluation as it is kept: its results, and the reason for each metric that could not run."""
    results = [
        SavedResult(
            name,
            result.signature,
            result.provenance,
            result.estimates,
            [{statistic: values.tolist() for statistic, values in run.statistics.items()} for run in result.runs],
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
    """As `runs_hash` gives it."""
    created_at: datetime
    """In UTC."""
    removed: bool
    estimates: Mapping[str, Estimate]
    signatures: Mapping[str, str]
    missing: Mapping[str, Missing]
    symptoms: tuple[str, ...] = ()
    """Flags that the outputs themselves raise, such as `empty outputs`."""
    runs: int = 1
    """Its scores are the means over this many runs."""
    run: int | None = None
    """The run, from 1, to which `open_run` has narrowed it."""

    @property
    def label(self) -> str:
        return self.info.label

    @property
    def scores(self) -> dict[str, float | None]:
        return {key: each.value for key, each in self.estimates.items()}

    @property
    def spreads(self) -> dict[str, float | None]:
        """Each score's standard deviation over the runs; None for a single run."""
        return {key: each.spread for key, each in self.estimates.items()}
