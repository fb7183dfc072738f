"""Who leads, whether the lead is real, and what each score means."""

import streamlit as st

from numnlg.board import Board
from numnlg.board.ranking import DEFAULT_SORT
from numnlg.board.selection import competitors, select, training_of
from numnlg.board.sheet import sheet
from numnlg.board.summary import USUAL_OVERLAP
from numnlg.metrics import score_specs
from numnlg_app import address, studies
from numnlg_app.components.board_table import OVERLAP, board_table, family_of
from numnlg_app.components.charts import overlap_against_errors
from numnlg_app.components.glossary import glossary
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, draw, element
from numnlg_app.components.notices import notice
from numnlg_app.downloads import download_link
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, no_systems

_ANY = "any"
_KINDS = {_ANY: "All", "baseline": "Baselines", "submitted": "Submitted"}
_FORMATS = {"CSV": "csv", "Markdown": "markdown", "LaTeX": "latex"}


def _downloads(title: str, board: Board, section: str, **filters: str) -> Node:
    links = (
        download_link(label, "board", board.split, section=section, format=format, sort=board.sort.key, **filters)
        for label, format in _FORMATS.items()
    )
    return element("p.downloads", element("span.muted", title), *links)


def _choices(visit: Visit) -> tuple[str, dict[str, str]]:
    """The score to order by, and the filters that are set."""
    labels = {key: spec.label for key, spec in score_specs().items()}
    trainings = {_ANY: "Any"} | {each: each for each in sorted(set(map(training_of, competitors(visit.systems))))}
    with st.container(horizontal=True, wrap=False, width=620, key="filters"):
        sort = address.choose("Order by", "sort", labels, default=DEFAULT_SORT)
        filters = {
            "kind": address.choose("Systems", "kind", _KINDS),
            "training": address.choose("Training data", "training", trainings),
        }
    return sort, {name: value for name, value in filters.items() if value != _ANY}


def _table(board: Board, filters: dict[str, str]) -> None:
    draw(
        board_table(
            board,
            lambda key: address.url("", board.split, sort=key, **filters),
            lambda system: address.url("errors", board.split, system=system.label),
        ),
        element(
            "div.links",
            _downloads("The systems", board, "systems", **filters) if board.entries else None,
            _downloads("The controls", board, "controls") if board.controls else None,
        ),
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
    draw(_downloads("These figures", board, "reported"))


def _plot(board: Board) -> None:
    overlap = board.sort if family_of(board.sort) == OVERLAP else score_specs()[USUAL_OVERLAP]
    needed = (overlap.key, "contradicted-share")
    systems = [entry.system for entry in (*board.entries, *board.controls)]
    if placed := [each for each in systems if None not in map(each.scores.get, needed)]:
        st.header("Does sounding right mean being right?", anchor="plot")
        shares = (each.scores.get("contradicted-share") for each in systems if each.info.kind == "reference")
        authors = next(shares, None)
        dashed = "" if authors is None else ", and the dashed one is the authors' own text"
        st.caption(
            f"Lower right is better. Pale lines are 95% intervals{dashed}. A system that claims little is rarely "
            "wrong, so read this beside its supported facts. One with no claim that the checker can decide is not "
            "plotted."
        )
        overlap_against_errors(placed, overlap, authors)


def show(site: Site) -> None:
    visit = begin_visit(
        site,
        "Leaderboard",
        "Systems describe tables from scientific papers. How often are they right, "
        "and how much do they sound like the authors?",
    )
    measured, reported = address.tabs("tab", {"measured": "Measured here", "reported": "Reported in the paper"})
    with measured:
        sort, filters = _choices(visit)
        board = visit.board(sort, select(visit.systems, **filters))
        if not competitors(visit.systems):
            no_systems(visit)
        elif not board.entries:
            notice("info", "No system passes these filters. Set “Systems” to All and “Training data” to Any.")
        if board.entries or board.controls:
            _table(board, filters)
        studies.leaderboard_section(visit)
        _plot(board)
        st.header("What the scores mean", anchor="scores")
        draw(glossary(board.split))
    with reported:
        _reported(board)
