"""A table of results as a paper would print it: headers of several levels joined, and targeted cells marked."""

from collections.abc import Sequence
from itertools import groupby

from numnlg.tables import Header, Table
from numnlg_app.components.markup import Node, element

Span = tuple[str, int, int]
"""A label, the number of rows or columns that it heads, and the number of levels that it takes up."""

# In characters.
_HALF_SCREEN, _LONGEST_LABELS, _PADDING = 100, 40, 2.5


def _spans(headers: Sequence[Header]) -> tuple[dict[tuple[int, int], Span], int]:
    """The header cells by (level, first row or column), and the number of levels."""
    paths = [tuple(label for label in header if label not in ("", "-")) or ("",) for header in headers]
    depth = max(map(len, paths), default=1)
    spans = {}
    for level in range(depth):
        # A last label is never joined with its neighbour's, since two columns may have the same name.
        keys = [path[: level + 1] if level + 1 < len(path) else place for place, path in enumerate(paths)]
        for _, group in groupby(range(len(paths)), key=keys.__getitem__):
            first, *others = group
            if level < len(path := paths[first]):
                spans[level, first] = (path[level], 1 + len(others), depth - level if level + 1 == len(path) else 1)
    return spans, depth


def _metric_headers(table: Table) -> tuple[Sequence[Header], Sequence[Header]]:
    """Row and column headers, with the metrics added where they differ and the headers do not name them."""
    rows, columns = table.row_headers, table.column_headers
    headers = table.headers(table.metrics_axis)
    if len(set(table.metrics)) < 2 or len(table.metrics) != len(headers):
        return rows, columns
    named = [
        header if metric.casefold() in " ".join(header).casefold() else (*header, metric)
        for header, metric in zip(headers, table.metrics, strict=True)
    ]
    return (named, columns) if table.metrics_axis == "row" else (rows, named)


def _with_stub(headers: Sequence[Header]) -> tuple[str, Sequence[Header]]:
    """A first level that all rows share, such as `Model`, belongs in the corner above them."""
    if len({header[:1] for header in headers}) == 1 and all(any(header[1:]) for header in headers):
        return headers[0][0], [header[1:] for header in headers]
    return "", headers


def is_wide(table: Table) -> bool:
    """Whether it would take more than half of a laptop's screen."""
    _, rows = _with_stub(table.row_headers)
    labels = min(_LONGEST_LABELS, max((len(" ".join(header)) for header in rows), default=0))
    columns = (
        max(len(text) for text in (*(header or ("",))[-1].split(), *(row[index].text for row in table.rows), ""))
        for index, header in enumerate(table.column_headers)
    )
    return labels + sum(width + _PADDING for width in columns) > _HALF_SCREEN


def _has_targets(table: Table) -> bool:
    """Whether the targets single out some of the cells."""
    return not all(map(table.is_targeted, table.cells()))


def table_figure(table: Table, *, mark_targets: bool = True) -> Node:
    """The caption and the table, for `draw`. Findings drawn in the same call light up its cells."""
    marked = mark_targets and _has_targets(table)
    row_headers, column_headers = _metric_headers(table)
    stub, row_headers = _with_stub(row_headers)
    (rows, row_depth), (columns, column_depth) = _spans(row_headers), _spans(column_headers)
    head: list[list[Node]] = [[] for _ in range(column_depth)]
    head[0].append(element("td.stub", stub, rowspan=column_depth, colspan=row_depth))
    for (level, _), (label, count, levels) in columns.items():
        head[level].append(element("th" + ".group" * (count > 1), label, colspan=count, rowspan=levels, scope="col"))
    body = []
    for index, cells in enumerate(table.rows):
        labels = [rows[level, index] for level in range(row_depth) if (level, index) in rows]
        starts_group = index > 0 and len(labels) > 1
        body.append(
            element(
                "tr" + ".ruled" * starts_group,
                *(
                    element("th", element("div", label), rowspan=count, colspan=levels, scope="row")
                    for label, count, levels in labels
                ),
                *(
                    element(
                        "td" + ".targeted" * (marked and table.is_targeted(cell)),
                        cell.text,
                        data_cell=f"{index},{cell.column}",
                    )
                    for cell in cells
                ),
            )
        )
    drawn = element(
        "table.results", element("thead", *(element("tr", *line) for line in head)), element("tbody", *body)
    )
    targets = f" Cells that the description should be about: {', '.join(table.targets)}."
    return element(
        "figure",
        element("figcaption.as-typed", element("b", f"{table.name}: ") if table.name else None, table.caption),
        element("div.scroll", drawn, tabindex=0),
        element("p.note", element("span.targeted.swatch", "Shaded and bold"), targets) if marked else None,
    )
