"""Telling the user how a table was read."""

from itertools import pairwise

from numnlg.tables.cell import Cell
from numnlg.tables.table import Header, Table

_MOST_LISTED = 10
_LONGEST = 60


def _names(headers: tuple[Header, ...]) -> list[str]:
    """Each header without the labels that all share, such as `Model`."""
    shared = set.intersection(*map(set, headers)) if len(headers) > 1 else set()
    # Where a row has a tick, its label repeats the title of the column.
    kept = (
        (label for before, label in pairwise(("", *header)) if label not in shared or label == before)
        for header in headers
    )
    return [" / ".join(dict.fromkeys(filter(None, labels))) for labels in kept]


def _reading(cell: Cell) -> str:
    if cell.number is None:
        return cell.text
    parts = [f"{cell.bound}{cell.digits}{' ' * cell.unit.isalpha()}{cell.unit}{cell.marks}"]
    if cell.spread is not None:
        parts.append(f"± {cell.spread:g}")
    if further := [f"{number:g}" for number in cell.further if number != cell.value or number == cell.number]:
        parts.append(f"({', '.join(further)})")
    if cell.value != cell.number:
        parts.append(f"= {cell.value:g}")
    return " ".join(parts)


def as_read(table: Table) -> tuple[list[str], list[list[str]]]:
    """A header and rows that show each cell's parts as they were understood. A `?` marks a cell in doubt."""
    rows = [
        [name, *("? " * ((cell.row, cell.column) in table.unread) + _reading(cell) for cell in cells)]
        for name, cells in zip(_names(table.row_headers), table.rows, strict=True)
    ]
    return ["", *(" / ".join(header) for header in table.column_headers)], rows


def doubt_messages(table: Table, name: str) -> list[str]:
    """A sentence for each of the first doubts about the table that is called `name`, and one on what follows."""
    if not table.all_doubts:
        return []
    rows, columns = _names(table.row_headers), _names(table.column_headers)
    messages = []
    for doubt in table.all_doubts[:_MOST_LISTED]:
        place = f"row {doubt.row + 1}" + f" ({rows[doubt.row][:_LONGEST]})" * bool(rows[doubt.row])
        if doubt.column is not None:
            column = columns[doubt.column][:_LONGEST] or f"column {doubt.column + 1}"
            place = f"'{table.rows[doubt.row][doubt.column].text[:_LONGEST]}' in {place} under {column}"
        messages.append(f"{name}: {place} {doubt.cause}.")
    more = len(table.all_doubts) - _MOST_LISTED
    others = f" There are {more:,} more such places." * (more > 0)
    return [*messages, f"{name} was read only in part, so claims that depend on those cells stay undecided.{others}"]
