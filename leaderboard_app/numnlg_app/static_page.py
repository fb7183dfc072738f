"""The board as one HTML file, for readers without a server. It has no script, and none of the data set's text."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from numnlg.board import Board
from numnlg.board.breakdown import errors_per_text
from numnlg.board.sheet import board_title, sheet
from numnlg.datasets import caveats, get_dataset
from numnlg.store.system import System
from numnlg_app.browser_code import shared_styles
from numnlg_app.components.board_table import board_table
from numnlg_app.components.error_tables import errors_by_category, errors_of_all, facts_by_kind
from numnlg_app.components.glossary import glossary
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, element, to_html
from numnlg_app.components.runs_table import runs_table
from numnlg_app.components.system_card import system_facts
from numnlg_app.components.trust import checker_trust
from numnlg_app.readers import board_for_readers

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def _systems(board: Board) -> list[System]:
    return [entry.system for entry in (*board.entries, *board.controls)]


def _orders(boards: Sequence[Board], system_url: Callable[[System], str]) -> list[Node]:
    """A table for each order, since the ranks differ too. The style sheet shows the one that the address names."""
    return [
        part
        for place, board in enumerate(boards)
        for part in (
            element("span.order-mark", id=f"by-{board.sort.key}"),
            element(
                "section.order" + ".usual" * (place == 0),
                element("p.muted", f"{board_title(board)}. A score's title orders the board by it."),
                board_table(board, lambda key: f"#by-{key}", system_url),
            ),
        )
    ]


def _system(system: System, id: str) -> Node:
    tables = [errors_by_category(system, lambda *_: None), facts_by_kind(system)] if errors_per_text(system) else []
    runs = runs_table(system, lambda _: None)
    # Without the prompt, whose examples may quote the data set.
    body = element("div.system", system_facts(system, prompt=False), runs, element("div.halves", *tables), id=id)
    return element("details.entry", element("summary", system.label), body)


def _reported(board: Board) -> list[Node]:
    if not board.reported:
        return []
    reported = sheet(board, "reported")
    return [
        element("h2", "Reported in the paper"),
        element("p.notice.info", f"{reported.title}."),
        grid(reported.header, reported.rows, numeric=reported.numeric),
        element("p.note", *reported.notes),
    ]


def render(board: Board, ordered_by: Callable[[str], Board]) -> str:
    """`ordered_by` gives the same board in the order of another score."""
    others = (ordered_by(spec.key) for spec in board.columns if spec != board.sort)
    boards = [board_for_readers(each) for each in (board, *others)]
    systems = _systems(boards[0])
    ids = {system.id: f"system-{place}" for place, system in enumerate(systems, 1)}

    def system_url(system: System) -> str:
        return f"#{ids[system.id]}"

    checked = [each for each in systems if errors_per_text(each)]
    title = f"numnlg leaderboard: {board.split}"
    body = element(
        "main.root",
        element("h1", title),
        element("p", "Systems describe tables from scientific papers. How often are they right?"),
        *(element("p.notice.info", caveat) for caveat in caveats(board.split)),
        *_orders(boards, system_url),
        element("h2", "Errors per text"),
        checker_trust(),
        errors_of_all(checked, system_url, lambda *_: None) if checked else None,
        element("h2", "The systems"),
        *(_system(each, ids[each.id]) for each in systems),
        *_reported(board),
        element("h2", "What the scores mean"),
        glossary(board.split),
        element("p.note", f"The tables are those of {get_dataset(board.split.dataset).attribution}."),
    )
    styles = shared_styles() + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    page = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n<style>\n{styles}</style>\n</head>\n<body>\n{to_html(body)}\n</body>\n</html>\n"
    )
    # As ASCII, which no shell's redirection can garble.
    return page.encode("ascii", "xmlcharrefreplace").decode()
