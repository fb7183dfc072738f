"""A stored system's outputs, statistics and findings."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from numnlg.accuracy import Finding, check
from numnlg.datasets import Split, get_dataset, load_split
from numnlg.errors import InputError, NumnlgError
from numnlg.metrics import MetricResult
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.runs import separate_runs
from numnlg.runtime import progress
from numnlg.store import Store, open_store, systems
from numnlg.store.findings import checker_on, load_findings, save_findings
from numnlg.store.records.record import rebuild_outputs
from numnlg.store.results import load_results
from numnlg.store.symptoms import symptoms_of
from numnlg.store.system import SavedResult, System


def split_of(system: System) -> Split:
    return load_split(system.split.dataset, system.split.split)


def outputs_of(system: System) -> dict[str, str]:
    """Outputs by example id: those of the first run, unless `open_run` chose another.

    The first call for a recorded system needs the data set, to fill in its pointers.
    """
    run = system.run or 1
    with open_store() as store:
        stored = systems.stored_outputs(store, system.id, run)
        filled = {id: text for id, text in stored.items() if text is not None}
        if len(filled) == len(stored):
            return filled
        recorded = systems.recorded_outputs(store, system.id, run)
    outputs = rebuild_outputs(split_of(system), system.info, recorded, system.outputs_hash.split(" ")[run - 1])
    with open_store() as store:
        systems.fill_outputs(store, system.id, run, outputs)
    return {id: outputs[id] for id in stored}


def outputs_to_score(system: System, split: Split) -> dict[str, str]:
    """As `outputs_of`, and sure to be those of the split as it is now."""
    outputs = outputs_of(system)
    if list(outputs) != split.ids:
        cure = (
            "`numnlg data info` shows which files differ from the published ones."
            if get_dataset(split.id.dataset).source
            else "Submit outputs for the present examples as a new version, or bring back the earlier ones."
        )
        raise NumnlgError(f"{system.label} was submitted for other examples than your copy of {split.id} has. {cure}")
    return outputs


def runs_to_score(system: System, split: Split) -> list[dict[str, str]]:
    """`outputs_to_score` for each run."""
    return [outputs_to_score(replace(system, run=run), split) for run in range(1, system.runs + 1)]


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


def evaluation_of(system: System, metrics: Collection[str] | None = None) -> Evaluation:
    """The system's current results on these metrics or on all, with their statistics, as `compare` takes them."""
    names = [name for name in system.signatures if metrics is None or name in metrics]
    with open_store() as store:
        ids = tuple(systems.stored_outputs(store, system.id))
        results = results_of([system], names)[system.id]
    reasons = {name: why.reason for name, why in system.missing.items()}
    if system.run:
        results = {name: result.runs[system.run - 1] for name, result in results.items()}
    return Evaluation(system.split, ids, {name: results[name] for name in names}, reasons)


def check_run(label: str, runs: int, run: int) -> None:
    if not 1 <= run <= runs:
        cure = f"Choose one from 1 to {runs}." if runs > 1 else "It has only one."
        raise InputError(f"{label} has no run {run}. {cure}")


def open_run(system: System, run: int) -> System:
    """One run, counted from 1, with its own scores and flags. The functions here then read that run."""
    check_run(system.label, system.runs, run)
    if system.runs == 1:
        return system
    narrowed = replace(system, run=run, info=system.info.of_run(run))
    with open_store() as store:
        raised = symptoms_of(store, [system.id], run)[system.id]
        evaluation = evaluation_of(narrowed)
    symptoms = tuple(flag for flag in system.symptoms if flag in raised)
    return replace(narrowed, estimates=evaluation.estimates, symptoms=symptoms)


def keep_findings(store: Store, id: int, evaluation: Evaluation) -> None:
    """Store those that scoring left, so that `findings_of` need not check the outputs again."""
    for number, run in enumerate(separate_runs(evaluation), 1):
        if run.findings:
            save_findings(store, id, checker_on(evaluation.split), run.findings, number)


def findings_of(system: System) -> dict[str, list[Finding]]:
    """The checker's findings in `outputs_of`. Those that scoring did not leave are computed on first need, and kept."""
    checker, run = checker_on(system.split), system.run or 1
    with open_store() as store:
        stored = load_findings(store, system.id, checker, run)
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
        save_findings(store, system.id, checker, findings, run)
    return findings
