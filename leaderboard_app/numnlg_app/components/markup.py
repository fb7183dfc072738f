"""Elements as data. The browser builds them node by node, so a string in them can only ever be text."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import streamlit as st

Node = dict[str, Any]
Child = Node | str | None
PAGES_KEY = "pages"
"""Where the session keeps the pages that links may lead to, by path."""

_HERE = Path(__file__).parent
_COMPONENT = st.components.v2.component(
    "numnlg_markup",
    css="\n".join(path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("*.css"))),
    js=(_HERE / "markup.js").read_text(encoding="utf-8"),
)


def element(tag: str, *children: Child, **attributes: str | int | None) -> Node:
    """`element("td.number.best", "1.5", data_cell="0,1")`: classes follow the tag, and None is left out."""
    name, *classes = tag.split(".")
    given = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return {
        "tag": name,
        "attributes": given | ({"class": " ".join(classes)} if classes else {}),
        "children": [child for child in children if child],
    }


def link(text: str, href: str, **attributes: str | None) -> Node:
    """A link to a page of the app, from `address.url`, or to an http(s) address. The browser drops any other."""
    return element("a", text, href=href, **attributes)


def draw(*children: Child, key: str | None = None) -> None:
    """Put elements on the page. Links within the app need a `key` to be followed without loading it anew."""
    tree = element("div.root", *children, data_links="yes" if key else None)
    if not key:
        _COMPONENT(data=tree)
    elif followed := _COMPONENT(data=tree, key=key, on_follow_change=lambda: None).get("follow"):
        target = urlsplit(str(followed))
        if page := st.session_state.get(PAGES_KEY, {}).get(target.path.removeprefix("./")):
            st.switch_page(page, query_params=parse_qs(target.query))
