"""`numnlg validate`, `score` and `submit`: the commands that take a file of outputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, MetricsOption, RecordOption, SplitOption, comma_list
from numnlg.cli.results import announce, print_scores, print_system
from numnlg.cli.sources import CleanOption, ColumnOption, PartialOption, RawOption
from numnlg.errors import for_command
from numnlg.runtime.settings import DEFAULT_DATASET

_File = Annotated[
    Path, typer.Argument(help="The outputs: JSON Lines, JSON, CSV, TSV, xlsx, Parquet, or one output a line.")
]
_Files = Annotated[
    list[Path], typer.Argument(help="The outputs, as for validate. Several files are runs of one system.")
]


def _worded(messages: Sequence[str]) -> list[str]:
    return [for_command(message) for message in messages]


def validate(
    file: _File,
    column: ColumnOption = None,
    clean: CleanOption = False,
    raw: RawOption = False,
    partial: PartialOption = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Check a file of outputs, and report every problem at once."""
    from numnlg.datasets import load_split
    from numnlg.outputs import OutputsError, read_outputs

    loaded = load_split(dataset, split)
    try:
        outputs = read_outputs(file, loaded, column=column, partial=partial, clean=clean, raw=raw)
    except OutputsError as error:
        if as_json:
            problems = _worded(error.problems)
            terminal.print_json({"valid": False, "problems": problems, "missing": error.missing, "warnings": []})
        elif error.missing:
            print("Missing ids:", *error.missing, sep="\n")
        raise
    if as_json:
        terminal.print_json(
            {
                "valid": True,
                "outputs": len(outputs.ids),
                "problems": [],
                "missing": [],
                "warnings": _worded(outputs.warnings),
            }
        )
        return
    for warning in outputs.warnings:
        terminal.say("Warning: ", warning)
    print(f"{file} is valid: {len(outputs.ids)} outputs for {loaded.id}.")


def score(
    files: _Files,
    metrics: MetricsOption = None,
    reference: Annotated[
        str, typer.Option(metavar="data-sentences|description", help="What to score against.")
    ] = "data-sentences",
    per_example: Annotated[bool, typer.Option("--per-example", help="Also give each example's scores.")] = False,
    column: ColumnOption = None,
    clean: CleanOption = False,
    raw: RawOption = False,
    partial: PartialOption = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Score a file of outputs, or several runs, without storing it."""
    from numnlg.board.exports import runs_json
    from numnlg.board.sheet import format_estimate
    from numnlg.datasets import load_split
    from numnlg.metrics import Estimate, score_specs
    from numnlg.metrics.runs import score_runs, warnings_of
    from numnlg.systems.sources import read_runs

    loaded = load_split(dataset, split, reference)
    runs = read_runs(files, loaded, column=column, partial=partial, clean=clean, raw=raw)
    result = score_runs(runs, loaded, comma_list(metrics), partial=partial)
    if as_json:
        details = {"per_example": result.per_example()} if per_example else {}
        about = {"cleaned": any(run.cleaned for run in runs), "warnings": _worded(warnings_of(runs))}
        terminal.print_json({**result.to_json(), **runs_json(result.estimates, len(runs)), **about, **details})
        return
    if per_example:
        specs = [spec for key, spec in score_specs().items() if spec.headline and key in result.estimates]
        rows = [
            [id, *(format_estimate(Estimate(scores[spec.key])) for spec in specs)]
            for id, scores in result.per_example().items()
        ]
        terminal.print_table(["Example", *(spec.label for spec in specs)], rows, right=range(1, len(specs) + 1))
        print()
    print(f"{len(result.ids)} of {len(loaded)} examples of {loaded.id}\n")
    missing = {name: for_command("not computed. ", reason) for name, reason in result.not_computed.items()}
    print_scores(result.estimates, result.signatures, missing)


def submit(
    files: _Files,
    name: Annotated[str, typer.Option(help="The system's name on the board.")],
    authors: Annotated[str | None, typer.Option(help="Who made it.")] = None,
    link: Annotated[str | None, typer.Option(help="The address of its paper or code.")] = None,
    description: Annotated[str | None, typer.Option(help="What it is.")] = None,
    training_data: Annotated[str | None, typer.Option(help="What it was trained on, in words.")] = None,
    trained_on: Annotated[
        str | None, typer.Option(metavar="train,val", help="Splits used to train or choose it. It is not ranked there.")
    ] = None,
    model: Annotated[str | None, typer.Option(help="The model and its revision.")] = None,
    prompt: Annotated[str | None, typer.Option(help="The prompt.")] = None,
    decoding: Annotated[str | None, typer.Option(help="The decoding settings.")] = None,
    new_version: Annotated[
        bool, typer.Option("--new-version", help="Add a version of a system. It keeps the fields that you leave out.")
    ] = False,
    record: RecordOption = None,
    metrics: MetricsOption = None,
    column: ColumnOption = None,
    clean: CleanOption = False,
    raw: RawOption = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Score a file of outputs, or several runs, check the facts, and put them on the board as one system."""
    from numnlg import systems
    from numnlg.board.exports import system_json
    from numnlg.datasets import load_split
    from numnlg.metrics.runs import warnings_of
    from numnlg.systems.sources import read_runs

    fields = {
        "authors": authors,
        "link": link,
        "description": description,
        "training_data": training_data,
        "trained_on": comma_list(trained_on),
        "model": model,
        "prompt": prompt,
        "decoding": decoding,
    }
    info = systems.SystemInfo.checked(name=name, **{key: value for key, value in fields.items() if value is not None})
    loaded = load_split(dataset, split)
    runs = read_runs(files, loaded, column=column, clean=clean, raw=raw)
    done = systems.submit_runs(runs, loaded, info, metrics=comma_list(metrics), new_version=new_version, record=record)
    announce(done)
    if as_json:
        terminal.print_json({**system_json(done.system), "status": done.status, "warnings": _worded(warnings_of(runs))})
    else:
        print_system(done.system)


def register(app: typer.Typer) -> None:
    for command in (validate, score, submit):
        app.command()(command)
