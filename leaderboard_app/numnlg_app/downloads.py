"""Files to download. Each has an address that says all about it, so its link outlasts a session and a restart."""

import logging
import re
from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from numnlg.board import export, leaderboard
from numnlg.board.ranking import DEFAULT_SORT
from numnlg.board.selection import select
from numnlg.datasets import SplitId, identify_split, load_split
from numnlg.datasets.export import export_inputs
from numnlg.errors import InputError, NumnlgError
from numnlg.outputs import to_jsonl
from numnlg.studies import list_studies, study_report
from numnlg.studies.reports.markup import MARKUPS, mark_up
from numnlg_app.address import board_name
from numnlg_app.boards import boards
from numnlg_app.components.markup import Node, element
from numnlg_app.readers import board_for_readers
from numnlg_app.site import Site

_ADDRESS = "_download"
_SUFFIXES = {"csv": "csv", "markdown": "md", "latex": "tex", "json": "json"}

Asked = Mapping[str, str]
File = tuple[str, str, str]
"""The stem of its name, its suffix, and its content."""

log = logging.getLogger("numnlg.app")


def download_link(label: str, what: str, split: SplitId, **asked: str) -> Node:
    query = urlencode({"board": board_name(split), **asked})
    return element("a.download", label, href=f"./{_ADDRESS}/{what}?{query}", download="")


def _board(site: Site, split: SplitId, asked: Asked) -> File:
    section, format = asked.get("section", "systems"), asked.get("format", "csv")
    filters = {name: asked[name] for name in ("kind", "training") if name in asked and section == "systems"}
    board = leaderboard(
        split.dataset,
        split.split,
        sort=asked.get("sort", DEFAULT_SORT),
        keep=lambda system: bool(select([system], **filters)),
        among="; ".join(f"{name}: {value}" for name, value in filters.items()),
        complete=False,
    )
    content = export(board_for_readers(board) if site.hosting.is_public else board, format, section)
    return "-".join([section, *(f"{name}-{value}" for name, value in filters.items())]), _SUFFIXES[format], content


def _inputs(site: Site, split: SplitId, asked: Asked) -> File:
    form = asked.get("form", "prompt")
    return f"inputs-{form}", "jsonl", export_inputs(load_split(split.dataset, split.split), form)


def _starter(site: Site, split: SplitId, asked: Asked) -> File:
    ids = load_split(split.dataset, split.split).ids
    return "outputs", "jsonl", to_jsonl(ids, [""] * len(ids))


def _study(site: Site, split: SplitId, asked: Asked) -> File:
    name, format = asked.get("study"), asked.get("format", "markdown")
    shown = [each.name for each in list_studies() if not each.pilot and not site.keeps_back(each)]
    if name is None or name not in shown or format not in MARKUPS:
        raise InputError("This board shows no such report.")
    return "study", _SUFFIXES[format], mark_up(study_report(name, intervals="intervals" in asked), format)


_FILES: dict[str, Callable[[Site, SplitId, Asked], File]] = {
    "board": _board,
    "inputs": _inputs,
    "starter": _starter,
    "study": _study,
}


def _respond(site: Site, request: Request) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    try:
        if (make := _FILES.get(request.path_params["what"])) is None:
            raise InputError("There is no such download.")
        if (board := boards(site).get(request.query_params.get("board", ""))) is None:
            raise InputError("There is no such board.")
        split = identify_split(*board)
        stem, suffix, content = make(site, split, request.query_params)
    except InputError as error:
        return PlainTextResponse(str(error), 404, headers)
    except NumnlgError as error:  # It may name the server's files.
        log.warning("A download could not be made. %s", error)
        return PlainTextResponse("This cannot be made now. The server's log tells why.", 503, headers)
    stem = re.sub(r"[^A-Za-z0-9+]+", "-", f"{board_name(split)}-{stem}")
    disposition = {"Content-Disposition": f'attachment; filename="{stem}.{suffix}"'}
    return Response(content, headers=headers | disposition, media_type="application/octet-stream")


def route(site: Site) -> Route:
    return Route(f"/{{base:path}}{_ADDRESS}/{{what}}", partial(_respond, site))
