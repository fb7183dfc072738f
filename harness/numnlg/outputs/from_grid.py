"""Records from CSV, TSV and xlsx."""

from collections.abc import Callable, Sequence
from functools import partial

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.grid import HeaderTest, Row, find_header
from numnlg.files.json_text import JsonObject
from numnlg.outputs.clues import Clues, numbers_in
from numnlg.outputs.entry import Entry
from numnlg.outputs.names import is_id_name, is_output_name, is_prose
from numnlg.outputs.problems import quote

_SPILLED = "Put the output in double quotes, as a CSV library does: it seems to hold the delimiter."


def _has_ids(clues: Clues, cells: Sequence[str]) -> bool:
    """Whether this row is a header with an id column, or a row of data with an id."""
    return sum(map(bool, cells)) > 1 and any(is_id_name(cell) or clues.is_id(cell) for cell in cells)


def _is_number(cell: str) -> bool:
    return cell.lstrip("+-").replace(".", "", 1).isdigit()


def _headed(header: Row, below: Sequence[Row], name: str, unit: str) -> list[Entry]:
    # A sheet does not store an empty last cell, and nothing in it spills over.
    if unit == "row":
        header = Row(header.line, tuple(map(header.cell, range(max(len(row.cells) for row in (header, *below))))))
    width = len(header.cells)
    limits.COLUMNS.check(width, name)
    limits.GRID_CELLS.check(width * len(below), name)
    outputs = [cell for cell in header.cells if is_output_name(cell)]
    if twice := next((cell for at, cell in enumerate(outputs) if cell in outputs[:at]), None):
        raise InputError(f"{name}, {unit} {header.line}: two columns are called {quote(twice)}. Rename one.")
    # Of the columns without a name, the first may be an index. The others are a spreadsheet's margin.
    kept = [at for at, cell in enumerate(header.cells) if cell or any(row.cell(at) for row in below)]
    first_unnamed = next((at for at in kept if not header.cells[at]), None)
    names = {at: header.cells[at] or ("" if at == first_unnamed else f"column {at + 1}") for at in kept}
    fault = f"there are more cells than the header's {width}. {_SPILLED}"
    return [
        Entry(
            f"{unit} {row.line}",
            None,
            JsonObject([(label, row.cell(at)) for at, label in names.items()]),
            fault if any(row.cells[width:]) else "",
        )
        for row in below
        # Files that were joined together repeat their header.
        if any(row.cell(at).lstrip("\ufeff") != cell for at, cell in enumerate(header.cells))
    ]


def _headless(rows: Sequence[Row], clues: Clues, name: str, unit: str) -> list[Entry]:
    """One column of text, which ids or positions and then scores may come before."""
    filled = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    limits.GRID_CELLS.check(len(filled) * len(rows), name)
    cells = {at: [row.cell(at) for row in rows] for at in filled}
    key = max(filled, key=lambda at: sum(map(clues.is_id, cells[at])))
    is_key = any(map(clues.is_id, cells[key])) or (len(filled) > 1 and numbers_in(cells[key]))
    texts = [at for at in filled if not (is_key and (at == key or all(map(_is_number, cells[at]))))]
    if len(texts) != 1 or all(map(_is_number, cells[texts[0]])):
        raise InputError(
            f"{name}, {unit} {rows[0].line}: there is no header that says which column is the output. "
            "Add the header 'id,output', and put outputs in double quotes; or save one output a line as a .txt file."
        )
    return [Entry(f"{unit} {row.line}", row.cell(key) if is_key else None, row.cell(texts[0])) for row in rows]


def _opens_with_names(rows: Sequence[Row]) -> bool:
    """Whether the first row is a header with names of the user's own, or the `,0` that pandas gives a Series."""
    first, below = rows[0].cells, rows[1:]
    is_data = first[0].isdigit() and len(first) > 1
    return (
        bool(below)
        and not is_data
        and not any(map(is_prose, first))
        and all(any(map(is_prose, row.cells)) for row in below[:2])
        and not first[-1].endswith(".")
    )


def grid_records(
    parse: Callable[[HeaderTest], list[Row]], clues: Clues, name: str, column: str | None, unit: str
) -> list[Entry]:
    """`parse` reads the rows, given the test that tells it the right delimiter or sheet. `unit` is `line` or `row`."""

    def names_output(cells: Sequence[str]) -> bool:
        return any(is_output_name(cell, column) or is_id_name(cell) for cell in cells)

    has_ids = partial(_has_ids, clues)
    rows = parse(has_ids)
    first = find_header(rows, has_ids)
    if first is None:
        # Tried second, because a title such as "Predictions" would pass for a header.
        rows = parse(names_output)
        first = find_header(rows, names_output)
        if first is not None and any(names_output(row.cells) for row in rows[first + 1 : first + 2]):
            first += 1
    elif any(map(clues.is_id, rows[first].cells)):
        # The data starts here. Above it is a header with names of its own, or a title, or nothing.
        while first and any(map(clues.is_id, rows[first - 1].cells)):
            first -= 1
        if not first or not any(rows[first - 1].cells[1:]):
            return _headless(rows[first:], clues, name, unit)
        first -= 1
    if not rows:
        return []
    if first is None and not _opens_with_names(rows):
        return _headless(rows, clues, name, unit)
    return _headed(rows[first or 0], rows[(first or 0) + 1 :], name, unit)
