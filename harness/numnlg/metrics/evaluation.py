"""Scoring outputs."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from numnlg.accuracy.findings import Finding
from numnlg.datasets import Split, SplitId, caveats, require_split
from numnlg.errors import InputError, UnavailableError
from numnlg.metrics import Estimate, Metric, MetricResult, installed_metrics
from numnlg.metrics.registry import select_metrics
from numnlg.metrics.result import measure
from numnlg.outputs import Outputs, align_outputs

if TYPE_CHECKING:
    import pandas as pd

Texts = Outputs | Sequence[str | None] | Mapping[str, str | None]
"""Outputs read from a file, a list in the split's order, or a mapping from id to text."""

log = logging.getLogger(__name__)


def _metrics_notes(results: Mapping[str, MetricResult]) -> list[str]:
    return [note for result in results.values() for note in result.metric.notes(result.statistics)]


@dataclass(frozen=True)
class Evaluation:
    """The results of several metrics on one set of outputs."""

    split: SplitId
    ids: tuple[str, ...]
    results: Mapping[str, MetricResult]
    not_computed: Mapping[str, str] = field(default_factory=dict)
    """The reason and the cure, for each metric that could not run."""

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Each score with its 95% interval."""
        return {key: each for result in self.results.values() for key, each in result.estimates.items()}

    @property
    def scores(self) -> dict[str, float | None]:
        """Each score by key. None, never 0, stands for a score that is undefined or could not be computed."""
        missing = {spec.key: None for name in self.not_computed for spec in installed_metrics()[name].scores}
        return {key: each.value for key, each in self.estimates.items()} | missing

    @property
    def signatures(self) -> dict[str, str]:
        return {name: result.signature for name, result in self.results.items()}

    @property
    def notes(self) -> list[str]:
        return [*_metrics_notes(self.results), *self.caveats]

    @property
    def caveats(self) -> list[str]:
        """What to know of the checker's scores on this split, if they are among these."""
        return caveats(self.split) if "accuracy" in self.results else []

    @property
    def findings(self) -> dict[str, Sequence[Finding]]:
        """By id, the findings that the accuracy metric counted. Empty if it did not run, or ran before being stored."""
        result = self.results.get("accuracy")
        return dict(zip(self.ids, result.findings, strict=True)) if result and result.findings else {}

    def per_example(self) -> dict[str, dict[str, float | None]]:
        """The scores of each example alone, by id."""
        columns = {key: values for result in self.results.values() for key, values in result.example_scores.items()}
        return {
            id: {key: float(values[row]) if math.isfinite(values[row]) else None for key, values in columns.items()}
            for row, id in enumerate(self.ids)
        }

    def to_pandas(self) -> "pd.DataFrame":
        """`per_example()` as a DataFrame: a row for each id and a column for each score, NaN where undefined."""
        import pandas as pd

        frame = pd.DataFrame.from_dict(self.per_example(), orient="index", dtype=float)
        return frame.rename_axis("id")

    def to_json(self) -> dict[str, Any]:
        return {
            "dataset": self.split.dataset,
            "split": self.split.split,
            "examples": len(self.ids),
            "scores": self.scores,
            "intervals": {key: [each.low, each.high] for key, each in self.estimates.items()},
            "signatures": self.signatures,
            "not_computed": dict(self.not_computed),
            "provenance": {name: dict(result.provenance) for name, result in self.results.items()},
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        shown = ", ".join(f"{key}={value:.2f}" for key, value in self.scores.items() if value is not None)
        return f"<Evaluation of {len(self.ids)} outputs on {self.split}: {shown}>"


def accept(outputs: Texts, split: Split, *, partial: bool = False) -> Outputs:
    """The outputs, checked against the split. Warnings about them are logged."""
    require_split(split)
    if not isinstance(outputs, Outputs):
        outputs = align_outputs(outputs, split, partial=partial)
    elif not partial and list(outputs.ids) != split.ids:
        raise InputError(f"These {len(outputs.ids)} outputs are not those of the {len(split)} examples of {split.id}.")
    for warning in outputs.warnings:
        log.warning(warning)
    return outputs


def evaluate(outputs: Mapping[str, str], split: Split, metrics: Sequence[Metric]) -> Evaluation:
    """Run the metrics on outputs that are known to be in order. A metric that cannot run does not stop the others."""
    ids, texts = tuple(outputs), list(outputs.values())
    examples = [split[id] for id in ids]
    scored = split.id if len(ids) == len(split) else split.id.part(ids)
    results, not_computed = {}, {}
    for metric in metrics:
        try:
            results[metric.name] = measure(metric, texts, examples, scored)
        except UnavailableError as error:
            not_computed[metric.name] = error.message
            log.warning("%s is not computed. %s", metric.name, error)
    for note in _metrics_notes(results):
        log.warning(note)
    return Evaluation(scored, ids, results, not_computed)


def score(outputs: Texts, split: Split, metrics: Sequence[str] | None = None, *, partial: bool = False) -> Evaluation:
    """Score outputs on the named metrics, or on all, without storing anything.

    With `partial`, a mapping may leave out ids; the scores then get signatures of their own.
    """
    chosen = select_metrics(metrics)
    accepted = accept(outputs, split, partial=partial)
    evaluation = evaluate(dict(zip(accepted.ids, accepted.texts, strict=True)), split, chosen)
    for caveat in evaluation.caveats:
        log.warning(caveat)
    return evaluation
