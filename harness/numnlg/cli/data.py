"""`numnlg data`: fetch, info, export."""

from pathlib import Path
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, SplitOption


def fetch(dataset: DatasetOption = "numericnlg", split: SplitOption = "test") -> None:
    """Download a split and verify it. Other commands do so on first use."""
    from numnlg.datasets import load_split
    from numnlg.datasets.loading import split_paths

    loaded = load_split(dataset, split)
    print(f"{loaded.id}: {len(loaded)} examples in {split_paths(dataset, split)[0].parent}")


def info(as_json: JsonOption = False) -> None:
    """Show which data files are present, and whether they are the published ones."""
    from numnlg.datasets.sources import sources
    from numnlg.runtime import settings

    files = [
        {"source": source.name, "file": file, "state": source.state(file), "licence": source.licence}
        for source in sources().values()
        for file in source.files
    ]
    if as_json:
        terminal.print_json({"home": str(settings.home()), "folder": str(settings.data_dir()), "files": files})
        return
    print(f"Home: {settings.home()}\nData: {settings.data_dir()}\n")
    terminal.print_table(["Source", "File", "State", "Licence"], [list(file.values()) for file in files])
    print("\nThe invented data set 'sample' ships with numnlg.")


def export(
    out: Annotated[Path, typer.Option(help="The JSON Lines file to write.")],
    representation: Annotated[
        str, typer.Option(metavar="naive|data|ops|data-ops|markdown|prompt", help="The form of each table.")
    ] = "prompt",
    references: Annotated[bool, typer.Option("--references", help="Add each reference, for training.")] = False,
    dataset: DatasetOption = "numericnlg",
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
