"""Plain tables of figures and text."""

from collections.abc import Collection, Iterable, Sequence

from numnlg_app.components.markup import Child, Node, element


def unbroken(title: str) -> Child:
    """A title such as ROUGE-L is not broken at its hyphen."""
    return title if " " in title else element("span.nowrap", title)


def grid(
    header: Sequence[str], rows: Iterable[Sequence[Child]], *, numeric: Collection[int] = (), cards: int = 0
) -> Node:
    """A table whose columns `numeric` are right-aligned.

    On a narrow screen the first column stays in view. With `cards`, each row becomes a card there instead, which that
    many of its cells head.
    """

    def line(tag: str, cells: Sequence[Child]) -> Node:
        labels = [title if cards and tag == "td" and place >= cards else None for place, title in enumerate(header)]
        drawn = (
            element(tag + ".number" * (place in numeric), cell, data_label=labels[place])
            for place, cell in enumerate(cells)
        )
        return element("tr", *drawn)

    body = element("tbody", *(line("td", row) for row in rows))
    table = element(
        "table.grid" + (".as-cards" if cards else ".plain"),
        element("thead", line("th", [*map(unbroken, header)])),
        body,
    )
    return element("div.scroll", table)
