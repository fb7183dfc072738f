"""A board for those who only read it: why a score is missing is said without the maintainer's commands and files."""

from dataclasses import replace

from numnlg.board import Board, Entry
from numnlg.store.system import Missing, System

_REASONS = {
    "stale": "The metric has changed since, and the board's maintainer has yet to compute it again.",
    "not computed": "The board's maintainer has not computed it.",
    "pending": "It is waiting to be computed.",
}


def system_for_readers(system: System) -> System:
    return replace(
        system, missing={name: Missing(why.state, _REASONS[why.state]) for name, why in system.missing.items()}
    )


def board_for_readers(board: Board) -> Board:
    def worded(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple(replace(each, system=system_for_readers(each.system)) for each in entries)

    return replace(board, entries=worded(board.entries), controls=worded(board.controls))
