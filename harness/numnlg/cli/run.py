"""`numnlg baselines` and `numnlg run`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numnlg.cli import terminal
from numnlg.cli.options import (
    DatasetOption,
    EndpointOption,
    JsonOption,
    MetricsOption,
    SplitOption,
    assigned,
    comma_list,
)
from numnlg.cli.results import announce, mention_caveats
from numnlg.errors import InputError, for_command

if TYPE_CHECKING:
    from numnlg.datasets import Split
    from numnlg.metrics import Estimate
    from numnlg.runs import Job, Outcome
    from numnlg.runs.executors import Executor


def register(app: typer.Typer) -> None:
    app.command()(baselines)
    app.command()(run)


def baselines(as_json: JsonOption = False) -> None:
    """List the baselines and controls that are installed."""
    from numnlg.runs.planning import loadable_baselines

    listed = [kind(name) for name, kind in loadable_baselines().items()]
    if as_json:
        fields = ("name", "kind", "recipes", "description")
        terminal.print_json([{field: getattr(each, field) for field in fields} for each in listed])
    else:
        rows = ([each.name, each.kind, ", ".join(each.recipes) or "-", each.description] for each in listed)
        terminal.print_table(["Name", "Kind", "Recipes", "Description"], rows)


def _template(path: Path) -> str:
    from numnlg.files.decode import read_text

    if not (template := read_text(path).strip()):
        raise InputError(f"{path} is empty. Write the prompt in it, with {{table}} and {{caption}} where they belong.")
    return template


def _overrides(assignments: Sequence[str], model: str | None, prompt_file: Path | None) -> dict[str, str]:
    overrides = {} if model is None else {"model": model}
    if prompt_file:
        overrides["prompt"] = _template(prompt_file)
    return overrides | dict(assigned(assignments, "epochs=3"))


def _seeds(texts: Sequence[str]) -> list[int]:
    try:
        return [int(seed) for text in texts for seed in comma_list(text) or ()]
    except ValueError:
        raise InputError(f"--seed takes whole numbers, such as 1 or 0,1,2, and not '{','.join(texts)}'.") from None


def _executor(name: str, address: str | None, gpus_per_task: float | None) -> "Executor":
    from numnlg.runs.executors import RayExecutor, run_here

    if name == "ray":
        return RayExecutor(address, gpus_per_task)
    if name != "local":
        raise InputError(f"There is no executor '{name}'. Choose from: local, ray.")
    if address or gpus_per_task is not None:
        raise InputError("--ray-address and --gpus-per-task need --executor ray.")
    return run_here


def _show_plan(jobs: "Sequence[Job]", as_json: bool) -> None:
    settings = {job.label: job.baseline().settings() for job in jobs}
    if as_json:
        terminal.print_json([_identity(job) | {"settings": settings[job.label]} for job in jobs])
        return
    for label, values in settings.items():
        print("\n  ".join([label, *(terminal.printable(f"{name} = {value}") for name, value in values.items())]))


def _identity(job: "Job") -> dict[str, Any]:
    return {"name": job.name, "recipe": job.shown_recipe, "seed": job.seed, "system": job.system}


def _run_scores(outcome: "Outcome", jobs: "Sequence[Job]") -> dict[str, float | None]:
    """Of the outcome's own run, where its system has several."""
    if not outcome.submission:
        return {}
    run = [job for job in jobs if job.system == outcome.job.system].index(outcome.job)
    return {
        key: each.runs[run] if each.runs else each.value for key, each in outcome.submission.system.estimates.items()
    }


def _announce(outcome: "Outcome", earlier: "Sequence[Outcome]") -> None:
    label = outcome.job.label
    if outcome.status in ("stored", "skipped") and any(each.job.system == outcome.job.system for each in earlier):
        return
    if outcome.submission:
        announce(outcome.submission)
        for metric, why in outcome.submission.system.missing.items():
            if why.was_asked:
                terminal.say(f"{metric}: {why.state}. {why.reason}")
        return
    terminal.say(
        {
            "generated": f"{label}: generated, not stored.",
            "skipped": f"{outcome.job.system}: already on the board. Name it, or add --new-version, to run it again.",
            "failed": for_command(f"Error: {label} failed. ", outcome.error),
        }[outcome.status]
    )


def _collect(running: "Iterable[Outcome]") -> "list[Outcome]":
    outcomes: list[Outcome] = []
    # Ray, and other packages' baselines, print to stdout, which is for the results.
    with redirect_stdout(sys.stderr):
        for outcome in running:
            _announce(outcome, outcomes)
            outcomes.append(outcome)
    return outcomes


def _as_json(outcome: "Outcome", scores: Mapping[str, float | None]) -> dict[str, Any]:
    error = for_command(outcome.error) or None
    return _identity(outcome.job) | {"status": outcome.status, "scores": dict(scores), "error": error}


def _print_systems(systems: "Sequence[tuple[str, str, Mapping[str, Estimate]]]") -> None:
    """Each with its label, status and scores."""
    from numnlg.board.sheet import format_estimate
    from numnlg.metrics import score_specs

    computed = {key for *_, estimates in systems for key in estimates}
    shown = [spec for spec in score_specs().values() if spec.headline and spec.key in computed]
    rows = [
        [label, status, *(format_estimate(estimates[spec.key]) if spec.key in estimates else "-" for spec in shown)]
        for label, status, estimates in systems
    ]
    terminal.print_table(["System", "Status", *(spec.label for spec in shown)], rows, right=range(2, 2 + len(shown)))


def _show_outcomes(outcomes: "Sequence[Outcome]", jobs: "Sequence[Job]", as_json: bool) -> None:
    if as_json:
        terminal.print_json([_as_json(each, _run_scores(each, jobs)) for each in outcomes])
        return
    systems = {each.job.system: each for each in outcomes}
    systems |= {each.job.system: each for each in outcomes if each.status == "failed"}
    _print_systems(
        [
            (label, each.status, each.submission.system.estimates if each.submission else {})
            for label, each in systems.items()
        ]
    )


def _show_trial(
    outcomes: "Sequence[Outcome]", split: "Split", metrics: Sequence[str] | None, score: bool, as_json: bool
) -> None:
    import numnlg

    texts = [dict(zip(split.ids, each.outputs, strict=False)) for each in outcomes]
    scored = [numnlg.score(each, split, metrics, partial=True) if each and score else None for each in texts]
    results = list(zip(outcomes, texts, scored, strict=True))
    if as_json:
        terminal.print_json(
            [_as_json(each, found.scores if found else {}) | {"outputs": outputs} for each, outputs, found in results]
        )
        return
    for each, outputs, _ in results:
        for id, text in outputs.items():
            print(terminal.printable(f"{id}{f', {each.job.label}' * (len(outcomes) > 1)}\n{text}\n"))
    _print_systems([(each.job.label, each.status, found.estimates if found else {}) for each, _, found in results])
    terminal.say("This was a trial: nothing is stored.")


def _option(*flags: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, show_default=False)


def run(
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME...", help="See `numnlg baselines`.")] = None,
    everything: Annotated[bool, _option("--all", help="Every baseline that is not on the board yet.")] = False,
    recipe: Annotated[str | None, _option("--recipe", metavar="R", help="paper (default), few-shot or smoke.")] = None,
    dataset: DatasetOption = "numericnlg",
    split: SplitOption = "test",
    device: Annotated[str, typer.Option("--device", metavar="auto|cpu|cuda|mps", help="Where models run.")] = "auto",
    seeds: Annotated[
        list[str] | None, _option("--seed", "--seeds", metavar="N,M", help="The runs of one system. Default: 0.")
    ] = None,
    model: Annotated[
        str | None, _option("--model", metavar="NAME|DIR", help="A checkpoint, or the server's model.")
    ] = None,
    endpoint: EndpointOption = None,
    prompt_file: Annotated[
        Path | None, _option("--prompt-file", metavar="PATH", help="A template, with {table} and {caption}.")
    ] = None,
    name: Annotated[str | None, _option("--name", metavar="NAME", help="The system's name on the board.")] = None,
    limit: Annotated[
        int | None, _option("--limit", metavar="N", help="A trial on the first N tables, which stores nothing.")
    ] = None,
    assignments: Annotated[list[str] | None, _option("--set", metavar="NAME=VALUE", help="Change a setting.")] = None,
    dry_run: Annotated[bool, _option("--dry-run", help="Only list the runs and their settings.")] = False,
    metrics: MetricsOption = None,
    no_score: Annotated[bool, _option("--no-score", help="Only generate; a later run scores the outputs.")] = False,
    out: Annotated[
        Path | None, _option("--out", metavar="PATH", help="Also write JSON Lines: a file, or a folder for several.")
    ] = None,
    record: Annotated[Path | None, _option("--record", metavar="DIR", help="Also write records under DIR.")] = None,
    new_version: Annotated[bool, _option("--new-version", help="Replace systems that are on the board.")] = False,
    executor: Annotated[str, typer.Option("--executor", metavar="local|ray", help="Where the runs go.")] = "local",
    address: Annotated[str | None, _option("--ray-address", metavar="HOST:PORT", help="Default: RAY_ADDRESS.")] = None,
    gpus_per_task: Annotated[
        float | None, _option("--gpus-per-task", metavar="N", help="With Ray. Default: 1 if the cluster has GPUs.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Train baselines, generate, then score and store the outputs as `submit` does."""
    from numnlg import runs
    from numnlg.datasets import load_split

    if bool(names) == everything:
        raise InputError("Name the baselines to run, or give --all, but not both. `numnlg baselines` lists them.")
    overrides = _overrides(assignments or (), model, prompt_file)
    if everything and "model" in overrides:
        raise InputError("One model cannot serve every family. Name the baselines instead of giving --all.")
    if no_score and (record or metrics):
        raise InputError("--record and --metrics need scores. Leave them out, or leave out --no-score.")
    if limit is not None and (record or new_version):
        raise InputError("--limit stores nothing. Leave it out, or leave out --record and --new-version.")
    jobs = runs.plan(
        names or None,
        recipe=recipe,
        seeds=_seeds(seeds or ["0"]),
        device=device,
        overrides=overrides,
        endpoint=endpoint,
        name=name,
    )
    chosen = _executor(executor, address, gpus_per_task)
    if dry_run:
        _show_plan(jobs, as_json)
        return
    loaded, wanted = load_split(dataset, split), comma_list(metrics)
    if limit is not None:
        from numnlg.metrics.registry import select_metrics

        select_metrics(wanted)
        outcomes = _collect(runs.trial(jobs, loaded, limit, executor=chosen, out=out))
        _show_trial(outcomes, loaded, wanted, not no_score, as_json)
    else:
        running = runs.run(
            jobs,
            loaded,
            executor=chosen,
            metrics=wanted,
            score=not no_score,
            skip_finished=everything and not new_version,
            new_version=new_version,
            out=out,
            record=record,
        )
        outcomes = _collect(running)
        _show_outcomes(outcomes, jobs, as_json)
    if not no_score:
        mention_caveats(loaded.id)
    if codes := {outcome.exit_code for outcome in outcomes if outcome.status == "failed"}:
        raise typer.Exit(min(codes))
