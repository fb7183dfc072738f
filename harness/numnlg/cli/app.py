"""`numnlg app`."""

from importlib.metadata import entry_points
from typing import Annotated

import typer

from numnlg.cli.options import SplitOption
from numnlg.errors import UnavailableError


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
        typer.Option(metavar="numericnlg|sample", help="Default: numericnlg, or the sample if that cannot be had."),
    ] = None,
    split: SplitOption = "test",
    browser: Annotated[bool, typer.Option(help="Open the app in a browser, where there is one.")] = True,
) -> None:
    """Serve the leaderboard as a web app."""
    installed = entry_points(group="numnlg.app")
    if "leaderboard" not in installed.names:
        raise UnavailableError("The leaderboard app is not installed. In a checkout of numnlg, run: pip install .")
    serve = installed["leaderboard"].load()
    serve(host=host, port=port, public_names=public_name or (), dataset=dataset, split=split, browser=browser)


def register(commands: typer.Typer) -> None:
    commands.command()(app)
