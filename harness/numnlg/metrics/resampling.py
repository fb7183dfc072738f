"""The seeded bootstrap. It resamples per-example statistics, and never scores text again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import stdev

import numpy as np
from numpy.typing import NDArray

from numnlg.metrics.base import Array, Metric

RESAMPLES = 10_000
SEED = 2021
_BLOCK = 500


@dataclass(frozen=True)
class Estimate:
    """A score with its 95% interval. All are None where the score is undefined, as a share of nothing is."""

    value: float | None
    low: float | None = None
    high: float | None = None
    runs: tuple[float | None, ...] = ()
    """Where the score is the mean over several runs, that of each."""

    @property
    def spread(self) -> float | None:
        """The sample standard deviation over the runs in which the score is defined, if there are several."""
        defined = [each for each in self.runs if each is not None]
        return stdev(defined) if len(defined) > 1 else None


@lru_cache(maxsize=4)
def _draws(count: int) -> list[NDArray[np.uint8]]:
    """How often each resample draws each example, in blocks. Every system gets the same draws, which pairs them."""
    random = np.random.RandomState(SEED)  # Unlike Generator's, its stream is the same in every NumPy release.
    offsets = count * np.arange(_BLOCK)[:, None]
    blocks = []
    for _ in range(RESAMPLES // _BLOCK):
        drawn = random.randint(count, size=(_BLOCK, count), dtype=np.int64) + offsets
        blocks.append(np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.uint8))
    return blocks


def aggregate(metric: Metric, names: list[str], sums: Array, count: int) -> dict[str, Array]:
    """The metric's scores for each column of `sums`, whose rows are the named statistics."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return metric.aggregate(dict(zip(names, sums, strict=True)), count)


def totals(metric: Metric, statistics: Mapping[str, Array]) -> dict[str, float]:
    """Each of the metric's scores over all examples; NaN where undefined."""
    matrix = np.array(list(statistics.values()))
    scores = aggregate(metric, list(statistics), matrix.sum(axis=1, keepdims=True), matrix.shape[1])
    return {key: float(values[0]) for key, values in scores.items()}


def resample(metric: Metric, statistics: Mapping[str, Array]) -> dict[str, Array]:
    """Each of the metric's scores on every resample."""
    matrix = np.array(list(statistics.values()))
    sums = np.hstack([matrix @ block.T.astype(np.float64) for block in _draws(matrix.shape[1])])
    return aggregate(metric, list(statistics), sums, matrix.shape[1])


def estimate(value: float, resampled: Array) -> Estimate:
    """The percentile interval, over the resamples on which the score is defined."""
    defined = resampled[np.isfinite(resampled)]
    if not np.isfinite(value) or not defined.size:
        return Estimate(None)
    low, high = np.percentile(defined, [2.5, 97.5])
    return Estimate(value, float(low), float(high))
