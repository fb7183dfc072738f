"""Records from CSV, TSV and xlsx."""

from collections import Counter
from collections.abc import Callable, Sequence

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.grid import HeaderTest, Row, find_header
from numnlg.outputs.entry import Entry
from numnlg.outputs.fields import FieldChooser, Fields, is_id_name, is_output_name, looks_like_id

_SPILLED = "Put the output in double quotes, as a CSV library does: it seems to hold the delimiter."


def _has_ids(cells: Sequence[str]) -> bool:
    """Whether this row is a header with an id column, or a row of data with an id."""
    return sum(map(bool, cells)) > 1 and any(is_id_name(cell) or looks_like_id(cell) for cell in cells)


def _place(row: Row, delimited: bool) -> str:
    return f"{'line' if delimited else 'row'} {row.line}"


def _records(rows: Sequence[Row], fields: Fields, delimited: bool, width: int | None = None) -> list[Entry]:
    def fault(row: Row) -> str:
        spilled = delimited and width and any(row.cells[width:])
        return f"there are more cells than the header's {width}. {_SPILLED}" if spilled else ""

    return [
        Entry(
            _place(row, delimited),
            None if fields.id is None else row.cell(fields.id),
            row.cell(fields.output),
            fault(row),
        )
        for row in rows
    ]


def _ids_held(rows: Sequence[Row]) -> Counter[int]:
    return Counter(column for row in rows for column, cell in enumerate(row.cells) if looks_like_id(cell))


def _headed(header: Row, below: Sequence[Row], chooser: FieldChooser, delimited: bool) -> list[Entry]:
    limits.COLUMNS.check(len(header.cells), chooser.name)
    # Files that were joined together repeat their header.
    rows = [row for row in below if tuple(cell.lstrip("\ufeff") for cell in row.cells) != header.cells]
    held = _ids_held(rows)
    counts = [held[index] for index in range(len(header.cells))]
    return _records(rows, chooser.choose(header.cells, counts, _place(header, delimited)), delimited, len(header.cells))


def _headless(rows: Sequence[Row], chooser: FieldChooser, delimited: bool) -> list[Entry]:
    chooser.refuse_column()
    id = next((column for column, _ in _ids_held(rows).most_common(1)), None)
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell and column != id}
    if len(filled) != 1:
        raise InputError(
            f"{chooser.name}, {_place(rows[0], delimited)}: there is no header that says which column is the output. "
            "Add the header 'id,output', and put outputs in double quotes; or save one output a line as a .txt file."
        )
    return _records(rows, Fields(id, filled.pop()), delimited)


def grid_records(parse: Callable[[HeaderTest], list[Row]], chooser: FieldChooser, *, delimited: bool) -> list[Entry]:
    """`parse` reads the rows, given the test that tells it the right delimiter or sheet."""

    def names_output(cells: Sequence[str]) -> bool:
        return any(is_output_name(cell, chooser.column) or is_id_name(cell) for cell in cells)

    rows = parse(_has_ids)
    first = find_header(rows, _has_ids)
    if first is None:
        # Tried second, because a title such as "Predictions" would pass for a header.
        rows = parse(names_output)
        first = find_header(rows, names_output)
    elif any(map(looks_like_id, rows[first].cells)):
        # The data starts here. Above it is a header with names of its own, or a title, or nothing.
        while first and any(map(looks_like_id, rows[first - 1].cells)):
            first -= 1
        if not first or not any(rows[first - 1].cells[1:]):
            return _headless(rows[first:], chooser, delimited)
        first -= 1
    if first is None:
        return _headless(rows, chooser, delimited) if rows else []
    return _headed(rows[first], rows[first + 1 :], chooser, delimited)
