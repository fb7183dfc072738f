"""Human results: under the board, and in full on their own page. Neither shows a rater's name, link or a pilot."""

import streamlit as st

from numnlg.board.sheet import Sheet
from numnlg.datasets import SplitId
from numnlg.store.study_rows import GAMES
from numnlg.studies import Report, human_results, list_studies, study_report
from numnlg.studies.reports import results_stamp
from numnlg.studies.reports.markup import mark_up
from numnlg_app.address import choose, url
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, draw, element, link
from numnlg_app.components.notices import notice

_NONE_YET = (
    "No human study has been run on this board. A maintainer starts one with "
    "`numnlg study create NAME --kind validation|facts|best-worst --systems a,b`."
)


@st.cache_resource(hash_funcs={SplitId: repr}, max_entries=8, show_spinner=False)
def _on_the_board(split: SplitId, stamp: str) -> list[Report]:
    return human_results(split)


def _sheet(sheet: Sheet) -> Node:
    return element(
        "section",
        element("p", element("b", sheet.title)),
        grid(sheet.header, sheet.rows, numeric=sheet.numeric),
        element("p.note", " ".join(sheet.notes)),
        style=f"margin: 0.75rem 0 1.5rem; max-width: {22 + 8 * len(sheet.numeric)}rem",
    )


def _draw_report(report: Report, *after_title: Node, key: str) -> None:
    draw(element("p.muted", f"{report.title}. ", *after_title), *map(_sheet, report.sheets), key=key)


def leaderboard_section(split: SplitId) -> None:
    if reports := _on_the_board(split, results_stamp()):
        st.subheader("Human results", anchor=False)
        st.caption("From people's ratings of a sample. They enter no score and no rank above.")
    for report in reports:
        more = link("Agreement and details", url("studies", split, study=report.study.name))
        _draw_report(report, more, key=f"human-results-{report.study.id}")


def results_page(split: SplitId) -> None:
    # The studies on box scores belong to no board, so every board lists them.
    names = {
        study.name: f"{study.name} ({'box scores' if study.dataset == GAMES else study.kind})"
        for study in reversed(list_studies())
        if not study.pilot and (study.dataset == GAMES or (study.dataset, study.split) == (split.dataset, split.split))
    }
    if not names:
        notice("info", _NONE_YET)
        return
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    with left:
        name = choose("Study", "study", names)
    report = study_report(name, intervals=right.toggle("95% intervals"))
    _draw_report(report, key="study-report")
    with st.container(horizontal=True):
        for title, markup, suffix in (("LaTeX", "latex", "tex"), ("Markdown", "markdown", "md")):
            st.download_button(title, mark_up(report, markup), f"study.{suffix}", icon=":material/download:")
