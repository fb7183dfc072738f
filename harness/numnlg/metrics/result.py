"""What one metric found for one set of outputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from numnlg.accuracy.findings import Finding
from numnlg.datasets import Example, SplitId
from numnlg.errors import NumnlgError
from numnlg.metrics import resampling
from numnlg.metrics.base import Array, Metric
from numnlg.metrics.resampling import Estimate
from numnlg.metrics.run_noise import RunNoise


@dataclass(frozen=True, eq=False)
class MetricResult:
    metric: Metric
    signature: str
    statistics: Mapping[str, Array]
    """For each statistic, its value on every example."""
    provenance: Mapping[str, str] = field(default_factory=dict)
    findings: Sequence[Sequence[Finding]] = ()
    """As `Metric.examine` gave them."""

    @property
    def runs(self) -> tuple["MetricResult", ...]:
        """The result of each run."""
        return (self,)

    @cached_property
    def totals(self) -> dict[str, float]:
        """Each score over all examples; NaN where undefined."""
        return resampling.totals(self.metric, self.statistics)

    def resample(self) -> dict[str, Array]:
        return resampling.resample(self.metric, self.statistics)

    @cached_property
    def resampled(self) -> dict[str, Array]:
        return self.resample()

    def noise(self, key: str) -> RunNoise:
        """The error of a score that comes from the choice of runs."""
        return RunNoise()

    def _estimate(self, key: str, resampled: Array) -> Estimate:
        return resampling.estimate(self.totals[key], resampled)

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        # Not `self.resampled`, which would keep megabytes alive for every system that is stored.
        resampled = self.resample()
        return {spec.key: self._estimate(spec.key, resampled[spec.key]) for spec in self.metric.scores}

    @cached_property
    def example_scores(self) -> dict[str, Array]:
        """Each score on every example alone; NaN where undefined."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.metric.example_scores(self.statistics)

    def part(self, rows: Sequence[int]) -> "MetricResult":
        """On the examples at these positions."""
        return replace(self, statistics={name: values[rows] for name, values in self.statistics.items()}, findings=())


def measure(metric: Metric, outputs: Sequence[str], examples: Sequence[Example], split: SplitId) -> MetricResult:
    rows, findings = metric.examine(outputs, examples)
    fault = f"The metric '{metric.name}' must give the same finite statistics for each output. Tell its authors."
    if len(rows) != len(outputs) or any(row.keys() != rows[0].keys() for row in rows):
        raise NumnlgError(fault)
    statistics = {name: np.array([row[name] for row in rows], dtype=np.float64) for name in rows[0]}
    if not all(np.isfinite(values).all() for values in statistics.values()):
        raise NumnlgError(fault)
    return MetricResult(metric, metric.signature(split), statistics, metric.provenance(), findings)
