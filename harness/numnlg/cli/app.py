"""`numnlg app`."""

from collections.abc import Callable
from importlib.metadata import entry_points
from typing import Annotated, Any

import typer

from numnlg.cli.options import DATASET_HELP, SplitOption, named_dataset
from numnlg.errors import UnavailableError


def from_the_app(name: str) -> Callable[..., Any]:
    """A function of the app's package, which the library does not import."""
    installed = entry_points(group="numnlg.app")
    if name not in installed.names:
        raise UnavailableError("The leaderboard app is not installed. In a checkout of numnlg, run: pip install .")
    function: Callable[..., Any] = installed[name].load()
    return function


def app(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port. Default: the first free one from 8501.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Beyond loopback, submitting needs NUMNLG_SUBMIT_TOKEN.")
    ] = "127.0.0.1",
    public_name: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The host name that readers type, as behind a proxy. May be repeated."),
    ] = None,
    dataset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            callback=named_dataset,
            help=f"The first board: {DATASET_HELP} Default: numericnlg, or the sample if that cannot be had.",
        ),
    ] = None,
    split: SplitOption = "test",
    browser: Annotated[bool, typer.Option(help="Open the app in a browser, where there is one.")] = True,
    unblind: Annotated[
        bool, typer.Option("--unblind", help="Show the texts and results of open studies. Keep raters away from it.")
    ] = False,
) -> None:
    """Serve the leaderboard as a web app."""
    shown = {"dataset": dataset, "split": split, "unblind": unblind}
    from_the_app("leaderboard")(host=host, port=port, public_names=public_name or (), browser=browser, **shown)


def register(commands: typer.Typer) -> None:
    commands.command()(app)
