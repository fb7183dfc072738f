"""The options that choose the checker's reader."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numnlg.cli.options import assigned
from numnlg.errors import InputError

if TYPE_CHECKING:
    from numnlg.accuracy.result_tables.model_reader import ModelReader

ReaderOption = Annotated[
    str, typer.Option("--reader", metavar="learned|model", help="Who reads the claims: numnlg, or a language model.")
]
ModelOption = Annotated[str | None, typer.Option("--model", metavar="NAME", help="The server's model.")]
ReaderSettingsOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="concurrency, retries, timeout, or a field of the requests."),
]

_OF_SERVER: dict[str, Any] = {"concurrency": int, "retries": int, "timeout": int | float}


def _settings(assignments: list[str]) -> dict[str, Any]:
    settings = {}
    for name, value in assigned(assignments, "concurrency=16"):
        try:
            settings[name] = json.loads(value)
        except ValueError:
            settings[name] = value
        if not isinstance(settings[name], _OF_SERVER.get(name, object)):
            raise InputError(f"{name} takes a {'whole ' * (name != 'timeout')}number, and not '{value}'.")
    return settings


def chosen_reader(
    reader: str, endpoint: str | None, model: str | None, assignments: list[str] | None, *others: str
) -> "ModelReader | None":
    """None unless it is a model. `others` are further readers that the command has."""
    if reader not in (known := ("learned", "model", *others)):
        raise InputError(f"There is no reader '{reader}'. Choose from: {', '.join(known)}.")
    if reader != "model":
        if endpoint is not None or model is not None or assignments:
            raise InputError("--endpoint, --model and --set are for --reader model. Add that, or leave them out.")
        return None
    from numnlg.accuracy.result_tables.model_reader import ModelReader
    from numnlg.client import Server

    settings = _settings(assignments or [])
    own = {name: settings.pop(name) for name in _OF_SERVER if name in settings}
    return ModelReader(Server(endpoint or "", model or "", **own), settings)


def signature_of(reader: str) -> str:
    """Of findings that do not come from the default reader."""
    from numnlg.accuracy import VERSION

    return f"checker|reader:{reader}|v:{VERSION}"
