"""A section of the board as rows of text, which the terminal, Markdown and LaTeX each dress in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from numnlg.board.ranking import Board, Entry
from numnlg.board.reported import REPORTED_TITLE
from numnlg.board.summary import is_overlap, summary
from numnlg.errors import InputError
from numnlg.metrics import Estimate, ScoreSpec, metric_of
from numnlg.store.system import System

Section = Literal["systems", "controls", "reported"]
SECTIONS: tuple[Section, ...] = get_args(Section)
RANK_NOTE = (
    "Systems share a rank unless they are significantly worse than its leader "
    "(paired permutation test, 5% over all pairs)."
)
_CONTROLS_TITLE = "Controls, which show what a score can be gamed to, the references, and copies of them: never ranked"
_NONE = "–"


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[str]]
    numeric: range
    """The positions of the columns that hold scores."""
    notes: list[str]
    summary: str = ""
    """What the rows come to, to be shown above them."""


def format_estimate(estimate: Estimate, *, interval: bool = False) -> str:
    if estimate.value is None:
        return _NONE
    return f"{estimate.value:.2f}" + (f" [{estimate.low:.2f}, {estimate.high:.2f}]" if interval else "")


def format_score(system: System, key: str, *, interval: bool = False) -> str:
    """The score, or why there is none: `stale`, `pending`, `not computed`, or a dash where it is undefined."""
    if missing := system.missing.get(metric_of(key).name):
        return missing.state
    return format_estimate(system.estimates.get(key, Estimate(None)), interval=interval)


def entries_of(board: Board, section: str) -> tuple[Entry, ...]:
    if section not in SECTIONS:
        raise InputError(f"The board has no section '{section}'. Choose from: {', '.join(SECTIONS)}.")
    if section == "reported" and not board.reported:
        raise InputError(f"The paper reports figures for numericnlg/test only, not for {board.split}.")
    return {"systems": board.entries, "controls": board.controls, "reported": ()}[section]


def reported_columns(board: Board) -> list[ScoreSpec]:
    return [spec for spec in board.columns if any(spec.key in row.scores for row in board.reported)]


def board_title(board: Board) -> str:
    caveat = ", which measures overlap and not correctness" * is_overlap(board.sort)
    only = f" (only {board.among})" * bool(board.among)
    return f"{board.split}{only}, ordered by {board.sort.label}{caveat}"


def _training(system: System) -> str:
    return "+".join(system.info.trained_on) or system.info.training_data[:30]


def _missing_notes(entries: Sequence[Entry]) -> list[str]:
    reasons = ((name, why) for entry in entries for name, why in entry.system.missing.items())
    return list(dict.fromkeys(f"{name} {why.state}: {why.reason}" for name, why in reasons))


def _unranked_notes(board: Board) -> list[str]:
    """The cure for a missing score is in the note on why it is missing."""
    metric = metric_of(board.sort.key).name
    is_lacking = any(metric in entry.system.missing for entry in board.entries)
    is_copying = any(entry.system.info.kind not in ("control", "reference") for entry in board.controls)
    return [
        *["A system that copies the references is shown with the controls."] * is_copying,
        *[f"A system has no rank until it has a current {board.sort.label}, from the metric {metric}."] * is_lacking,
    ]


def _reported(board: Board) -> Sheet:
    columns = reported_columns(board)
    rows = [
        [row.name, *(f"{'*' * (each.key in row.differs_from_naive)}{row.scores[each.key]:.2f}" for each in columns)]
        for row in board.reported
    ]
    note = "* differs from the naive model of its family, by the paper's Wilcoxon test."
    return Sheet(
        REPORTED_TITLE, ["System", *(each.label for each in columns)], rows, range(1, len(columns) + 1), [note]
    )


def sheet(board: Board, section: str = "systems", *, intervals: bool = False) -> Sheet:
    entries = entries_of(board, section)
    if section == "reported":
        return _reported(board)
    before = {"System": [entry.system.label for entry in entries]}
    if section == "systems":
        before = {"Rank": [str(entry.rank or _NONE) for entry in entries], **before}
    after = {
        "Trained on": [_training(entry.system) for entry in entries],
        "Flags": [", ".join(entry.flags) for entry in entries],
    }
    columns = [
        *before.items(),
        *(
            (each.label, [format_score(entry.system, each.key, interval=intervals) for entry in entries])
            for each in board.columns
        ),
        *((title, cells) for title, cells in after.items() if any(cells)),
    ]
    return Sheet(
        title=board_title(board) if section == "systems" else _CONTROLS_TITLE,
        header=[title for title, _ in columns],
        rows=[list(row) for row in zip(*(cells for _, cells in columns), strict=True)],
        numeric=range(len(before), len(before) + len(board.columns)),
        notes=[
            *[RANK_NOTE] * any(entry.rank for entry in entries),
            *(_unranked_notes(board) if section == "systems" else ()),
            *_missing_notes(entries),
        ],
        summary=summary(board) if section == "systems" else "",
    )
