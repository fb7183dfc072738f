"""Renewing stale or missing scores from stored outputs."""

from collections.abc import Sequence
from pathlib import Path

from numnlg.evaluation import evaluate
from numnlg.metrics.registry import select_metrics
from numnlg.store import open_store, systems
from numnlg.store.results import save_results
from numnlg.system import Missing, SavedResult, System
from numnlg.systems.contents import outputs_to_score, split_of
from numnlg.systems.recording import record_path, record_system, recorded_hash, saved_results


def rescore(
    system: System, metrics: Sequence[str] | None = None, *, force: bool = False, record: Path | None = None
) -> System:
    """Compute those of the metrics that are stale, pending or missing, and return the system as it then is.

    `force` computes current ones again too. If the folder `record` holds the system's record, that is rewritten.
    """
    due = {*system.missing, *(system.signatures if force else ())}
    if needed := [metric for metric in select_metrics(metrics) if metric.name in due]:
        split = split_of(system)
        evaluation = evaluate(outputs_to_score(system, split), split, needed)
        results = [SavedResult.of(result) for result in evaluation.results.values()]
        missing = {name: Missing("not computed", reason) for name, reason in evaluation.not_computed.items()}
        with open_store() as store:
            save_results(store, system.id, results, missing)
            system = systems.get_system(store, system.split, system.id)
    if record and recorded_hash(folder := record_path(record, system.split, system.info)) == system.outputs_hash:
        split = split_of(system)
        record_system(folder, split, system.info, outputs_to_score(system, split), saved_results(system))
    return system
