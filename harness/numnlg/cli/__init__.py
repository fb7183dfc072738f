"""The `numnlg` command. Each module registers its commands and imports the library only when one runs."""

import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.errors import NumnlgError

_MODULES: tuple[str, ...] = (
    "data",
    "score",
    "run",
    "board",
    "system",
    "upkeep",
    "check",
    "checker_report",
    "errors",
    "accuracy_task",
    "study",
    "app",
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"numnlg {metadata.version('numnlg')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Score, check and rank descriptions of numeric tables, on the numericNLG benchmark."""


def _build() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    for module in _MODULES:
        import_module(f"numnlg.cli.{module}").register(app)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0 when done, 2 on bad input, 1 on anything else."""
    terminal.use_utf8()
    try:
        with terminal.reporting():
            _build()(arguments, prog_name="numnlg")
    except NumnlgError as error:
        terminal.say("Error: ", error)
        sys.exit(error.exit_code)
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        terminal.say(
            f"Error: {error.strerror or error}{place}. Check the path, its permissions and the free space. "
            "NUMNLG_HOME chooses where numnlg keeps its own files."
        )
        sys.exit(1)
