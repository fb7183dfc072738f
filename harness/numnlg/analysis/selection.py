"""Picking systems out of a board."""

from collections.abc import Sequence

from numnlg.board import Board
from numnlg.metrics import metric_of
from numnlg.system import System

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
    eligible = [each.system for each in board.entries if board.split.split not in each.system.info.trained_on]
    best = {}
    for spec in board.columns:
        values = {each.id: value for each in eligible if (value := each.scores.get(spec.key)) is not None}
        if spec.higher_is_better is not None and len(values) > 1:
            top = (max if spec.higher_is_better else min)(values.values())
            tolerance = metric_of(spec.key).tolerance
            best[spec.key] = frozenset(id for id, value in values.items() if abs(value - top) <= tolerance)
    return best
