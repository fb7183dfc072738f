"""The instructions of each kind of study, from `instructions.toml`."""

import tomllib
from pathlib import Path

from numnlg.store.study_rows import GAMES
from numnlg_app.components.findings import CATEGORY_NAMES
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, element

_TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_SAVING = "Each answer is saved as you go on. You can stop, come back with the same link, and correct earlier answers."
_ALIKE = "All texts are shown in lower case and without line breaks. That is no fault of theirs."

CATEGORIES = [{"id": id, "name": name, "meaning": _TEXTS["categories"][id]} for id, name in CATEGORY_NAMES.items()]


def instructions(kind: str, dataset: str, *, alike: bool) -> Node:
    text = _TEXTS["box-scores" if dataset == GAMES else kind]
    table = _TEXTS["games" if dataset == GAMES else "tables"]
    categories = [
        element("p", "If several categories fit, take the first:"),
        element("ol", *(element("li", element("b", each["name"]), f": {each['meaning']}") for each in CATEGORIES)),
    ]
    return element(
        "div",
        element("h2", text["title"]),
        element("ul", *(element("li", step) for step in (*text["steps"], *[_ALIKE] * alike, _SAVING))),
        *(categories if kind == "validation" else ()),
        element(
            "div.card",
            element("p", element("b", "Example")),
            None if kind == "best-worst" else grid(table["header"], table["rows"]),
            element("blockquote.as-typed", text["example"]),
            *(element("p", answer) for answer in text["answers"]),
        ),
    )
