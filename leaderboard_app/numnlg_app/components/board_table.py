"""The board as a table: rank groups, scores with their intervals, flags, and the controls apart."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from numnlg.board import Board, Entry
from numnlg.board.ranking import DEFAULT_SORT
from numnlg.board.selection import best_in_columns
from numnlg.board.sheet import PLUS_MINUS, RANK_NOTE, format_estimate, format_score, sheet
from numnlg.board.summary import OVERLAP_METRICS, summary
from numnlg.metrics import Estimate, ScoreSpec, metric_of
from numnlg.store.system import System
from numnlg_app.components.grid import unbroken
from numnlg_app.components.markup import Node, element, link
from numnlg_app.components.notices import with_commands

OVERLAP = "Overlap with the reference, not correctness"
_FAMILIES = {
    **dict.fromkeys(OVERLAP_METRICS, OVERLAP),
    "accuracy": "Facts, checked against the table",
}
_ARROWS = {True: "\u00a0↑", False: "\u00a0↓", None: ""}

SystemUrl = Callable[[System], str]


def family_of(spec: ScoreSpec) -> str:
    return _FAMILIES.get(metric_of(spec.key).name, "")


def in_board_order(keys: Iterable[str]) -> list[str]:
    """Scores as the board has them: the facts first."""
    return sorted(keys, key=lambda key: metric_of(key) is not metric_of(DEFAULT_SORT))


def score_title(spec: ScoreSpec) -> str:
    """The label, with an arrow in the better direction."""
    return spec.label + _ARROWS[spec.higher_is_better]


def estimate_text(estimate: Estimate) -> Node:
    """The figure, with its spread if it is a mean of runs, over its interval."""
    figure, sign, spread = format_estimate(estimate).partition(PLUS_MINUS)
    interval = "" if estimate.value is None else f"{estimate.low:.2f}–{estimate.high:.2f}"
    over_runs = element("span.spread", sign + spread) if spread else None
    return element("span", figure, over_runs, element("span.interval", interval))


def score_text(system: System, key: str) -> Node:
    """The score over its interval, or why there is none."""
    text, estimate = format_score(system, key), system.estimates.get(key)
    if estimate is None or estimate.value is None:
        why = system.missing.get(metric_of(key).name)
        return element("span.muted.small", text, title=why.reason if why else "This score is undefined here.")
    return estimate_text(estimate)


def badges(entry: Entry) -> list[Node]:
    info, version, runs = entry.system.info, entry.system.version, entry.system.runs
    plain = ["submitted"] * (info.kind == "submitted") + [f"version {version}"] * (version > 1)
    plain += [f"run {entry.system.run} of {runs}" if entry.system.run else f"{runs} runs"] * (runs > 1)
    plain += [f"trained on {'+'.join(info.trained_on)}"] * bool(info.trained_on)
    return [
        *(element("span.badge", each) for each in plain),
        *(element("span.badge.flag", f"⚑ {each}") for each in entry.flags),
    ]


def _cell_classes(board: Board) -> dict[str, str]:
    firsts = {next(specs).key for _, specs in groupby(board.columns, family_of)}
    return {
        spec.key: ".number" + ".first" * (spec.key in firsts) + ".sorted" * (spec == board.sort)
        for spec in board.columns
    }


def _head(board: Board, sort_url: Callable[[str], str]) -> Node:
    families = [
        element("th.family", name, colspan=len(list(specs))) for name, specs in groupby(board.columns, family_of)
    ]
    classes = _cell_classes(board)
    titles = [
        element(f"th{classes[spec.key]}", link(unbroken(score_title(spec)), sort_url(spec.key), title=spec.description))
        for spec in board.columns
    ]
    return element(
        "thead",
        element("tr.families", element("th.family", colspan=2), *families),
        element("tr", element("th.rank", "Rank"), element("th.name", "System"), *titles),
    )


def _rows(board: Board, entries: Iterable[Entry], best: dict[str, frozenset[int]], system_url: SystemUrl) -> list[Node]:
    classes = _cell_classes(board)
    rows = []
    for entry in entries:
        system = entry.system
        name = link(system.label, system_url(system), title=system.info.description[:300] or None)
        scores = (
            element(f"td{cell}" + ".best" * (system.id in best.get(key, ())), score_text(system, key))
            for key, cell in classes.items()
        )
        rank = element("td.rank", str(entry.rank or "–"))
        rows.append(element("tr", rank, element("td.name", element("div.badges", name, *badges(entry))), *scores))
    return rows


def _part(board: Board, title: str, note: str, entries: Sequence[Entry], system_url: SystemUrl) -> Node | None:
    heading = element(
        "th",
        element("div", element("b", title), element("span.muted.small", f" {note}")),
        colspan=len(board.columns) + 2,
    )
    return element("tbody", element("tr.part", heading), *_rows(board, entries, {}, system_url)) if entries else None


def board_table(board: Board, sort_url: Callable[[str], str], system_url: SystemUrl) -> Node:
    """The table with its notes. `sort_url` gives the address of this board in the order of another score."""
    best = best_in_columns(board)
    groups = (
        element("tbody", *_rows(board, group, best, system_url))
        for _, group in groupby(board.entries, lambda each: each.rank)
    )
    controls = [each for each in board.controls if each.system.info.kind != "reference"]
    references = [each for each in board.controls if each.system.info.kind == "reference"]
    table = element(
        "table.grid.board",
        _head(board, sort_url),
        *groups,
        _part(
            board,
            "Controls",
            "show what a score can be gamed to, by a trick or by copying the references. Never ranked.",
            controls,
            system_url,
        ),
        _part(
            board,
            "The authors' own text",
            "shows how much the checker finds in what people wrote.",
            references,
            system_url,
        ),
    )
    notes = dict.fromkeys(note for part in ("systems", "controls") for note in sheet(board, part).notes)
    return element(
        "div",
        element("p", lead) if (lead := summary(board)) else None,
        element("div.scroll.frame", table),
        element("p.note", f"Small figures are 95% intervals. Bold is best in its column. {RANK_NOTE}"),
        *(element("p.note", *with_commands(note)) for note in notes if note != RANK_NOTE),
    )
