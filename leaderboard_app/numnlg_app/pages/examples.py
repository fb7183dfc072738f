"""One table, its reference, and what the chosen systems wrote about it."""

from collections.abc import Sequence
from itertools import islice

import streamlit as st

from numnlg.board.ordering import order_examples, rouge_by_example
from numnlg.datasets import get_dataset
from numnlg.store.system import System
from numnlg_app import address, cached
from numnlg_app.components.findings import Passage, table_with_texts
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice
from numnlg_app.components.trust import checker_trust
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, is_hidden, lacks_data, no_systems, say_hidden

_MOST_SYSTEMS = 5
_FINDING = ("finding", "of")
_REFERENCES = "references"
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
    title = f"{system.label}, run {system.run} of {system.runs}" if system.run else system.label
    return Passage(title, cached.outputs(system)[id], findings, note, system.label)


def _in_chosen_run(systems: Sequence[System]) -> list[System]:
    """A system with fewer runs shows its last."""
    most, run = max((each.runs for each in systems), default=1), 1
    if most > 1:
        runs = {str(each + 1): f"{each + 1} of {most}" for each in range(most)}
        run = int(address.choose("Run", "run", runs, resets=_FINDING, width=110))
    return [cached.run(each, min(run, each.runs)) for each in systems]


def _choose_example(ids: list[str]) -> str:
    numbered = {id: f"{place}. {id}" for place, id in enumerate(ids, 1)}
    id = address.choose(f"Example, of {len(ids)}", "example", numbered, pin=True, resets=_FINDING, width=220)
    for label, place in (("Previous", ids.index(id) - 1), ("Next", ids.index(id) + 1)):
        neighbour = ids[max(0, place) : place + 1]
        st.button(
            label,
            key=label.lower(),
            disabled=not neighbour,
            on_click=address.change,
            args=("example", neighbour, _FINDING),
        )
    return id


def _passages(visit: Visit, chosen: Sequence[System], id: str) -> list[Passage]:
    """The reference comes last, unless it is among the chosen."""
    if id in visit.blind.tables:
        say_hidden(visit, "every text about this table")
        return []
    authors = [each for each in visit.by_label.values() if each.info.kind == "reference"]
    systems = [*chosen, *(each for each in authors if each not in chosen)]
    is_hidden(visit, *systems)
    findings = cached.reference_findings(visit.split, id)
    reference = Passage("Reference", visit.load()[id].reference, findings, "the paper's authors", _REFERENCES)
    passages = [reference if each in authors else _passage(each, id) for each in systems if not visit.hides(each)]
    return passages + [reference] * (not authors and _REFERENCES not in visit.blind.systems)


def _linked(passages: Sequence[Passage], first: str) -> tuple[int, int] | None:
    """The passage and the finding that the address names. Without `of`, it is one of the first system's."""
    writer = st.query_params.get("of", first)
    for place, passage in enumerate(passages):
        if passage.writer == writer:
            positions = address.read("finding", dict.fromkeys(map(str, range(len(passage.findings))), ""))
            return (place, int(positions[0])) if positions else None
    return None


def show(site: Site) -> None:
    visit = begin_visit(site, "Examples", "A table, what its authors wrote about it, and what the systems wrote.")
    if lacks_data(visit, "Showing examples"):
        return
    split, known = visit.load(), visit.by_label
    writers = [each for each in known.values() if each.info.kind != "reference"]
    with st.container(horizontal=True, vertical_alignment="bottom", key="example_choices"):
        labels = address.choose_many(
            "Systems",
            "system",
            {each: each for each in known},
            default=list(islice((each.label for each in writers if not visit.hides(each)), 2)),
            most=_MOST_SYSTEMS,
            resets=[*_FINDING, "run"],
        )
        systems = [known[label] for label in labels]
        order = address.choose("Order", "order", _ORDERS, resets=["example", *_FINDING], width=260)
        ids = order_examples(split.ids, [cached.evaluation(each) for each in systems if not visit.hides(each)], order)
        id = _choose_example(
            [each for each in ids if each not in visit.blind.tables] + sorted(visit.blind.tables & {*ids})
        )
        shown = _in_chosen_run(systems)
    if not writers:
        no_systems(visit)
    elif len(systems) < 2 and order.endswith("apart"):
        notice("info", "Disagreement takes two systems. Choose another under “Systems”.")
    passages = _passages(visit, shown, id)
    chosen = _linked(passages, labels[0] if labels else _REFERENCES)
    draw(table_with_texts(split[id].table, passages, chosen=chosen), key="example_view")
    draw(checker_trust())
    if (dataset := get_dataset(visit.split.dataset)).credit or dataset.licence:
        draw(element("p.note", f"The table and the reference are from {dataset.attribution}."))
