"""Plain tables of figures and text."""

from collections.abc import Collection, Iterable, Sequence

from numnlg_app.components.markup import Child, Node, element


def grid(header: Sequence[str], rows: Iterable[Sequence[Child]], *, numeric: Collection[int] = ()) -> Node:
    """A table whose columns `numeric` are right-aligned."""

    def line(tag: str, cells: Sequence[Child]) -> Node:
        return element("tr", *(element(tag + ".number" * (place in numeric), cell) for place, cell in enumerate(cells)))

    body = element("tbody", *(line("td", row) for row in rows))
    return element("div.scroll", element("table.grid", element("thead", line("th", header)), body))
