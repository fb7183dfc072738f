"""The board as JSON, CSV, Markdown and LaTeX."""

import json
from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from numnlg.board.markup import LATEX_PACKAGES, latex_cells, latex_table, markdown_table
from numnlg.board.ranking import Board, Entry, standings
from numnlg.board.sheet import RANK_NOTE, entries_of, reported_columns, sheet
from numnlg.errors import InputError
from numnlg.files.escaping import escape_latex, escape_markdown, to_csv
from numnlg.metrics import Estimate, installed_metrics, score_specs
from numnlg.store.system import System

_LATEX_MARKS = (
    r"Bold: best in its column. $^\dagger$: significantly worse than the best "
    r"(paired permutation test, corrected for all pairs, $p<0.05$)."
)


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
        "signatures": dict(system.signatures),
        "not_computed": {name: why.reason for name, why in system.missing.items()},
        "stale": [name for name, why in system.missing.items() if why.state == "stale"],
        "flags": list(Entry(system).flags),
    }


def _json(board: Board, section: str, intervals: bool) -> str:
    rows = [{"rank": entry.rank, **system_json(entry.system)} for entry in entries_of(board, section)]
    if section == "reported":
        rows = [{"name": row.name, "recipe": None, "kind": "reported", "scores": row.scores} for row in board.reported]
    return json.dumps(rows, indent=2) + "\n"


def _csv(board: Board, section: str, intervals: bool) -> str:
    if section == "reported":
        keys = [spec.key for spec in reported_columns(board)]
        rows = [[row.name, "reported", *(row.scores[key] for key in keys)] for row in board.reported]
        return to_csv([["name", "kind", *keys], *rows])
    keys = list(score_specs())
    table: list[list[Any]] = [
        [
            *("rank", "name", "recipe", "version", "kind", "trained_on", "flags"),
            *(f"{key}{part}" for key in keys for part in ("", "_low", "_high")),
            "signatures",
        ]
    ]
    for entry in entries_of(board, section):
        system, info = entry.system, entry.system.info
        numbers = [number for key in keys for number in astuple(system.estimates.get(key, Estimate(None)))]
        table.append(
            [
                *(entry.rank, info.name, info.recipe, system.version, info.kind),
                *("+".join(info.trained_on), ", ".join(entry.flags)),
                *(None if number is None else round(number, 4) for number in numbers),
                " ".join(system.signatures.values()),
            ]
        )
    return to_csv(table)


def _signatures(board: Board, section: str) -> list[str]:
    return [] if section == "reported" else list(board.signatures.values())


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


def _latex(board: Board, section: str, intervals: bool) -> str:
    text = sheet(board, section, intervals=intervals)
    rows = [latex_cells(row) for row in text.rows]
    notes = [escape_latex(note) for note in text.notes if section == "reported" or note == RANK_NOTE]
    if section == "systems":
        notes.append(_LATEX_MARKS)
        places = dict(zip((spec.key for spec in board.columns), text.numeric, strict=True))
        for key, standing in standings(board).items():
            for entry, row in zip(board.entries, rows, strict=True):
                if entry.system.id in standing.best:
                    row[places[key]] = rf"\textbf{{{row[places[key]]}}}"
                elif entry.system.id in standing.worse:
                    row[places[key]] += r"$^\dagger$"
    signatures = [f"% {signature}" for signature in _signatures(board, section)]
    return "\n".join([LATEX_PACKAGES, *signatures, latex_table(text, rows, notes), ""])


_EXPORTERS: dict[str, Callable[[Board, str, bool], str]] = {
    "json": _json,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}
FORMATS = tuple(_EXPORTERS)


def export(board: Board, format: str, section: str = "systems", *, intervals: bool = False) -> str:
    """One section of the board in one of `FORMATS`. JSON and CSV always have the intervals."""
    if format not in _EXPORTERS:
        raise InputError(f"There is no format '{format}'. Choose from: {', '.join(FORMATS)}.")
    return _EXPORTERS[format](board, section, intervals)
