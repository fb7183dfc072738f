"""Elements as data. The browser builds them node by node, so a string in them can only ever be text."""

import re
from html import escape
from typing import Any

from numnlg_app.browser_code import component

Node = dict[str, Any]
Child = Node | str | None

_COMPONENT = component("numnlg_markup", "markup.js")


def element(tag: str, *children: Child, **attributes: str | int | None) -> Node:
    """`element("td.number.best", "1.5", data_cell="0,1")`: classes follow the tag, and None is left out."""
    name, *classes = tag.split(".")
    given = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return {
        "tag": name,
        "attributes": given | ({"class": " ".join(classes)} if classes else {}),
        "children": [child for child in children if child],
    }


def link(text: Child, href: str, **attributes: str | None) -> Node:
    """A link to a page of the app, from `address.url`, or to an http(s) address. The browser drops any other."""
    return element("a", text, href=href, **attributes)


def to_html(node: Node | str) -> str:
    """For a page without the app. Its links lead within the page, or to an http(s) address."""
    if isinstance(node, str):
        return escape(node)
    attributes = "".join(
        f' {name}="{escape(str(value))}"'
        for name, value in node["attributes"].items()
        if name != "href" or re.match("#|https?://", value, re.IGNORECASE)
    )
    return f"<{node['tag']}{attributes}>{''.join(map(to_html, node['children']))}</{node['tag']}>"


def draw(*children: Child, key: str | None = None) -> None:
    """Put elements on the page. Two drawings of the same content on one page need keys."""
    _COMPONENT(data=element("div.root", *children), key=key)
