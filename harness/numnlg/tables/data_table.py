"""The paper's data table: one record a cell, with its header, header category, metric and target flag."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from numnlg.tables.cell import Cell
from numnlg.tables.table import Axis, Header, Table, label_key

_OTHER: dict[Axis, Axis] = {"row": "column", "column": "row"}


@dataclass(frozen=True)
class DataRecord:
    cell: Cell
    header: str
    """The cell's row and column labels, without the category and the metric: `our model dev`."""
    category: str
    """The labels that all rows, or all columns, share: `model`."""
    metric: str
    targeted: bool
    setting: tuple[tuple[str, ...], int]
    """The labels of the block (a data set, say) and the line of the table that the cell is compared within."""


def _is_blank(label: str) -> bool:
    return not label.strip("-–— ")


@lru_cache(maxsize=4096)
def _words(label: str) -> str:
    return "".join(filter(str.isalnum, label.casefold())) or label


def _categories(headers: tuple[Header, ...]) -> list[str]:
    """Labels that every header has above its last level."""
    if not headers:
        return []
    shared = set.intersection(*(set(header[:-1]) for header in headers))
    return [label for label in dict.fromkeys(headers[0]) if label in shared and not _is_blank(label)]


def _target_levels(table: Table, axis: Axis) -> list[int]:
    """The levels of this axis at which a target tells some headers from the others."""
    headers = table.headers(axis)
    wanted = set(map(label_key, table.targets)) - set(map(label_key, [*table.metrics, *_categories(headers)]))
    return [level for header in headers for level, label in enumerate(header) if label_key(label) in wanted]


def compared_axis(table: Table) -> Axis:
    """The axis along which the compared systems lie."""
    usual = _OTHER[table.metrics_axis]
    candidates = [axis for axis in (usual, table.metrics_axis) if len(table.headers(axis)) > 1]
    return next((axis for axis in candidates if _target_levels(table, axis)), candidates[0] if candidates else usual)


def _setting_levels(table: Table, axis: Axis) -> list[int]:
    """Levels of the compared axis that are settings, because most systems recur under several of their labels.

    That tells `WN18 > TransE` (a data set, under which every system returns) from `Abstractive > PtGen` (a family).
    """
    headers = table.headers(axis)
    depth = min(map(len, headers), default=0)
    if depth < 2:
        return []
    targeted = [level for level in _target_levels(table, axis) if level < depth]
    systems = max(targeted or range(depth), key=lambda level: (len({header[level] for header in headers}), level))
    levels = []
    for level in range(depth):
        seen = defaultdict(set)
        for header in headers:
            if not _is_blank(header[systems]):
                seen[header[systems]].add(header[level])
        if 2 * sum(len(labels) > 1 for labels in seen.values()) > len(seen) > 1:
            levels.append(level)
    return levels


def data_table(table: Table) -> list[DataRecord]:
    """A record for every cell that has a value, row by row."""
    categories = [*_categories(table.row_headers), *_categories(table.column_headers)]
    metrics = set(map(_words, table.metrics))
    category = " ".join(label for label in dict.fromkeys(categories) if _words(label) not in metrics)
    axis = compared_axis(table)
    levels = _setting_levels(table, axis)
    records = []
    for cell in table.cells():
        if cell.is_blank:
            continue
        row, column = table.row_headers[cell.row], table.column_headers[cell.column]
        metric = table.metric_of(cell)
        labels = [label for label in (*row, *column) if not _is_blank(label) and _words(label) != _words(metric)]
        own, across = (row, cell.column) if axis == "row" else (column, cell.row)
        records.append(
            DataRecord(
                cell=cell,
                header=" ".join(label for label in labels if label not in categories),
                category=category,
                metric=metric,
                targeted=table.is_targeted(cell),
                # By position, since some tables repeat a header over columns that measure different things.
                setting=(tuple(own[level] for level in levels), across),
            )
        )
    return records
