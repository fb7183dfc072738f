"""What is known about one system, and its scores."""

from numnlg.board import Entry
from numnlg.metrics import metric_of, score_specs
from numnlg.store.system import System
from numnlg_app.address import url
from numnlg_app.components.board_table import badges, in_board_order, score_text, score_title
from numnlg_app.components.markup import Child, Node, element, link


def score_tiles(system: System) -> Node:
    had = {*system.signatures, *system.missing}
    specs = score_specs()
    tiles = (
        element(
            "div.tile", element("div.small", score_title(specs[key])), element("div.figure", score_text(system, key))
        )
        for key in in_board_order(specs)
        if specs[key].headline and metric_of(key).name in had
    )
    return element("div.tiles", *tiles)


def system_links(system: System, *, errors: bool = False) -> Node:
    split, label = system.split, system.label
    run = {"run": system.run} if system.run else {}
    return element(
        "p.links",
        link("Find it on the board", url("", split)) if errors else None,
        link("See its errors", url("errors", split, system=label)) if errors else None,
        link("Read its outputs", url("examples", split, system=label, **run)),
        link("Compare it with another system", url("compare", split, a=label)),
    )


def system_facts(system: System, *, prompt: bool = True) -> Node:
    """What its authors say about it."""
    info = system.info
    facts: dict[str, Child] = {
        "Authors": info.authors,
        "Link": link(info.link, info.link) if info.link else None,
        "Model": info.model,
        "Training data": info.training_data,
        "Decoding": info.decoding,
        "Prompt": info.prompt if prompt else None,
    }
    listed = [
        part for name, fact in facts.items() if fact for part in (element("dt", name), element("dd.as-typed", fact))
    ]
    marks = badges(Entry(system))
    return element(
        "div",
        element("p.badges", *marks) if marks else None,
        element("p.as-typed", info.description) if info.description else None,
        element("dl.facts", *listed) if listed else None,
    )


def system_card(system: System) -> Node:
    return element("div", system_facts(system), score_tiles(system), system_links(system))
