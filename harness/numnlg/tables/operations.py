"""The paper's operation table: maxima, minima and differences, worked out beforehand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import product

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

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        """A targeted cell minus one that is not, for each pair. Where all are targeted, the largest minus each."""
        return tuple(Difference(*pair) for maximum in self.maxima for pair in product(*_sides(maximum)))

    def representative_differences(self) -> Iterator[Difference]:
        """A few differences a cell, in which each cell is larger, equal or smaller if it is so in any of them."""
        for firsts, seconds in map(_sides, self.maxima):
            yield from (Difference(first, second) for first, second in _telling_pairs(firsts, seconds))
            yield from (Difference(first, second) for second, first in _telling_pairs(seconds, firsts))


def _value(record: DataRecord) -> float:
    return record.cell.value or 0.0


def _sides(maximum: Extreme) -> tuple[list[DataRecord], list[DataRecord]]:
    """The cells that are subtracted from, and those that are subtracted."""
    if others := [record for record in maximum.among if not record.targeted]:
        return [record for record in maximum.among if record.targeted], others
    return [maximum.winner], [record for record in maximum.among if record is not maximum.winner]


def _telling_pairs(records: list[DataRecord], rivals: list[DataRecord]) -> list[tuple[DataRecord, DataRecord]]:
    """Each record with the smallest rival, with the largest, and with one that equals it."""
    by_value = {_value(rival): rival for rival in rivals}
    ends = (min(by_value), max(by_value)) if by_value else ()
    return [(record, by_value[value]) for record in records for value in {*ends, _value(record)} if value in by_value]


def _comparable_groups(records: Sequence[DataRecord]) -> list[tuple[DataRecord, ...]]:
    groups = defaultdict(list)
    for record in records:
        if record.cell.value is not None:
            groups[record.metric, record.setting].append(record)
    blocks = {block: place for place, block in enumerate(dict.fromkeys(block for _, (block, _) in groups))}
    ordered = sorted(groups.values(), key=lambda group: (blocks[group[0].setting[0]], group[0].setting[1]))
    return [tuple(group) for group in ordered if any(record.targeted for record in group)]


def operations_on(records: Sequence[DataRecord]) -> OperationTable:
    """As `operation_table`, for a caller that has the data table already."""
    maxima, minima = [], []
    for group in _comparable_groups(records):
        maxima.append(Extreme(max(group, key=lambda record: (_value(record), record.targeted)), group))
        minima.append(Extreme(min(group, key=lambda record: (_value(record), not record.targeted)), group))
    return OperationTable(tuple(maxima), tuple(minima))


def operation_table(table: Table) -> OperationTable:
    """Operations over the cells that share a metric and setting with a targeted cell, so a non-target can win."""
    return operations_on(data_table(table))
