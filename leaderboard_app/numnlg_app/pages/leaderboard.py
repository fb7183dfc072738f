"""Who leads, whether the lead is real, and what each score means."""

from functools import partial

import streamlit as st

from numnlg.board import Board, export
from numnlg.board.ranking import DEFAULT_SORT, FLAGS
from numnlg.board.selection import competitors, select, training_of
from numnlg.board.sheet import RANK_NOTE, sheet
from numnlg.metrics import Metric, ScoreSpec, installed_metrics, score_specs
from numnlg_app import address, cached, studies
from numnlg_app.components.board_table import OVERLAP, board_table, family_of
from numnlg_app.components.charts import overlap_against_errors
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, draw, element
from numnlg_app.components.notices import notice, with_commands
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, no_systems

_ANY = "any"
_KINDS = {_ANY: "All", "baseline": "Baselines", "submitted": "Submitted"}
_DOWNLOADS = {"CSV": ("csv", "csv"), "Markdown": ("markdown", "md"), "LaTeX": ("latex", "tex")}


def _downloads(board: Board, section: str) -> None:
    for label, (format, suffix) in _DOWNLOADS.items():
        st.download_button(
            label,
            partial(export, board, format, section),
            file_name=f"{address.board_name(board.split)}-{section}.{suffix}",
            key=f"{section}-{format}",
            icon=":material/download:",
            on_click="ignore",
        )


def _chosen_board(visit: Visit) -> Board:
    labels = {key: spec.label for key, spec in score_specs().items()}
    trainings = {_ANY: "Any"} | {each: each for each in sorted(set(map(training_of, competitors(visit.systems))))}
    sort = address.choose("Order by", "sort", labels, default=DEFAULT_SORT, width=200)
    kind = address.choose("Systems", "kind", _KINDS, width=150)
    training = address.choose("Training data", "training", trainings, width=200)
    kept = select(visit.systems, kind=None if kind == _ANY else kind, training=None if training == _ANY else training)
    return cached.leaderboard(visit.split, tuple(kept), sort)


def _table(board: Board) -> None:
    filters = {name: st.query_params[name] for name in ("kind", "training") if name in st.query_params}
    notes = dict.fromkeys(note for part in ("systems", "controls") for note in sheet(board, part).notes)
    draw(
        board_table(board, lambda key: address.url("", board.split, sort=key, **filters)),
        element("p.note", f"Small figures are 95% intervals. Bold is best in its column. {RANK_NOTE}"),
        *(element("p.note", *with_commands(note)) for note in notes if note != RANK_NOTE),
        key="board_table",
    )


def _reported(board: Board) -> None:
    if not board.reported:
        notice("info", "The paper reports on numericNLG's test split only. Choose it under “Data set and split”.")
        return
    reported = sheet(board, "reported")
    notice("info", f"{reported.title}.")
    with st.container(width=800):
        draw(grid(reported.header, reported.rows, numeric=reported.numeric), element("p.note", *reported.notes))
    with st.container(horizontal=True):
        _downloads(board, "reported")


def _plot(board: Board) -> None:
    overlap = board.sort if family_of(board.sort) == OVERLAP else score_specs()[DEFAULT_SORT]
    needed = (overlap.key, "contradicted-share")
    systems = [entry.system for entry in (*board.entries, *board.controls)]
    if placed := [each for each in systems if None not in map(each.scores.get, needed)]:
        st.header("Does sounding right mean being right?", anchor="plot")
        st.caption(
            "Lower right is better; pale lines are 95% intervals. A system that claims little is rarely wrong, so "
            "read this beside its supported facts. One with no claim that the checker can decide is not plotted."
        )
        authors = (each.scores.get("contradicted-share") for each in systems if each.info.kind == "reference")
        overlap_against_errors(placed, overlap, next(authors, None))


def _meanings(metric: Metric) -> Node:
    flags = {key: f" From {least:.0f}, it raises the flag “{flag}”." for flag, (key, least) in FLAGS.items()}

    def meaning(spec: ScoreSpec) -> Node:
        return element("div", element("b", f"{spec.label}. "), spec.description + flags.get(spec.key, ""))

    further = [meaning(spec) for spec in metric.scores if not spec.headline and spec.key not in flags]
    summary = element("summary.muted", f"Further scores ({len(further)}), which “Order by” adds to the table")
    return element(
        "div",
        *(meaning(spec) for spec in metric.scores if spec.headline or spec.key in flags),
        element("details", summary, *further) if further else None,
    )


def _glossary(board: Board) -> None:
    st.header("What the scores mean", anchor="scores")
    st.caption("Under each metric is its signature. Two scores are comparable exactly when their signatures are equal.")
    metrics = installed_metrics().values()
    draw(
        *(element("div.entry", _meanings(each), element("code.muted", each.signature(board.split))) for each in metrics)
    )


def show(site: Site) -> None:
    visit = begin_visit(
        site,
        "Leaderboard",
        "Systems describe tables from scientific papers. How much do they sound like the authors, "
        "and how often are they right?",
    )
    measured, reported = st.tabs(["Measured here", "Reported in the paper"])
    with measured:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            board = _chosen_board(visit)
            st.space("stretch")
            _downloads(board, "systems")
        if not competitors(visit.systems):
            no_systems(visit)
        elif not board.entries:
            notice("info", "No system passes these filters. Set “Systems” to All and “Training data” to Any.")
        if board.entries or board.controls:
            _table(board)
        studies.leaderboard_section(visit)
        _plot(board)
        _glossary(board)
    with reported:
        _reported(board)
