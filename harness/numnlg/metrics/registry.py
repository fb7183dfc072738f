"""The metrics that are installed: numnlg's own, and those that other packages register."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from numnlg.errors import InputError, require_type
from numnlg.metrics.base import Metric, ScoreSpec

_GROUP = "numnlg.metrics"
_BUILT_IN = {
    "bleu": "numnlg.metrics.bleu:Bleu",
    "rouge-l": "numnlg.metrics.rouge:RougeL",
    "meteor": "numnlg.metrics.meteor:Meteor",
    "bertscore": "numnlg.metrics.bertscore:BertScore",
    "parent": "numnlg.metrics.parent:Parent",
    "accuracy": "numnlg.metrics.accuracy:Accuracy",
    "length": "numnlg.metrics.length:Length",
}
_ALWAYS = "length"

log = logging.getLogger(__name__)


@cache
def installed_metrics() -> dict[str, Metric]:
    """Every metric by name, in the order of the board's columns."""
    metrics = {name: EntryPoint(name, value, _GROUP).load()() for name, value in _BUILT_IN.items()}
    for entry in sorted(entry_points(group=_GROUP), key=lambda entry: entry.name):
        try:
            metric = entry.load()()
            taken = {*metrics, *(score.key for known in metrics.values() for score in known.scores)}
            if clash := taken & {metric.name, *(score.key for score in metric.scores)}:
                raise ValueError(f"another metric already has the name or score '{min(clash)}'")
        except Exception as error:  # Another package's fault must not take the board down.
            log.warning("The metric '%s' (%s) is left out: %s. Mend or uninstall it.", entry.name, entry.value, error)
        else:
            metrics[metric.name] = metric
    return metrics


def select_metrics(names: Sequence[str] | None = None) -> list[Metric]:
    """The named metrics, or all. `length` is always among them, because no other score can be read without it."""
    metrics = installed_metrics()
    if names is None:
        return list(metrics.values())
    require_type(names, Iterable, "`metrics`", "Give a list of names, such as ['bleu', 'accuracy'].")
    wanted = {str(name).lower() for name in ([names] if isinstance(names, str) else names)}
    if unknown := (wanted or {""}) - metrics.keys():
        raise InputError(f"There is no metric '{min(unknown)}'. Choose from: {', '.join(metrics)}.")
    return [metric for name, metric in metrics.items() if name in wanted or name == _ALWAYS]


def score_specs() -> dict[str, ScoreSpec]:
    """Every score by key."""
    return {score.key: score for metric in installed_metrics().values() for score in metric.scores}


def metric_of(key: str) -> Metric:
    """The metric that gives this score."""
    for metric in installed_metrics().values():
        if any(score.key == key for score in metric.scores):
            return metric
    raise InputError(f"There is no score '{key}'. Choose from: {', '.join(score_specs())}.")
