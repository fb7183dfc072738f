"""What the systems get wrong, and for one of them, every finding."""

import math
from typing import TypeVar

import streamlit as st

from numnlg.board.breakdown import CATEGORY_SCORES, ERRORS, Located, errors_per_text, list_findings
from numnlg.board.sheet import format_estimate
from numnlg.metrics import Estimate
from numnlg.store.system import System
from numnlg_app import address, cached
from numnlg_app.components.charts import errors_by_category
from numnlg_app.components.findings import CATEGORY_NAMES, SIGNS, in_context, verdict_label
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, draw, element, link
from numnlg_app.components.notices import notice
from numnlg_app.components.system_card import system_card
from numnlg_app.components.trust import checker_trust
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, is_hidden, lacks_data, no_systems

T = TypeVar("T")

_ANY = "any"
_FINDINGS_A_PAGE = 20
# Streamlit draws a much larger chart on a canvas, where its text would not follow the dark theme.
_SYSTEMS_A_PAGE = 30
_MEANINGS = {
    "number": "a wrong value, difference, count or rank",
    "name": "a system or metric that the table lacks",
    "word": "a wrong comparison or superlative",
    "context": "true, but misleading",
    "not_checkable": "the table cannot decide it",
    "other": "nonsense, such as a loop",
}
_KINDS = {"descriptive": "states a cell", "inferred": "compares or computes"}
_FACTS = ("Supported per text", "Contradicted per text", "Contradicted %")


def _estimate(estimate: Estimate) -> Node:
    interval = "" if estimate.value is None else f"{estimate.low:.2f}–{estimate.high:.2f}"
    return element("span", format_estimate(estimate), element("span.interval", interval))


def _named(name: str, meaning: str) -> Node:
    return element("span", name, element("span.interval", meaning))


def _paged(items: list[T], size: int, name: str) -> list[T]:
    """Draws the choice of page, if there are several, and returns that page's items."""
    if len(items) <= size:
        return items
    with st.container(horizontal=True, vertical_alignment="center"):
        count = st.empty()
        first = size * (st.pagination(math.ceil(len(items) / size), key=f"page-{name}-{len(items)}") - 1)
    page = items[first : first + size]
    count.caption(f"{first + 1}–{first + len(page)} of {len(items)}")
    return page


def _across_systems(systems: list[System]) -> None:
    checked = [each for each in systems if errors_per_text(each)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Errors per text, in all systems", anchor="all")
        has_controls = any(each.info.kind == "control" for each in checked)
        with_controls = has_controls and st.toggle("Include the controls")
    if shown := [each for each in checked if with_controls or each.info.kind != "control"]:
        chart = st.container()
        page = _paged(shown, _SYSTEMS_A_PAGE, "systems")
        with chart:
            errors_by_category(page, scaled_to=shown)
        st.caption(
            "In the board's order, and all on one scale. A system that says little also makes few errors. "
            "The row “references”, where there is one, is what the checker finds in the authors' own text."
        )
    if unchecked := [each.label for each in systems if not errors_per_text(each)]:
        listed = ", ".join(unchecked[:5]) + "…" * (len(unchecked) > 5)
        notice("info", f"No current accuracy scores for: {listed}. `numnlg rescore --metrics accuracy` computes them.")


def _breakdowns(visit: Visit, system: System) -> None:
    estimates = system.estimates
    left, right = st.columns([2, 3], gap="large")
    with left:
        rows = [
            (_named(CATEGORY_NAMES[each], _MEANINGS[each]), _estimate(estimates[key]))
            for each, key in CATEGORY_SCORES.items()
        ]
        draw(grid(["By category", "Errors per text"], rows, numeric=[1]))
    with right:
        prefixes = ("supported", "contradicted", "contradicted-share")
        kinds = [
            (_named(kind.capitalize(), meaning), *(_estimate(estimates[f"{prefix}-{kind}"]) for prefix in prefixes))
            for kind, meaning in _KINDS.items()
        ]
        draw(grid(["By kind of fact", *_FACTS], kinds, numeric=range(1, 4)))
        if visit.has_data:
            keys = ("supported-facts", "contradicted-facts", "contradicted-share")
            sizes = [
                (
                    _named(f"{each.fewest}–{each.most} cells", f"{each.tables} table{'s' * (each.tables > 1)}"),
                    *(_estimate(each.estimates[key]) for key in keys),
                )
                for each in cached.table_sizes(system)
            ]
            draw(grid(["By size of table", *_FACTS], sizes, numeric=range(1, 4)))


def _filtered(system: System) -> list[Located]:
    verdicts = {ERRORS: "Errors", _ANY: "All findings"} | {each: each.capitalize() for each in SIGNS}
    kinds = {_ANY: "Any"} | {each: each.capitalize() for each in _KINDS}
    with st.container(horizontal=True):
        filters = {
            "verdict": address.choose("Show", "verdict", verdicts),
            "category": address.choose("Category", "category", {_ANY: "Any", **CATEGORY_NAMES}),
            "kind": address.choose("Kind", "claim", kinds),
        }
        words = st.text_input("Containing", key="words", placeholder="a word, a number or an id", max_chars=200)
    chosen = {name: value for name, value in filters.items() if value != _ANY}
    return list_findings(cached.findings(system), words=words, **chosen)


def _findings(visit: Visit, system: System) -> None:
    st.subheader("Its findings", anchor="findings")
    if lacks_data(visit, "The list of findings") or is_hidden(visit, system.label):
        return
    listed, outputs = _filtered(system), cached.outputs(system)
    if not listed:
        notice("info", "No finding passes these filters. Set “Show” to All findings to see what was checked.")
        return
    table = st.container()
    shown = _paged(listed, _FINDINGS_A_PAGE, f"findings-{system.id}")
    rows = [
        (
            element(
                "span.nowrap",
                link(
                    each.example,
                    address.url(
                        "examples", visit.split, system=system.label, example=each.example, finding=each.position
                    ),
                ),
            ),
            verdict_label(each.finding),
            in_context(outputs[each.example], each.finding),
            each.finding.explanation,
        )
        for each in shown
    ]
    with table:
        draw(grid(["Example", "Verdict", "The system wrote", "Why"], rows), key="findings")


def _one_system(visit: Visit) -> None:
    systems = visit.by_label
    label = address.choose("System", "system", {each: each for each in systems}, pin=True, width=420)
    system = systems[label]
    draw(system_card(system), key="system_card")
    if why := system.missing.get("accuracy"):
        notice("info", f"Its accuracy scores are {why.state}. {why.reason}")
    else:
        _breakdowns(visit, system)
    _findings(visit, system)


def show(site: Site) -> None:
    visit = begin_visit(site, "Errors", "What the systems get wrong, down to the word and the cell.")
    draw(checker_trust())
    if not visit.systems:
        no_systems(visit)
        return
    _across_systems(list(visit.by_label.values()))
    st.header("One system", anchor="system")
    if address.arrived_with("system"):
        draw(element("div.arrival"))
    _one_system(visit)
