"""Records from CSV, TSV and xlsx."""

from collections import Counter
from collections.abc import Callable, Sequence

from numnlg.errors import InputError
from numnlg.files.grid import HeaderTest, Row, find_header
from numnlg.outputs.fields import FieldChooser, is_id_name, is_output_name, looks_like_id
from numnlg.outputs.record import Record

_SPILLED = "Put the output in double quotes, as a CSV library does: it seems to hold the delimiter."


def has_ids(cells: Sequence[str]) -> bool:
    """Whether this row is a header with an id column, or a row of data with an id."""
    return sum(map(bool, cells)) > 1 and any(is_id_name(cell) or looks_like_id(cell) for cell in cells)


def _records(rows: Sequence[Row], id: int | None, output: int, width: int | None) -> list[Record]:
    return [
        Record(
            f"line {row.line}",
            None if id is None else row.cell(id),
            row.cell(output),
            f"there are {len(row.cells)} cells, not {width}. {_SPILLED}" if width and any(row.cells[width:]) else "",
        )
        for row in rows
    ]


def _ids_held(rows: Sequence[Row]) -> Counter[int]:
    return Counter(column for row in rows for column, cell in enumerate(row.cells) if looks_like_id(cell))


def _headed(header: Row, below: Sequence[Row], chooser: FieldChooser, delimited: bool) -> list[Record]:
    # Files that were joined together repeat their header.
    rows = [row for row in below if [cell.lstrip("\ufeff") for cell in row.cells] != list(header.cells)]
    held = _ids_held(rows)
    fields = chooser.choose(header.cells, [held[index] for index in range(len(header.cells))], f"line {header.line}")
    return _records(rows, fields.id, fields.output, len(header.cells) if delimited else None)


def _headless(rows: Sequence[Row], chooser: FieldChooser) -> list[Record]:
    chooser.refuse_column()
    id = next((column for column, _ in _ids_held(rows).most_common(1)), None)
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell and column != id}
    if len(filled) != 1:
        raise InputError(
            f"{chooser.name}, line {rows[0].line}: there is no header that says which column is the output. Add the "
            "header 'id,output', and put outputs in double quotes; or save one output a line as a .txt file."
        )
    return _records(rows, id, filled.pop(), None)


def grid_records(parse: Callable[[HeaderTest], list[Row]], chooser: FieldChooser, *, delimited: bool) -> list[Record]:
    """`parse` reads the rows, given the test that tells it the right delimiter or sheet."""

    def names_output(cells: Sequence[str]) -> bool:
        return any(is_output_name(cell, chooser.column) for cell in cells)

    rows = parse(has_ids)
    first = find_header(rows, has_ids)
    if first is None:
        # Tried second, because a title such as "Predictions" would pass for a header.
        rows = parse(names_output)
        first = find_header(rows, names_output)
    elif any(map(looks_like_id, rows[first].cells)):
        while first and any(map(looks_like_id, rows[first - 1].cells)):
            first -= 1
        if not (first and names_output(rows[first - 1].cells) and len(rows[first - 1].cells) > 1):
            return _headless(rows[first:], chooser)
        first -= 1
    if first is None:
        return _headless(rows, chooser) if rows else []
    return _headed(rows[first], rows[first + 1 :], chooser, delimited)
