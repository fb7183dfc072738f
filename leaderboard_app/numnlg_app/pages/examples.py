"""One table, its reference, and what the chosen systems wrote about it."""

import streamlit as st

from numnlg.board.ordering import order_examples, rouge_by_example
from numnlg.store.system import System
from numnlg_app import address, cached
from numnlg_app.components.findings import Passage, table_with_texts
from numnlg_app.components.markup import draw
from numnlg_app.components.notices import notice
from numnlg_app.components.trust import checker_trust
from numnlg_app.site import Site
from numnlg_app.visit import begin_visit, is_hidden, lacks_data, no_systems

_MOST_SYSTEMS = 5
_ORDERS = {
    "given": "As in the data set",
    "errors": "Worst: most errors",
    "overlap": "Worst: lowest ROUGE-L",
    "errors-apart": "Largest disagreement: errors",
    "overlap-apart": "Largest disagreement: ROUGE-L",
}


def _passage(system: System, id: str) -> Passage:
    findings = cached.findings(system)[id]
    errors = sum(finding.is_error for finding in findings)
    rouge = rouge_by_example(cached.evaluation(system)).get(id)
    note = f"{errors} error{'s' * (errors != 1)}" + ("" if rouge is None else f" · ROUGE-L {rouge:.1f}")
    return Passage(system.label, cached.outputs(system)[id], findings, note)


def _choose_example(ids: list[str]) -> str:
    numbered = {id: f"{place}. {id}" for place, id in enumerate(ids, 1)}
    id = address.choose(f"Example, of {len(ids)}", "example", numbered, pin=True, resets=["finding"], width=220)
    for label, place in (("Previous", ids.index(id) - 1), ("Next", ids.index(id) + 1)):
        neighbour = ids[max(0, place) : place + 1]
        st.button(
            label,
            key=label.lower(),
            disabled=not neighbour,
            on_click=address.change,
            args=("example", neighbour, ["finding"]),
        )
    return id


def show(site: Site) -> None:
    visit = begin_visit(site, "Examples", "A table, what its authors wrote about it, and what the systems wrote.")
    if lacks_data(visit, "Showing examples"):
        return
    split = visit.load()
    known = {label: each for label, each in visit.by_label.items() if each.info.kind != "reference"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = address.choose_many(
            "Systems",
            "system",
            {each: each for each in known},
            default=[label for label in known if label not in visit.hidden][:2],
            most=_MOST_SYSTEMS,
            resets=["finding"],
        )
        systems = [known[label] for label in labels]
        order = address.choose("Order", "order", _ORDERS, resets=["example", "finding"], width=260)
        id = _choose_example(order_examples(split.ids, [cached.evaluation(each) for each in systems], order))
    if not known:
        no_systems(visit)
    elif len(systems) < 2 and order.endswith("apart"):
        notice("info", "Disagreement takes two systems. Choose another under “Systems”.")
    example = split[id]
    authors = [each.label for each in visit.systems if each.info.kind == "reference"]
    is_hidden(visit, *labels, *authors)
    passages = [_passage(each, id) for each in systems if each.label not in visit.hidden]
    if visit.hidden.isdisjoint(authors):
        findings = cached.reference_findings(visit.split, id)
        passages.append(Passage("Reference", example.reference, findings, "the paper's authors"))
    # A link's finding is one of the first system's.
    linkable = passages[0].findings if passages and visit.hidden.isdisjoint(labels[:1]) else ()
    positions = {str(place): place for place in range(len(linkable))}
    linked = positions.get(st.query_params.get("finding", ""))
    draw(table_with_texts(example.table, passages, chosen=None if linked is None else (0, linked)), key="example_view")
    draw(checker_trust())
    if visit.split.dataset == "numericnlg":
        st.caption("The table and the reference are from numericNLG (Suadaa et al., 2021), under CC BY-SA 4.0.")
