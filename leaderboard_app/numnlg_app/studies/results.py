"""Human results: under the board, and in full on their own page. Neither shows a rater's name, link or a pilot."""

import streamlit as st

from numnlg.board.sheet import Sheet
from numnlg.datasets import SplitId
from numnlg.store.study_rows import GAMES
from numnlg.studies import Report, human_results, list_studies, study_report
from numnlg.studies.reports import results_stamp
from numnlg_app.address import choose, switch, url
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, draw, element, link
from numnlg_app.components.notices import notice
from numnlg_app.downloads import download_link
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit

_TO_START = "`numnlg study create NAME --kind validation|facts|best-worst --systems a,b` starts one."
_UNDER_WAY = "This study is under way. So as not to sway its raters, its results are shown once it is closed."


@st.cache_resource(hash_funcs={SplitId: repr}, max_entries=8, show_spinner=False)
def _on_the_board(split: SplitId, stamp: str) -> list[Report]:
    return human_results(split)


@st.cache_resource(max_entries=8, show_spinner=False)
def _in_full(name: str, intervals: bool, stamp: str) -> Report:
    return study_report(name, intervals=intervals)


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


def leaderboard_section(visit: Visit) -> None:
    split = visit.split
    if reports := [each for each in _on_the_board(split, results_stamp()) if not visit.site.keeps_back(each.study)]:
        st.subheader("Human results", anchor=False)
        st.caption("From people's ratings of a sample. They enter no score and no rank above.")
    for report in reports:
        more = link("Agreement and details", url("studies", split, study=report.study.name))
        _draw_report(report, more, key=f"human-results-{report.study.id}")


def results_page(site: Site) -> None:
    visit = begin_visit(site, "Human studies", "What people found, beside what the metrics say.")
    board = visit.split.dataset, visit.split.split
    # The studies on box scores belong to no board, so every board lists them.
    listed = {
        study.name: study
        for study in reversed(list_studies())
        if not study.pilot and (study.dataset == GAMES or (study.dataset, study.split) == board)
    }
    if not listed:
        notice("info", "No human study has been run on this board." + site.advice(_TO_START))
        return
    names = {name: f"{name} ({'box scores' if each.dataset == GAMES else each.kind})" for name, each in listed.items()}
    name = choose("Study", "study", names, width=420)
    if site.keeps_back(listed[name]):
        notice("info", _UNDER_WAY + site.advice("`numnlg study report` and `numnlg app --unblind` show them now."))
        return
    intervals = switch("95% intervals", "intervals")
    _draw_report(_in_full(name, intervals, results_stamp()), key="study-report")
    asked = {"study": name} | ({"intervals": "yes"} if intervals else {})
    links = (
        download_link(title, "study", visit.split, format=title.lower(), **asked) for title in ("LaTeX", "Markdown")
    )
    draw(element("p.downloads", *links))
