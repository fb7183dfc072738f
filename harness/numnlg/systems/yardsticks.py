"""The template and controls of a data set that ships no records of them: they are run on the user's own copy."""

import logging
from collections.abc import Collection
from dataclasses import replace

from numnlg.baseline import baseline_class
from numnlg.datasets import SplitId, get_dataset, load_split
from numnlg.errors import NumnlgError, UnavailableError
from numnlg.metrics import installed_metrics
from numnlg.outputs import align_outputs
from numnlg.store.info import SystemInfo
from numnlg.systems.catalogue import versions_of
from numnlg.systems.submitting import submit

_ALWAYS_COMPUTABLE = ("length", "accuracy")
"""A stale metric that this machine cannot compute would leave a yardstick due for ever."""

log = logging.getLogger(__name__)


def _is_due(name: str, split: SplitId) -> bool:
    """One that was removed stays removed, and a user's own system of that name stays theirs."""
    for latest in versions_of(SystemInfo(name=name), split)[-1:]:
        stale = {metric for metric, why in latest.missing.items() if why.state == "stale"}
        is_ours = latest.origin == "local" and latest.info.kind != "submitted" and not latest.removed
        return is_ours and not stale.isdisjoint(_ALWAYS_COMPUTABLE)
    return True


def due_yardsticks(split: SplitId) -> list[str]:
    """Those that the board lacks, or has only from another copy of the data or another version of the checker."""
    return [name for name in get_dataset(split.dataset).yardsticks if _is_due(name, split)]


def add_yardstick(name: str, split: SplitId) -> None:
    """Run one, if it is still due, and score it on the metrics that need no model."""
    loaded = load_split(split.dataset, split.split)
    if _is_due(name, loaded.id):
        baseline = baseline_class(name)(name)
        info = SystemInfo(name=name, kind=baseline.kind, description=baseline.description)
        quick = [metric.name for metric in installed_metrics().values() if not metric.slow]
        # Nobody could act on warnings about these outputs, which are odd on purpose.
        outputs = replace(align_outputs(baseline.generate(loaded.tables), loaded), warnings=())
        submit(outputs, loaded, info, metrics=quick, new_version=True)


def add_yardsticks(split: SplitId, only: Collection[str] | None = None) -> None:
    """Add those that are due, or those of them in `only`. A board opens without any that cannot be added."""
    due = [name for name in due_yardsticks(split) if only is None or name in only]
    for number, name in enumerate(due, 1):
        try:
            load_split(split.dataset, split.split)
        except UnavailableError as error:
            log.warning("The template and the controls are scored on your copy of %s, and so need it. %s", split, error)
            return
        log.info("Scoring %s on your copy of %s (%d of %d). This is done once.", name, split, number, len(due))
        try:
            add_yardstick(name, split)
        except NumnlgError as error:
            log.warning("%s is left off the board. %s", name, error)
