"""Options that several commands share."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from numnlg.errors import InputError


def named_dataset(given: str | None) -> str | None:
    """The callback of `--dataset`: a file becomes the name of its data set, so a command sees only names."""
    from numnlg.datasets import dataset_name

    return None if given is None else dataset_name(given)


DATASET_HELP = "numericnlg, scigen, sample, another that `numnlg data info` lists, or your own JSON Lines file."
DatasetOption = Annotated[
    str, typer.Option("--dataset", metavar="NAME|FILE", callback=named_dataset, help=DATASET_HELP)
]
SplitOption = Annotated[str, typer.Option("--split", metavar="train|val|test", help="The split.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON on stdout.")]
MetricsOption = Annotated[
    str | None,
    typer.Option("--metrics", metavar="A,B", help="Only these metrics, such as bleu,rouge-l. Default: all."),
]
RecordOption = Annotated[
    Path | None, typer.Option("--record", metavar="DIR", help="Also write the system's record, as a folder in DIR.")
]
EndpointOption = Annotated[
    str | None,
    typer.Option("--endpoint", metavar="URL", help="An OpenAI-compatible server. Its key is read from OPENAI_API_KEY."),
]
SystemArgument = Annotated[str, typer.Argument(help="NAME@RECIPE, or the name alone where it is unambiguous.")]


def assigned(assignments: Iterable[str], example: str) -> Iterator[tuple[str, str]]:
    """The name and the value of each `--set`."""
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, such as {example}, and '{assignment}' has no '='.")
        yield name.strip(), value.strip()


def comma_list(text: str | None) -> list[str] | None:
    """The items of `a,b`. One that holds a comma goes in double quotes."""
    if text is None:
        return None
    [items] = csv.reader([" ".join(text.splitlines())], skipinitialspace=True)
    return [item.strip() for item in items if item.strip()]
