"""The paper's four ways to write a table as text. All are lower-cased, as in the paper."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from numnlg.errors import InputError
from numnlg.tables.data_table import DataRecord, data_table
from numnlg.tables.operations import Difference, OperationTable, operations_on
from numnlg.tables.table import Header, Table


@dataclass(frozen=True)
class _Content:
    """What the linearisations of one table are written from."""

    table: Table
    targeted: list[DataRecord]
    operations: OperationTable

    @classmethod
    def of(cls, table: Table) -> "_Content":
        records = data_table(table)
        return cls(table, [record for record in records if record.targeted], operations_on(records))

    @property
    def winners(self) -> list[DataRecord]:
        return [extreme.winner for extreme in self.operations.maxima]


def _join(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _subject(record: DataRecord) -> str:
    return _join(record.category, record.header)


def _measure(record: DataRecord) -> str:
    subject = _subject(record)
    return _join(record.metric or "value", subject and f"of {subject}")


def _introduction(table: Table) -> str:
    return _join(table.name or "the table", "shows", table.caption.rstrip(". ") or "results", ".")


def value_sentence(record: DataRecord) -> str:
    return f"{_measure(record)} is {record.cell.text} ."


def _largest(record: DataRecord) -> str:
    return f"has the largest {record.metric or 'value'} ({record.cell.text})"


def _difference_sentence(difference: Difference) -> str:
    relation = "larger than" if difference.value > 0 else "smaller than" if difference.value < 0 else "equal to"
    return f"{_measure(difference.first)} is {relation} {_subject(difference.second)} ."


def _listed(title: str, items: Iterable[str]) -> list[str]:
    distinct = [item for item in dict.fromkeys(items) if item]
    return [f"{title}: {', '.join(distinct)}."] if distinct else []


def _names(headers: tuple[Header, ...], table: Table) -> list[str]:
    unnamed = {*table.metrics, "-"}
    return [_join(*(label for label in header if label not in unnamed)) for header in headers]


def _naive(content: _Content) -> list[str]:
    table = content.table
    return [
        f"caption: {_join(table.name, table.caption.rstrip('. '))}.",
        *_listed("row name", _names(table.row_headers, table)),
        *_listed("column name", _names(table.column_headers, table)),
        *_listed("metric", table.metrics),
        f"value: {' '.join(record.cell.text for record in content.targeted)}.",
    ]


def _data(content: _Content) -> list[str]:
    return [_introduction(content.table), *map(value_sentence, content.targeted)]


def _ops(content: _Content) -> list[str]:
    return [
        _introduction(content.table),
        *(_join(each.header, _largest(each), each.category and f"of {each.category}", ".") for each in content.winners),
    ]


def _data_ops(content: _Content) -> list[str]:
    return [*_data(content), *(_join(_subject(each), _largest(each), ".") for each in content.winners)]


_LINEARISERS: dict[str, Callable[[_Content], list[str]]] = {
    "naive": _naive,
    "data": _data,
    "ops": _ops,
    "data-ops": _data_ops,
}
_ENDING_IN_DIFFERENCES = ("ops", "data-ops")
LINEARISATIONS = tuple(_LINEARISERS)


def linear_facts(table: Table, representation: str) -> list[str]:
    """A linearisation in pieces, caption first, so that a model with little room can drop whole facts."""
    if representation not in _LINEARISERS:
        raise InputError(f"There is no linearisation '{representation}'. Choose from: {', '.join(LINEARISATIONS)}.")
    content = _Content.of(table)
    facts = _LINEARISERS[representation](content)
    if representation in _ENDING_IN_DIFFERENCES:
        facts += map(_difference_sentence, content.operations.differences)
    return [fact.lower() for fact in facts]


def representative_facts(table: Table) -> set[str]:
    """A few facts a cell, which hold every run of four words that a fact of any linearisation holds.

    Three words stand between the cells of a difference, so no such run depends on which cells are paired.
    """
    content = _Content.of(table)
    facts = [fact for lineariser in _LINEARISERS.values() for fact in lineariser(content)]
    facts += map(_difference_sentence, content.operations.representative_differences())
    return {fact.lower() for fact in facts}


def linearise(table: Table, representation: str) -> str:
    """The table as one line of text: `naive`, `data`, `ops` or `data-ops`."""
    return " ".join(linear_facts(table, representation))
