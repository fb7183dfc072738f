"""`numnlg data`: fetch, info, export."""

from pathlib import Path
from typing import Annotated, Any

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, SplitOption
from numnlg.runtime.settings import DEFAULT_DATASET


def fetch(dataset: DatasetOption = DEFAULT_DATASET, split: SplitOption = "test") -> None:
    """Download a split and verify it. Other commands do so on first use."""
    from numnlg.datasets import get_dataset, load_split

    loaded, found = load_split(dataset, split), get_dataset(dataset)
    print(f"{loaded.id}: {len(loaded)} examples in {found.folder}")
    if found.credit or found.licence:
        terminal.say(f"This is {found.attribution}.")


def _described(name: str) -> dict[str, Any]:
    from numnlg.datasets import get_dataset
    from numnlg.datasets.own import OwnDataset

    found = get_dataset(name)
    return {
        "name": name,
        "title": found.title,
        "credit": found.credit,
        "licence": found.licence,
        "splits": list(found.splits),
        "present": [split for split in found.splits if found.is_present(split)],
        "file": found.origin if isinstance(found, OwnDataset) else None,
    }


def info(as_json: JsonOption = False) -> None:
    """Show the data sets, which of their files are present, and whether those are the published ones."""
    from numnlg.datasets import dataset_names
    from numnlg.datasets.sources import sources
    from numnlg.runtime import settings

    files = [
        {"source": source.name, "file": file, "state": source.state(file), "licence": source.licence}
        for source in sources().values()
        for file in source.files
    ]
    datasets = list(map(_described, dataset_names()))
    if as_json:
        folders = {"home": str(settings.home()), "folder": str(settings.data_dir())}
        terminal.print_json({**folders, "datasets": datasets, "files": files})
        return
    print(f"Home: {settings.home()}\nData: {settings.data_dir()}\n")
    rows = [
        [
            each["name"],
            ", ".join(each["present"]) or "-",
            each["file"] or each["credit"] or each["title"],
            each["licence"],
        ]
        for each in datasets
    ]
    terminal.print_table(["Data set", "Splits present", "From", "Licence"], rows)
    print()
    terminal.print_table(["Source", "File", "State", "Licence"], [list(file.values()) for file in files])


def export(
    out: Annotated[Path, typer.Option(help="The JSON Lines file to write.")],
    representation: Annotated[
        str, typer.Option(metavar="naive|data|ops|data-ops|markdown|prompt", help="The form of each table.")
    ] = "prompt",
    references: Annotated[bool, typer.Option("--references", help="Add each reference, for training.")] = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
) -> None:
    """Write the inputs that a model needs: one line a table, with its id."""
    from numnlg.datasets import load_split
    from numnlg.datasets.export import export_inputs
    from numnlg.files.atomic import write_text

    loaded = load_split(dataset, split)
    write_text(out, export_inputs(loaded, representation, references=references))
    terminal.say(f"Wrote {len(loaded)} inputs to {out}.")


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Download, inspect and export the data.")
    for command in (fetch, info, export):
        group.command()(command)
    app.add_typer(group, name="data")
