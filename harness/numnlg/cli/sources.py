"""The arguments and options of commands that read outputs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numnlg.cli.results import mention_caveats

if TYPE_CHECKING:
    from numnlg.systems.sources import Source

SourceArgument = Annotated[
    str,
    typer.Argument(help="A system's name, a record's folder, a file of outputs, or the files of several runs as A,B."),
]
ColumnOption = Annotated[
    str | None, typer.Option(help="The column that holds the outputs, or a path such as result.text.")
]
CleanOption = Annotated[bool, typer.Option("--clean", help="Also remove a chat model's preamble and markup.")]
RawOption = Annotated[bool, typer.Option("--raw", help="Take the text untouched, with any reasoning or echoed prompt.")]
PartialOption = Annotated[bool, typer.Option("--partial", help="Accept a subset of the ids.")]


def find_sources(
    context: typer.Context, texts: Sequence[str], dataset: str, split: str, **reading: Any
) -> list["Source"]:
    """All on one split: the one that was asked for, or else that of a record among them."""
    from numnlg.datasets import identify_split
    from numnlg.systems.sources import find_source, recorded_split

    def chosen(option: str, given: str, recorded: str) -> str:
        origin = context.get_parameter_source(option)
        return recorded if origin and origin.name == "DEFAULT" else given

    identity = identify_split(
        *map(chosen, ("dataset", "split"), (dataset, split), recorded_split(texts) or (dataset, split))
    )
    sources = [find_source(text, identity, **reading) for text in texts]
    mention_caveats(identity)
    return sources
