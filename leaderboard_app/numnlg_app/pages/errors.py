"""What the systems get wrong, and for one of them, every finding."""

import math

import streamlit as st

from numnlg.board.breakdown import ERRORS, Located, errors_per_text, list_findings
from numnlg.store.system import System
from numnlg_app import address, cached
from numnlg_app.components.board_table import estimate_text
from numnlg_app.components.error_tables import (
    FACTS,
    KINDS,
    errors_by_category,
    errors_of_all,
    facts_by_kind,
    named,
)
from numnlg_app.components.findings import CATEGORY_NAMES, SIGNS, in_context, verdict_label
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, draw, element, link
from numnlg_app.components.notices import notice
from numnlg_app.components.runs_table import runs_table
from numnlg_app.components.system_card import system_card
from numnlg_app.components.trust import checker_trust
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, is_hidden, lacks_data, no_systems, say_hidden

_ANY = "any"
_FINDINGS_A_PAGE = 20
_PAGE = ["page"]
_ALL = "all"

_Found = tuple[System, Located]
"""A finding, with the run that it is in."""


def _url(system: System, category: str | None = None, run: int | None = None) -> str:
    choices = {"run": run or system.run, "category": category, "controls": st.query_params.get("controls")}
    return address.url("errors", system.split, system=system.label, **{k: v for k, v in choices.items() if v})


def _across_systems(visit: Visit) -> None:
    systems = visit.by_label.values()
    checked = [each for each in systems if errors_per_text(each)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Errors per text, in all systems", anchor="all")
        has_controls = any(each.info.kind == "control" for each in checked)
        with_controls = has_controls and address.switch("Include the controls", "controls")
    if shown := [each for each in checked if with_controls or each.info.kind != "control"]:
        note = (
            "In the board's order, and all on one scale. A system that says little also makes few errors. "
            "The row “references”, where there is one, is what the checker finds in the authors' own text."
        )
        draw(errors_of_all(shown, _url, _url), element("p.note", note), key="all_errors")
    if unchecked := [each.label for each in systems if not errors_per_text(each)]:
        listed = ", ".join(unchecked[:5]) + f" and {len(unchecked) - 5} more" * (len(unchecked) > 5)
        cure = visit.site.advice("`numnlg rescore --metrics accuracy` computes them.")
        notice("info", f"No current accuracy scores for: {listed}.{cure}")


def _range(least: int, most: int) -> str:
    return f"{least}–{most}" if least < most else str(least)


def _breakdowns(visit: Visit, system: System) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        draw(errors_by_category(system, _url))
    with right:
        draw(facts_by_kind(system))
        if visit.has_data:
            keys = ("supported-facts", "contradicted-facts", "contradicted-share")
            sizes = [
                (
                    named(f"{_range(each.fewest, each.most)} cells", f"{each.tables} table{'s' * (each.tables > 1)}"),
                    *(estimate_text(each.estimates[key]) for key in keys),
                )
                for each in cached.table_sizes(system)
            ]
            draw(grid(["By size of table", *FACTS], sizes, numeric=range(1, 4)))


def _filtered(visit: Visit, system: System) -> list[_Found]:
    verdicts = {ERRORS: "Errors", _ANY: "All findings"} | {each: each.capitalize() for each in SIGNS}
    kinds = {_ANY: "Any"} | {each: each.capitalize() for each in KINDS}
    with st.container(horizontal=True):
        filters = {
            "verdict": address.choose("Show", "verdict", verdicts, resets=_PAGE),
            "category": address.choose("Category", "category", {_ANY: "Any", **CATEGORY_NAMES}, resets=_PAGE),
            "kind": address.choose("Kind", "claim", kinds, resets=_PAGE),
        }
        words = address.search("Containing", "words", placeholder="a word, a number or an id", resets=_PAGE)
    chosen = {name: value for name, value in filters.items() if value != _ANY}
    runs = [system] if system.run else [cached.run(system, number + 1) for number in range(system.runs)]
    return [
        (run, each)
        for run in runs
        for each in list_findings(cached.findings(run), words=words, **chosen)
        if each.example not in visit.blind.tables
    ]


def _paged(listed: list[_Found]) -> list[_Found]:
    with st.container(horizontal=True, vertical_alignment="center"):
        count = st.empty()
        first = _FINDINGS_A_PAGE * (address.page_number("page", math.ceil(len(listed) / _FINDINGS_A_PAGE)) - 1)
    page = listed[first : first + _FINDINGS_A_PAGE]
    count.caption(f"{first + 1}–{first + len(page)} of {len(listed)}")
    return page


def _findings(visit: Visit, system: System) -> None:
    st.subheader("Its findings", anchor="findings")
    if lacks_data(visit, "The list of findings") or is_hidden(visit, system):
        return
    if visit.blind.tables:
        say_hidden(visit, f"the findings on {len(visit.blind.tables)} of the tables")
    if not (listed := _filtered(visit, system)):
        notice("info", "No finding passes these filters. Set “Show” to All findings to see what was checked.")
        return

    def where(run: System, each: Located) -> Node:
        which = {"run": run.run} if run.run else {}
        href = address.url(
            "examples", visit.split, system=run.label, **which, example=each.example, finding=each.position
        )
        return element("span.nowrap", named(link(each.example, href), f"run {run.run}" if run.run else ""))

    table = st.container()
    rows = [
        (
            where(run, each),
            verdict_label(each.finding),
            in_context(cached.outputs(run)[each.example], each.finding),
            each.finding.explanation,
        )
        for run, each in _paged(listed)
    ]
    with table:
        draw(grid(["Example", "Verdict", "The system wrote", "Why"], rows, cards=2), key="findings")


def _chosen_run(system: System) -> System:
    if system.runs == 1:
        return system
    runs = {_ALL: f"All {system.runs} runs"} | {str(run + 1): f"Run {run + 1}" for run in range(system.runs)}
    chosen = address.choose("Run", "run", runs, resets=_PAGE, width=160)
    return system if chosen == _ALL else cached.run(system, int(chosen))


def _one_system(visit: Visit) -> None:
    systems = visit.by_label
    labels = {each: each for each in systems}
    with st.container(horizontal=True):
        whole = systems[address.choose("System", "system", labels, pin=True, resets=[*_PAGE, "run"], width=420)]
        system = _chosen_run(whole)
    draw(system_card(system), key="system_card")
    if runs := runs_table(whole, lambda run: _url(whole, run=run)):
        draw(runs, key="runs")
    if why := system.missing.get("accuracy"):
        notice("info", f"Its accuracy scores are {why.state}. {why.reason}")
    elif errors_per_text(system):
        _breakdowns(visit, system)
    _findings(visit, system)


def show(site: Site) -> None:
    visit = begin_visit(site, "Errors", "What the systems get wrong, down to the word and the cell.")
    draw(checker_trust())
    if not visit.systems:
        no_systems(visit)
        return
    _across_systems(visit)
    st.header("One system", anchor="system")
    address.open_at("system", "system")
    address.open_at("findings", "verdict", "category", "claim", "words", "page")
    _one_system(visit)
