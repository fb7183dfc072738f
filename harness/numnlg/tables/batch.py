"""The input of `numnlg check --batch`: JSON Lines, each a text with its table."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, StrictBool, ValidationError

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.decode import read_text
from numnlg.files.json_text import json_values
from numnlg.tables.from_rows import table_from_rows
from numnlg.tables.table import Table

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_FORM = 'A line looks like {"id": "a", "header": ["Model", "F1"], "rows": [["Ours", "82.4"]], "text": "…"}.'


class _Line(BaseModel, coerce_numbers_to_str=True):
    id: Any = None
    text: str | None
    caption: str | None = None
    header: list[str | None] | list[list[str | None]] | None = None
    rows: list[list[str | StrictBool | None]] | None = None
    ours: list[str] | str | None = None


@dataclass(frozen=True)
class BatchItem:
    place: str
    """Its file and line, for messages."""
    id: object
    text: str
    table: Table | None
    """None where the line has no `rows`, and means the data set's table of its id."""
    header_columns: int
    """How many columns of `rows` became row headers. Add it to a column of the table to index `rows`."""
    ours: tuple[str, ...]


def _check_size(fields: dict[str, object], place: str) -> None:
    """Before validation, which takes far more memory for a faulty cell than the cell does."""
    lists = [value for name in ("header", "rows", "ours") if isinstance(value := fields.get(name), list)]
    cells = [cell for items in lists for item in items for cell in (item if isinstance(item, list) else [item])]
    limits.TABLE_CELLS.check(len(cells), f"{place}: the table")
    texts = (text for text in (fields.get("caption"), *cells) if isinstance(text, str))
    limits.TABLE_LENGTH.check(sum(map(len, texts)), f"{place}: the table")


def _item(fields: object, place: str) -> BatchItem:
    if not isinstance(fields, dict):
        raise InputError(f"{place}: this is not a JSON object. {_FORM}")
    _check_size(fields, place)
    try:
        line = _Line.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f'{place}: "{first["loc"][0]}" is missing or has the wrong form ({first["msg"]}). {_FORM}'
        ) from error
    # JSON can hold half of an emoji, which no terminal can print.
    text = _SURROGATE.sub("\ufffd", line.text or "")
    limits.OUTPUT_LENGTH.check(len(text), f"{place}: the text")
    ours = (line.ours,) if isinstance(line.ours, str) else tuple(line.ours or ())
    if line.rows is None:
        if not isinstance(line.id, str):
            raise InputError(f'{place}: there is no "rows", and no "id" of a table in the data set. {_FORM}')
        return BatchItem(place, line.id, text, None, 0, ours)
    if line.header is None:
        raise InputError(f'{place}: there is "rows" but no "header". {_FORM}')
    levels: list[Any] = line.header if line.header and isinstance(line.header[0], list) else [line.header]
    grid = [["✓" if cell is True else cell or "" for cell in row] for row in (*levels, *line.rows)]
    limits.TABLE_CELLS.check(len(grid) * max(map(len, grid)), f"{place}: the table")
    table, header_columns = table_from_rows(grid[: len(levels)], grid[len(levels) :], line.caption or "")
    return BatchItem(place, line.id, text, table, header_columns, ours)


def read_batch(path: Path | str) -> list[tuple[BatchItem, Any]]:
    """Each line as an item, with its own fields beside it. A JSON list of such objects works too."""
    items = []
    for found in json_values(read_text(path), str(path)):
        if found.fault:
            raise InputError(f"{path}, line {found.line}: {found.fault}")
        members = (
            zip(found.member_lines(), found.value, strict=False)
            if isinstance(found.value, list)
            else [(found.line, found.value)]
        )
        items += [(_item(fields, f"{path}, line {line}"), fields) for line, fields in members]
    if not items:
        raise InputError(f"{path} is empty. {_FORM}")
    return items
