"""The board as JSON, CSV, Markdown and LaTeX."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from numnlg.board.markup import LATEX_PACKAGES, latex_cells, latex_table, markdown_table
from numnlg.board.ranking import Board, Entry, standings
from numnlg.board.sheet import RANK_NOTE, entries_of, filled_columns, reported_columns, runs_note, sheet
from numnlg.datasets import caveats
from numnlg.errors import InputError, option, require_type
from numnlg.files.escaping import escape_markdown, to_csv
from numnlg.metrics import Estimate, installed_metrics, metric_of, score_specs
from numnlg.store.system import System

FORMATS = ("json", "csv", "markdown", "latex")
_LATEX_MARKS = (
    r"Bold: best in its column. $^\dagger$: significantly worse than the best "
    r"(paired permutation test, corrected for all pairs, $p<0.05$)."
)


def runs_json(estimates: Mapping[str, Estimate], runs: int) -> dict[str, Any]:
    return {
        "runs": runs,
        "spread": {key: each.spread for key, each in estimates.items()},
        "per_run": {key: list(each.runs or [each.value]) for key, each in estimates.items()},
    }


def system_json(system: System) -> dict[str, Any]:
    """Everything known about a system. A stale or missing score is null, with its reason under `not_computed`."""
    missing = {spec.key: None for name in system.missing for spec in installed_metrics()[name].scores}
    return {
        **system.info.model_dump(mode="json"),
        "dataset": system.split.dataset,
        "split": system.split.split,
        "version": system.version,
        "scores": system.scores | missing,
        "intervals": {key: [each.low, each.high] for key, each in system.estimates.items()},
        **runs_json(system.estimates, system.runs),
        "signatures": dict(system.signatures),
        "not_computed": {name: why.reason for name, why in system.missing.items()},
        "stale": [name for name, why in system.missing.items() if why.state == "stale"],
        "flags": list(Entry(system).flags),
        "caveats": caveats(system.split),
    }


def _json(board: Board, section: str) -> str:
    rows = [{"rank": entry.rank, **system_json(entry.system)} for entry in entries_of(board, section)]
    if section == "reported":
        rows = [{"name": row.name, "recipe": None, "kind": "reported", "scores": row.scores} for row in board.reported]
    for row in rows if board.chosen else ():
        for part in row.keys() & {"scores", "intervals", "spread", "per_run"}:
            row[part] = {spec.key: row[part][spec.key] for spec in board.columns if spec.key in row[part]}
    return json.dumps(rows, indent=2) + "\n"


def _csv(board: Board, section: str) -> str:
    entries = entries_of(board, section)
    if section == "reported":
        keys = [spec.key for spec in reported_columns(board)]
        rows = [[row.name, "reported", *(row.scores[key] for key in keys)] for row in board.reported]
        return to_csv([["name", "kind", *keys], *rows])
    keys = [spec.key for spec in board.columns] if board.chosen else list(score_specs())
    with_spread = keys if runs_note(entries) else []
    table: list[list[Any]] = [
        [
            *("rank", "name", "recipe", "version", "kind", "trained_on", "flags"),
            *(f"{key}{part}" for key in keys for part in ("", "_low", "_high")),
            *("signatures", "runs"),
            *(f"{key}_spread" for key in with_spread),
        ]
    ]
    for entry in entries:
        system, info = entry.system, entry.system.info
        estimates = [system.estimates.get(key, Estimate(None)) for key in keys]
        row = [
            *(entry.rank, info.name, info.recipe, system.version, info.kind),
            *("+".join(info.trained_on), ", ".join(entry.flags)),
            *(number for each in estimates for number in (each.value, each.low, each.high)),
            *(" ".join(system.signatures.values()), system.runs),
            *(each.spread for each in estimates if with_spread),
        ]
        table.append([round(cell, 4) if isinstance(cell, float) else cell for cell in row])
    return to_csv(table)


def _signatures(board: Board, section: str) -> list[str]:
    shown = {metric_of(spec.key).name for spec in filled_columns(board, section)}
    return [] if section == "reported" else [each for name, each in board.signatures.items() if name in shown]


def _markdown(board: Board, section: str, intervals: bool) -> str:
    text = sheet(board, section, intervals=intervals)
    lines = [
        *([escape_markdown(text.summary), ""] if text.summary else []),
        markdown_table(text),
        "",
        " ".join([f"{escape_markdown(text.title)}.", *text.notes]),
        "",
        *(f"- `{signature}`" for signature in _signatures(board, section)),
    ]
    return "\n".join(lines).rstrip() + "\n"


def _latex(board: Board, section: str, intervals: bool, label: str | None) -> str:
    text = sheet(board, section, intervals=intervals)
    rows = [latex_cells(row) for row in text.rows]
    for_readers = (RANK_NOTE, runs_note(entries_of(board, section)), *caveats(board.split))
    notes = latex_cells([note for note in text.notes if section == "reported" or note in for_readers])
    if section == "systems":
        notes.append(_LATEX_MARKS)
        places = dict(zip((spec.key for spec in filled_columns(board, section)), text.numeric, strict=True))
        for key, standing in standings(board).items():
            for entry, row in zip(board.entries, rows, strict=True):
                if entry.system.id in standing.best:
                    mean, space, rest = row[places[key]].partition(" ")
                    row[places[key]] = rf"\textbf{{{mean}}}{space}{rest}"
                elif entry.system.id in standing.worse:
                    row[places[key]] += r"$^\dagger$"
    signatures = [f"% {signature}" for signature in _signatures(board, section)]
    return "\n".join([LATEX_PACKAGES, *signatures, latex_table(text, rows, notes, label), ""])


def check_label(format: str, label: str | None) -> None:
    if label is not None and format != "latex":
        raise InputError(option("label"), " names a LaTeX table. Add ", option("format", "latex"), ", or leave it out.")


def export(
    board: Board, format: str, section: str = "systems", *, intervals: bool = False, label: str | None = None
) -> str:
    """One section of the board in one of `FORMATS`. JSON and CSV always have the intervals; `label` is for LaTeX."""
    require_type(board, Board, "The board", "Give what `numnlg.leaderboard` returns.")
    exporters: dict[str, Callable[[], str]] = {
        "json": lambda: _json(board, section),
        "csv": lambda: _csv(board, section),
        "markdown": lambda: _markdown(board, section, intervals),
        "latex": lambda: _latex(board, section, intervals, label),
    }
    if format not in exporters:
        raise InputError(f"There is no format '{format}'. Choose from: {', '.join(FORMATS)}.")
    check_label(format, label)
    return exporters[format]()
