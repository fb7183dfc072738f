"""The paper's operation table: maxima, minima and differences, worked out beforehand."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from numnlg.tables.data_table import DataRecord, data_table
from numnlg.tables.table import Table


@dataclass(frozen=True)
class Extreme:
    """The largest or smallest of some comparable cells. In a tie a targeted cell wins."""

    winner: DataRecord
    among: tuple[DataRecord, ...]


@dataclass(frozen=True)
class Difference:
    """`first` minus `second`."""

    first: DataRecord
    second: DataRecord

    @property
    def value(self) -> float:
        return float(self.text) if self._same_unit else _value(self.first) - _value(self.second)

    @property
    def text(self) -> str:
        """The difference as exactly as the cells are printed, in their unit where they share one."""
        if not self._same_unit:
            return f"{self.value:.10g}"
        first, second = (Decimal(record.cell.digits.replace(",", "")) for record in (self.first, self.second))
        return f"{first - second:f}"

    @property
    def _same_unit(self) -> bool:
        return self.first.cell.unit == self.second.cell.unit


@dataclass(frozen=True)
class OperationTable:
    maxima: tuple[Extreme, ...]
    minima: tuple[Extreme, ...]
    differences: tuple[Difference, ...]


def _value(record: DataRecord) -> float:
    return record.cell.value or 0.0


def _comparable_groups(table: Table) -> list[tuple[DataRecord, ...]]:
    groups = defaultdict(list)
    for record in data_table(table):
        if record.cell.value is not None:
            groups[record.metric, record.setting].append(record)
    blocks = list(dict.fromkeys(block for _, (block, _) in groups))
    ordered = sorted(groups.values(), key=lambda group: (blocks.index(group[0].setting[0]), group[0].setting[1]))
    return [tuple(group) for group in ordered if any(record.targeted for record in group)]


def operation_table(table: Table) -> OperationTable:
    """Operations over the cells that share a metric and setting with a targeted cell, so a non-target can win.

    A difference is a targeted cell minus one that is not. Where all are targeted, it is the largest minus each other.
    """
    maxima, minima, differences = [], [], []
    for group in _comparable_groups(table):
        largest = max(group, key=lambda record: (_value(record), record.targeted))
        maxima.append(Extreme(largest, group))
        minima.append(Extreme(min(group, key=lambda record: (_value(record), not record.targeted)), group))
        if others := [record for record in group if not record.targeted]:
            differences += [Difference(record, other) for record in group if record.targeted for other in others]
        else:
            differences += [Difference(largest, other) for other in group if other is not largest]
    return OperationTable(tuple(maxima), tuple(minima), tuple(differences))
