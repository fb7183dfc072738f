"""`numnlg baselines` and `numnlg run`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, MetricsOption, SplitOption, comma_list
from numnlg.cli.results import announce
from numnlg.errors import InputError, for_command

if TYPE_CHECKING:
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


def _overrides(assignments: Sequence[str], model: str | None) -> dict[str, str]:
    overrides = {} if model is None else {"model": model}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, such as epochs=3, and '{assignment}' has no '='.")
        overrides[name.strip()] = value.strip()
    return overrides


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
    return {"name": job.name, "recipe": job.shown_recipe, "seed": job.seed}


def _scores(outcome: "Outcome") -> dict[str, float | None]:
    return dict(outcome.submission.system.scores) if outcome.submission else {}


def _announce(outcome: "Outcome") -> None:
    label = outcome.job.label
    if outcome.submission:
        announce(outcome.submission)
        for metric, why in outcome.submission.system.missing.items():
            terminal.say(f"{metric}: {why.state}. {why.reason}")
        return
    terminal.say(
        {
            "generated": f"{label}: generated, not scored.",
            "skipped": f"{label}: already on the board. Name it, or add --new-version, to run it again.",
            "failed": for_command(f"Error: {label} failed. ", outcome.error),
        }[outcome.status]
    )


def _show_outcomes(outcomes: "Sequence[Outcome]", as_json: bool) -> None:
    if as_json:
        terminal.print_json(
            [
                _identity(each.job)
                | {"status": each.status, "scores": _scores(each), "error": for_command(each.error) or None}
                for each in outcomes
            ]
        )
        return
    from numnlg.metrics import score_specs

    computed = {key for outcome in outcomes for key in _scores(outcome)}
    shown = [spec for spec in score_specs().values() if spec.headline and spec.key in computed]
    keys = [spec.key for spec in shown]
    rows = []
    for outcome in outcomes:
        values = map(_scores(outcome).get, keys)
        rows.append([outcome.job.label, outcome.status, *("-" if each is None else f"{each:.2f}" for each in values)])
    terminal.print_table(["System", "Status", *(spec.label for spec in shown)], rows, right=range(2, 2 + len(keys)))


def _option(*flags: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, show_default=False)


def run(
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME...", help="See `numnlg baselines`.")] = None,
    everything: Annotated[bool, _option("--all", help="Every baseline that is not on the board yet.")] = False,
    recipe: Annotated[str | None, _option("--recipe", metavar="R", help="paper (default), few-shot or smoke.")] = None,
    dataset: DatasetOption = "numericnlg",
    split: SplitOption = "test",
    device: Annotated[str, typer.Option("--device", metavar="auto|cpu|cuda|mps", help="Where models run.")] = "auto",
    seeds: Annotated[list[str] | None, _option("--seed", "--seeds", metavar="N,M", help="Default: 0.")] = None,
    model: Annotated[str | None, _option("--model", metavar="NAME|DIR", help="Another checkpoint.")] = None,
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
    overrides = _overrides(assignments or (), model)
    if everything and "model" in overrides:
        raise InputError("One model cannot serve every family. Name the baselines instead of giving --all.")
    if no_score and (record or metrics):
        raise InputError("--record and --metrics need scores. Leave them out, or leave out --no-score.")
    jobs = runs.plan(names or None, recipe=recipe, seeds=_seeds(seeds or ["0"]), device=device, overrides=overrides)
    chosen = _executor(executor, address, gpus_per_task)
    if dry_run:
        _show_plan(jobs, as_json)
        return
    outcomes = []
    running = runs.run(
        jobs,
        load_split(dataset, split),
        executor=chosen,
        metrics=comma_list(metrics),
        score=not no_score,
        skip_finished=everything and not new_version,
        new_version=new_version,
        out=out,
        record=record,
    )
    # Ray, and other packages' baselines, print to stdout, which is for the results.
    with redirect_stdout(sys.stderr):
        for outcome in running:
            _announce(outcome)
            outcomes.append(outcome)
    _show_outcomes(outcomes, as_json)
    if codes := {outcome.exit_code for outcome in outcomes if outcome.status == "failed"}:
        raise typer.Exit(min(codes))
