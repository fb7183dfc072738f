"""Several runs of one system: each score is the mean of the runs' scores."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from numnlg import limits
from numnlg.datasets import Split, require_split
from numnlg.errors import InputError, Message
from numnlg.metrics import resampling
from numnlg.metrics.base import Array, Metric
from numnlg.metrics.evaluation import Evaluation, Texts, accept, evaluate
from numnlg.metrics.permutation import contributions
from numnlg.metrics.registry import select_metrics
from numnlg.metrics.resampling import Estimate
from numnlg.metrics.result import MetricResult
from numnlg.metrics.run_noise import RunNoise
from numnlg.outputs import Outputs, align_outputs

log = logging.getLogger(__name__)


def _means(runs: Sequence[Mapping[str, Array]]) -> dict[str, Array]:
    """Element by element, over the runs in which it is defined."""
    stacked = {key: np.array([run[key] for run in runs]) for key in runs[0]}
    with np.errstate(invalid="ignore"):
        return {key: np.nansum(rows, axis=0) / np.sum(~np.isnan(rows), axis=0) for key, rows in stacked.items()}


@dataclass(frozen=True, eq=False)
class MeanResult(MetricResult):
    """Its `statistics` are the runs' means, so that a swap of an example trades the outputs of all runs."""

    results: tuple[MetricResult, ...] = ()
    _noise: dict[str, RunNoise] = field(default_factory=dict, init=False, repr=False)

    @property
    def runs(self) -> tuple[MetricResult, ...]:
        return self.results

    @cached_property
    def totals(self) -> dict[str, float]:
        means = _means([{key: np.array(value) for key, value in run.totals.items()} for run in self.runs])
        return {key: float(value) for key, value in means.items()}

    def resample(self) -> dict[str, Array]:
        return _means([run.resample() for run in self.runs])

    @cached_property
    def example_scores(self) -> dict[str, Array]:
        return _means([run.example_scores for run in self.runs])

    def noise(self, key: str) -> RunNoise:
        if key not in self._noise:
            rows = [contributions(run, key) for run in self.runs if np.isfinite(run.totals[key])]
            self._noise[key] = RunNoise.of(np.array(rows), self.metric.tolerance) if rows else RunNoise()
        return self._noise[key]

    def _estimate(self, key: str, resampled: Array) -> Estimate:
        estimate = self.noise(key).interval(resampling.estimate(self.totals[key], resampled))
        # Student's interval knows no bounds.
        if estimate.low is not None and not any(np.any(run.example_scores[key] < 0) for run in self.runs):
            estimate = replace(estimate, low=max(0.0, estimate.low))
        [most] = (spec.most for spec in self.metric.scores if spec.key == key)
        if most is not None and estimate.high is not None:
            estimate = replace(estimate, high=min(estimate.high, most))
        values = (run.totals[key] for run in self.runs)
        return replace(estimate, runs=tuple(value if np.isfinite(value) else None for value in values))

    def part(self, rows: Sequence[int]) -> MetricResult:
        return mean_result([run.part(rows) for run in self.runs])


def mean_result(runs: Sequence[MetricResult]) -> MetricResult:
    """One metric's results on several runs, as one. A single run stays as it is."""
    first, *others = runs
    if not others:
        return first
    statistics = _means([run.statistics for run in runs])
    return MeanResult(first.metric, first.signature, statistics, first.provenance, results=tuple(runs))


def mean_of_runs(runs: Sequence[Evaluation]) -> Evaluation:
    """The evaluations of a system's runs as one, with the metrics that all of them have. `compare` takes it."""
    if not runs or not all(isinstance(run, Evaluation) and count_runs(run) == 1 for run in runs):
        raise InputError("Give a list with one evaluation for each run, as `score` returns them.")
    first = runs[0]
    if any((run.split, run.ids) != (first.split, first.ids) for run in runs):
        raise InputError("The runs of a system must be on the same examples and references. Score all on one split.")
    common = [name for name in first.results if all(name in run.results for run in runs)]
    return replace(
        first,
        results={name: mean_result([run.results[name] for run in runs]) for name in common},
        not_computed={name: reason for run in runs for name, reason in run.not_computed.items()},
    )


def count_runs(evaluation: Evaluation) -> int:
    return max((len(result.runs) for result in evaluation.results.values()), default=1)


def separate_runs(evaluation: Evaluation) -> list[Evaluation]:
    """What `mean_of_runs` was given."""
    return [
        replace(evaluation, results={name: result.runs[run] for name, result in evaluation.results.items()})
        for run in range(count_runs(evaluation))
    ]


def warnings_of(runs: Sequence[Outputs]) -> list[str]:
    """Those of each run, with its number if there are several, and one for each run that repeats another."""
    if len(runs) == 1:
        return list(runs[0].warnings)
    warnings: list[str] = []
    firsts: dict[tuple[str, ...], int] = {}
    for number, run in enumerate(runs, 1):
        warnings += [Message(f"Run {number}: ", warning) for warning in run.warnings]
        if (first := firsts.setdefault(run.texts, number)) != number:
            warnings.append(f"Run {number} has the same outputs as run {first}. Check that the seed reaches the model.")
    return warnings


def _accept_run(number: int, outputs: Texts, split: Split, partial: bool) -> Outputs:
    try:
        aligned = outputs if isinstance(outputs, Outputs) else align_outputs(outputs, split, partial=partial)
        accept(replace(aligned, warnings=()), split, partial=partial)
    except InputError as error:
        raise InputError(f"Run {number}: ", error) from error
    return aligned


def accept_runs(runs: Sequence[Texts], split: Split, *, partial: bool = False) -> list[Outputs]:
    """Each run's outputs, checked against the split and against each other. Warnings about them are logged."""
    require_split(split)
    if not isinstance(runs, list | tuple) or not runs:
        raise InputError("Give the runs as a list, with the outputs of one run in each item.")
    limits.RUNS.check(len(runs), "This system")
    if len(runs) == 1:
        return [accept(runs[0], split, partial=partial)]
    accepted = [_accept_run(number, outputs, split, partial) for number, outputs in enumerate(runs, 1)]
    for number, run in enumerate(accepted, 1):
        if run.ids != accepted[0].ids:
            raise InputError(f"Run {number} has other examples than run 1. Give every run the same ids.")
    for warning in warnings_of(accepted):
        log.warning(warning)
    return accepted


def evaluate_runs(runs: Sequence[Mapping[str, str]], split: Split, metrics: Sequence[Metric]) -> Evaluation:
    """`evaluate` on each run, as one evaluation."""
    evaluations = []
    for outputs in runs:
        evaluations.append(evaluation := evaluate(outputs, split, metrics))
        metrics = [metric for metric in metrics if metric.name in evaluation.results]
    return mean_of_runs(evaluations)


def score_runs(
    runs: Sequence[Texts], split: Split, metrics: Sequence[str] | None = None, *, partial: bool = False
) -> Evaluation:
    """As `score`, for several runs of one system. Each of its `estimates` has the `runs`' values and their `spread`."""
    chosen = select_metrics(metrics)
    accepted = accept_runs(runs, split, partial=partial)
    evaluation = evaluate_runs([dict(zip(run.ids, run.texts, strict=True)) for run in accepted], split, chosen)
    for caveat in evaluation.caveats:
        log.warning(caveat)
    return evaluation
