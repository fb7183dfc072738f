"""Renewing stale or missing scores from stored outputs."""

import logging
from collections.abc import Sequence
from pathlib import Path

from numnlg.errors import InputError
from numnlg.metrics.registry import select_metrics
from numnlg.metrics.runs import evaluate_runs
from numnlg.store import open_store, systems
from numnlg.store.records import record_folders
from numnlg.store.results import save_results
from numnlg.store.system import System, to_save
from numnlg.systems.contents import keep_findings, runs_to_score, saved_results, split_of
from numnlg.systems.recording import record_path, record_system, recorded_hash

log = logging.getLogger(__name__)


def rescore(
    system: System, metrics: Sequence[str] | None = None, *, force: bool = False, record: Path | None = None
) -> System:
    """Compute those of the metrics that are stale, pending or missing, and return the system as it then is.

    `force` computes current ones again too. If the folder `record` holds the system's record, that is rewritten.
    """
    if record and not record_folders(record):
        raise InputError(f"{record} holds no records to renew. Name the folder that does, such as submissions.")
    due = {*system.missing, *(system.signatures if force else ())}
    if needed := [metric for metric in select_metrics(metrics) if metric.name in due]:
        split = split_of(system)
        evaluation = evaluate_runs(runs_to_score(system, split), split, needed)
        results, missing = to_save(evaluation)
        with open_store() as store, store.transaction():
            save_results(store, system.id, results, missing)
            keep_findings(store, system.id, evaluation)
            system = systems.get_system(store, system.split, system.id)
    if record and recorded_hash(folder := record_path(record, system.split, system.info)) == system.outputs_hash:
        split = split_of(system)
        record_system(folder, split, system.info, runs_to_score(system, split), saved_results(system))
    elif record:
        log.warning("%s has no readable record of these outputs of %s, so none is renewed.", record, system.label)
    return system
