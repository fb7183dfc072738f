"""Picking systems out of a board."""

from collections.abc import Sequence

from numnlg.board import Board
from numnlg.board.ranking import leading, rankable
from numnlg.store.system import System

NO_TRAINING = "none stated"


def training_of(system: System) -> str:
    """What a system was trained on, in a few words: the splits, or else its own account."""
    info = system.info
    return "+".join(info.trained_on) or " ".join(info.training_data.split())[:60] or NO_TRAINING


def competitors(systems: Sequence[System]) -> list[System]:
    """The baselines and the submitted systems."""
    return [each for each in systems if each.info.kind in ("baseline", "submitted")]


def select(systems: Sequence[System], *, kind: str | None = None, training: str | None = None) -> list[System]:
    """The competitors of this kind and with this training, and the controls and references, which always stay."""
    dropped = {
        each.id
        for each in competitors(systems)
        if kind not in (None, each.info.kind) or training not in (None, training_of(each))
    }
    return [each for each in systems if each.id not in dropped]


def best_in_columns(board: Board) -> dict[str, frozenset[int]]:
    """For each column with a better direction, the ids of the systems that lead it, where several could."""
    systems = [each.system for each in board.entries]
    return {spec.key: leading(ranked, spec) for spec in board.columns if len(ranked := rankable(systems, spec)) > 1}
