"""A table of results: a caption, headers of any depth on both axes, and cells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from numnlg.errors import InputError, require_type
from numnlg.tables.cell import Cell, parse_cell

Axis = Literal["row", "column"]
Header = tuple[str, ...]
"""The labels of one row or column, from the outermost level inwards."""

_NAME = re.compile(r"\W*(?:[^\W\d]|\d+-?[^\W\d]{2})")
_FREE_DECIMAL = re.compile(r"(?<![\w.-])\d*\.\d")


def label_key(label: str) -> str:
    """A label without the differences of case and spacing that mean nothing."""
    return "".join(label.casefold().split())


@dataclass(frozen=True)
class Doubt:
    """Some cells that may not have been read as they were meant."""

    cause: str
    """Such as `has no name`. It is said of the row, or of the cell where there is just one."""
    row: int
    column: int | None = None
    """None for the whole row."""


@dataclass(frozen=True)
class Table:
    """Build one with `Table.build`, which parses the cells and squares the grid."""

    caption: str
    row_headers: tuple[Header, ...]
    column_headers: tuple[Header, ...]
    rows: tuple[tuple[Cell, ...], ...]
    name: str = ""
    """How the paper refers to the table, such as `Table 2`."""
    metrics: tuple[str, ...] = ()
    """The metric of each column, or of each row; empty where they are not known."""
    metrics_axis: Axis = "column"
    targets: tuple[str, ...] = ()
    """The header labels that the description should be about."""
    doubts: tuple[Doubt, ...] = ()
    """What the reader could not make out, beyond what the cells themselves show."""

    @classmethod
    def build(
        cls,
        *,
        row_headers: Sequence[str | Sequence[str]],
        column_headers: Sequence[str | Sequence[str]],
        contents: Sequence[Sequence[str]],
        caption: str = "",
        name: str = "",
        metrics: Sequence[str] = (),
        metrics_axis: Axis = "column",
        targets: Sequence[str] = (),
    ) -> "Table":
        """Short rows get empty cells at their end; rows and columns without a header get an empty one."""
        for what, text in (("caption", caption), ("name", name)):
            require_type(text, str, f"The {what}", "Give a string.")
        row_headers, column_headers = _listed(row_headers, "row_headers"), _listed(column_headers, "column_headers")
        contents = [_texts(row, "A row of contents") for row in _listed(contents, "contents")]
        height = max(len(row_headers), len(contents))
        width = max([len(column_headers), *map(len, contents)])
        grid = [*contents, *[()] * (height - len(contents))]
        return cls(
            caption=caption.strip(),
            row_headers=_headers(row_headers, height),
            column_headers=_headers(column_headers, width),
            rows=tuple(
                tuple(parse_cell(row[j] if j < len(row) else "", i, j) for j in range(width))
                for i, row in enumerate(grid)
            ),
            name=name.strip(),
            metrics=_texts(metrics, "metrics"),
            metrics_axis=metrics_axis,
            targets=_texts(targets, "targets"),
        )

    def cells(self) -> Iterator[Cell]:
        """Every cell, row by row."""
        for row in self.rows:
            yield from row

    @cached_property
    def all_doubts(self) -> tuple[Doubt, ...]:
        """The reader's doubts, and one for each cell with digits that gave no number.

        A name such as `VGG16` in a row or a column of words is no such cell.
        """
        numbers = [cell for cell in self.cells() if cell.number is not None]
        rows, columns = {cell.row for cell in numbers}, {cell.column for cell in numbers}

        def is_name(cell: Cell) -> bool:
            if cell.row in rows and cell.column in columns:
                return False
            is_title = (
                len(row := self.rows[cell.row]) > 1 and cell.text == row[0].text == row[-1].text and " " in cell.text
            )
            return is_title or bool(_NAME.match(cell.text) and not _FREE_DECIMAL.search(cell.text))

        garbled = (cell for cell in self.cells() if cell.number is None and any(map(str.isdecimal, cell.text)))
        found = (Doubt("has digits but gave no number", cell.row, cell.column) for cell in garbled if not is_name(cell))
        return (*self.doubts, *found)

    @cached_property
    def unread(self) -> frozenset[tuple[int, int]]:
        """The (row, column) of each cell whose content is in doubt. No verdict may rest on one, or overlook one."""
        return frozenset(
            (doubt.row, column)
            for doubt in self.all_doubts
            for column in (range(len(self.column_headers)) if doubt.column is None else (doubt.column,))
        )

    def headers(self, axis: Axis) -> tuple[Header, ...]:
        return self.row_headers if axis == "row" else self.column_headers

    def metric_of(self, cell: Cell) -> str:
        index = cell.row if self.metrics_axis == "row" else cell.column
        return self.metrics[index] if index < len(self.metrics) else ""

    def is_targeted(self, cell: Cell) -> bool:
        """Whether a target names the cell's row or column. Where no target names any, every cell is targeted."""
        rows, columns = self._targeted
        return cell.row in rows or cell.column in columns or not (rows or columns)

    @cached_property
    def _targeted(self) -> tuple[set[int], set[int]]:
        wanted = set(map(label_key, self.targets))
        rows, columns = (
            {index for index, header in enumerate(headers) if wanted.intersection(map(label_key, header))}
            for headers in (self.row_headers, self.column_headers)
        )
        return rows, columns


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _listed(values: Any, what: str) -> list[Any]:
    if not _is_list(values):
        raise InputError(f"{what} is of the type {type(values).__name__}. Give a list.")
    return list(values)


def _texts(values: Any, what: str) -> tuple[str, ...]:
    """Numbers are taken as they print, and None as empty."""
    return tuple("" if value is None else str(value).strip() for value in _listed(values, what))


def _headers(headers: Sequence[str | Sequence[str]], count: int) -> tuple[Header, ...]:
    paths = [header if _is_list(header) else (header,) for header in headers]
    return tuple(_texts(path, "A header") for path in paths) + ((),) * (count - len(paths))
