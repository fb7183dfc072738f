"""`numnlg show` and `remove`: the commands about one stored system."""

import json
from pathlib import Path
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, SplitOption, SystemArgument
from numnlg.cli.results import print_system
from numnlg.errors import InputError, option
from numnlg.runtime.settings import DEFAULT_DATASET


def show(
    name: SystemArgument,
    version: Annotated[int | None, typer.Option(help="An earlier version.")] = None,
    run: Annotated[int | None, typer.Option(metavar="N", help="One of its several runs, from 1.")] = None,
    out: Annotated[Path | None, typer.Option(help="Also write its outputs here, as JSON Lines.")] = None,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Show a system's description and scores, even after its removal."""
    from numnlg.board.exports import system_json
    from numnlg.datasets import identify_split
    from numnlg.files.atomic import write_text
    from numnlg.outputs import to_jsonl
    from numnlg.systems import find_system, open_run, outputs_of

    system = find_system(name, identify_split(dataset, split), version, or_removed=True)
    if run is not None:
        system = open_run(system, run)
    elif out and system.runs > 1:
        raise InputError(f"{system.label} has {system.runs} runs. Choose the one to write with ", option("run", 1), ".")
    if out:
        outputs = outputs_of(system)
        write_text(out, to_jsonl(list(outputs), list(outputs.values())))
        terminal.say(f"Wrote {len(outputs)} outputs to {out}.")
    if as_json:
        terminal.print_json({**system_json(system), "run_number": system.run, "removed": system.removed})
        return
    runs = f"run {system.run} of {system.runs}, " if system.run else f"{system.runs} runs, " * (system.runs > 1)
    where = f"{'removed from' if system.removed else 'on'} {system.split}"
    print(terminal.printable(f"{system.label}, version {system.version}, {runs}{where}"))
    for field, value in system.info.model_dump(mode="json", exclude_defaults=True, exclude={"name", "recipe"}).items():
        print(terminal.printable(f"{field}: {value if isinstance(value, str) else json.dumps(value)}"))
    print()
    print_system(system, unasked=True)


def remove(
    name: SystemArgument,
    force: Annotated[bool, typer.Option("--force", help="Even if people have rated it. Ratings are kept.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Put a removed system back.")] = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
) -> None:
    """Take a system off the board."""
    from numnlg import systems
    from numnlg.datasets import identify_split

    if undo:
        system = systems.undo_removal(name, identify_split(dataset, split))
        terminal.say(f"{system.label} is back on {system.split}, as version {system.version}.")
        return
    system = systems.find_system(name, identify_split(dataset, split))
    systems.remove(system, force=force)
    terminal.say(f"Removed {system.label} from {system.split}. The same command with --undo brings it back.")


def register(app: typer.Typer) -> None:
    for command in (show, remove):
        app.command()(command)
