"""A stored system's outputs, statistics and findings."""

from collections.abc import Collection, Sequence

from numnlg.accuracy import Finding, check
from numnlg.datasets import Split, load_split
from numnlg.errors import NumnlgError
from numnlg.metrics import MetricResult
from numnlg.metrics.evaluation import Evaluation
from numnlg.runtime import progress
from numnlg.store import open_store, systems
from numnlg.store.findings import checker_on, load_findings, save_findings
from numnlg.store.records.record import rebuild_outputs
from numnlg.store.results import load_results
from numnlg.store.system import SavedResult, System


def split_of(system: System) -> Split:
    return load_split(system.split.dataset, system.split.split)


def outputs_of(system: System) -> dict[str, str]:
    """Outputs by example id. The first call for a recorded system needs the data set, to fill in its pointers."""
    with open_store() as store:
        stored = systems.stored_outputs(store, system.id)
        filled = {id: text for id, text in stored.items() if text is not None}
        if len(filled) == len(stored):
            return filled
        recorded = systems.recorded_outputs(store, system.id)
    outputs = rebuild_outputs(split_of(system), system.info, recorded, system.outputs_hash)
    with open_store() as store:
        systems.fill_outputs(store, system.id, outputs)
    return {id: outputs[id] for id in stored}


def outputs_to_score(system: System, split: Split) -> dict[str, str]:
    """As `outputs_of`, and sure to be those of the split as it is now."""
    outputs = outputs_of(system)
    if list(outputs) != split.ids:
        raise NumnlgError(
            f"{system.label} was submitted for other examples than your copy of {split.id} has. "
            "`numnlg data info` shows which files differ from the published ones."
        )
    return outputs


def saved_results(system: System) -> list[SavedResult]:
    """The system's current results, as plain data."""
    with open_store() as store:
        return load_results(store, [system.id], list(system.signatures.values()))[system.id]


def results_of(chosen: Sequence[System], metrics: Collection[str]) -> dict[int, dict[str, MetricResult]]:
    """By system id and metric name, the current results that these systems have for these metrics."""
    signatures = {signature for each in chosen for name, signature in each.signatures.items() if name in metrics}
    with open_store() as store:
        saved = load_results(store, [each.id for each in chosen], signatures)
    return {id: {result.metric: result.revived() for result in results} for id, results in saved.items()}


def evaluation_of(system: System) -> Evaluation:
    """The system's current results, with their per-example statistics, as `compare` takes them."""
    with open_store() as store:
        ids = tuple(systems.stored_outputs(store, system.id))
        results = results_of([system], system.signatures)[system.id]
    reasons = {name: why.reason for name, why in system.missing.items()}
    return Evaluation(system.split, ids, {name: results[name] for name in system.signatures}, reasons)


def findings_of(system: System) -> dict[str, list[Finding]]:
    """The checker's findings by example id. Those that scoring did not leave are computed on first need, and kept."""
    checker = checker_on(system.split)
    with open_store() as store:
        stored = load_findings(store, system.id, checker)
        findings: dict[str, list[Finding]] = {id: [] for id in systems.stored_outputs(store, system.id)}
    if stored is not None:
        for id, finding in stored:
            findings[id].append(finding)
        return findings
    split = split_of(system)
    outputs = outputs_to_score(system, split)
    for example in progress.track(split.examples, f"Checking {system.label}"):
        findings[example.id] = check(example.table, outputs[example.id])
    with open_store() as store:
        save_findings(store, system.id, checker, findings)
    return findings
