"""A section of the board as rows of text, which the terminal, Markdown and LaTeX each dress in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from numnlg.board.ranking import Board, Entry
from numnlg.board.summary import is_overlap, summary
from numnlg.datasets import caveats, get_dataset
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
PLUS_MINUS = " ± "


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

    @property
    def right(self) -> list[int]:
        """The columns to align right. One with spreads is not, or a single run's score would stand under them."""
        return [place for place in self.numeric if not any(PLUS_MINUS in row[place] for row in self.rows)]


def format_estimate(estimate: Estimate, *, interval: bool = False) -> str:
    if estimate.value is None:
        return _NONE
    spread = "" if estimate.spread is None else f"{PLUS_MINUS}{estimate.spread:.2f}"
    return f"{estimate.value:.2f}{spread}" + (f" [{estimate.low:.2f}, {estimate.high:.2f}]" if interval else "")


def format_score(system: System, key: str, *, interval: bool = False) -> str:
    """The score, or why there is none: `stale`, `pending`, `not computed`, or a dash where it is undefined."""
    if missing := system.missing.get(metric_of(key).name):
        return missing.state
    return format_estimate(system.estimates.get(key, Estimate(None)), interval=interval)


def entries_of(board: Board, section: str) -> tuple[Entry, ...]:
    if section not in SECTIONS:
        raise InputError(f"The board has no section '{section}'. Choose from: {', '.join(SECTIONS)}.")
    if section == "reported" and not board.reported:
        raise InputError(f"No paper's figures are listed for {board.split}.")
    return {"systems": board.entries, "controls": board.controls, "reported": ()}[section]


def reported_columns(board: Board) -> list[ScoreSpec]:
    return [spec for spec in board.columns if any(spec.key in row.scores for row in board.reported)]


def filled_columns(board: Board, section: str) -> list[ScoreSpec]:
    """Those in which some row has a score."""
    if section == "reported":
        return reported_columns(board)
    scores = [entry.system.scores for entry in entries_of(board, section)]
    return [spec for spec in board.columns if any(each.get(spec.key) is not None for each in scores)]


def runs_note(entries: Sequence[Entry]) -> str:
    """What `±` means; empty where no row has it."""
    counts = sorted({entry.system.runs for entry in entries} - {1})
    if not counts:
        return ""
    runs = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
    return f"Scores with ± are the mean and standard deviation over {runs} runs."


def board_title(board: Board) -> str:
    caveat = ", which measures overlap and not correctness" * is_overlap(board.sort)
    only = f" (only {board.among})" * bool(board.among)
    return f"{board.split}{only}, ordered by {board.sort.label}{caveat}"


def _training(system: System) -> str:
    return "+".join(system.info.trained_on) or system.info.training_data[:30]


def _missing_notes(board: Board, entries: Sequence[Entry]) -> list[str]:
    shown = {metric_of(spec.key).name for spec in (*board.columns, board.sort)}
    reasons = ((name, why) for entry in entries for name, why in entry.system.missing.items() if name in shown)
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
        if columns
    ]
    figures = get_dataset(board.split.dataset).reported(board.split.split)
    title, note = (figures.title, figures.note) if figures else ("", "")
    header = ["System", *(each.label for each in columns)]
    return Sheet(title, header, rows, range(1, len(header)), [note] * bool(note))


def sheet(board: Board, section: str = "systems", *, intervals: bool = False) -> Sheet:
    entries = entries_of(board, section)
    if section == "reported":
        return _reported(board)
    before = {"System": [entry.system.label for entry in entries]}
    if any(entry.rank for entry in entries):
        before = {"Rank": [str(entry.rank or _NONE) for entry in entries], **before}
    details = {
        "runs": ("Runs", [str(entry.system.runs) for entry in entries]),
        "trained-on": ("Trained on", [_training(entry.system) for entry in entries]),
        "flags": ("Flags", [", ".join(entry.flags) for entry in entries]),
    }
    wanted = board.chosen or [name for name in details if name != "runs" or runs_note(entries)]
    scores = filled_columns(board, section)
    columns = [
        *before.items(),
        *(
            (each.label, [format_score(entry.system, each.key, interval=intervals) for entry in entries])
            for each in scores
        ),
        *(details[name] for name in wanted if name in details and any(details[name][1])),
    ]
    return Sheet(
        title=board_title(board) if section == "systems" else _CONTROLS_TITLE,
        header=[title for title, _ in columns],
        rows=[list(row) for row in zip(*(cells for _, cells in columns), strict=True)],
        numeric=range(len(before), len(before) + len(scores)),
        notes=[
            *[RANK_NOTE] * any(entry.rank for entry in entries),
            *filter(None, [runs_note(entries)]),
            *(_unranked_notes(board) if section == "systems" else ()),
            *caveats(board.split),
            *_missing_notes(board, entries),
        ],
        summary=summary(board) if section == "systems" else "",
    )
