"""The paper's four ways to write a table as text. All are lower-cased, as in the paper."""

from collections.abc import Callable, Iterable

from numnlg.errors import InputError
from numnlg.tables.data_table import DataRecord, data_table
from numnlg.tables.operations import Difference, operation_table
from numnlg.tables.table import Header, Table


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
    return [_join(*(label for label in header if label not in (*table.metrics, "-"))) for header in headers]


def _naive(table: Table) -> list[str]:
    values = [record.cell.text for record in data_table(table) if record.targeted]
    return [
        f"caption: {_join(table.name, table.caption.rstrip('. '))}.",
        *_listed("row name", _names(table.row_headers, table)),
        *_listed("column name", _names(table.column_headers, table)),
        *_listed("metric", table.metrics),
        f"value: {' '.join(values)}.",
    ]


def _data(table: Table) -> list[str]:
    return [_introduction(table), *(value_sentence(record) for record in data_table(table) if record.targeted)]


def _ops(table: Table) -> list[str]:
    operations = operation_table(table)
    winners = [extreme.winner for extreme in operations.maxima]
    return [
        _introduction(table),
        *(_join(each.header, _largest(each), each.category and f"of {each.category}", ".") for each in winners),
        *map(_difference_sentence, operations.differences),
    ]


def _data_ops(table: Table) -> list[str]:
    operations = operation_table(table)
    return [
        *_data(table),
        *(_join(_subject(extreme.winner), _largest(extreme.winner), ".") for extreme in operations.maxima),
        *map(_difference_sentence, operations.differences),
    ]


_LINEARISERS: dict[str, Callable[[Table], list[str]]] = {
    "naive": _naive,
    "data": _data,
    "ops": _ops,
    "data-ops": _data_ops,
}
LINEARISATIONS = tuple(_LINEARISERS)


def linear_facts(table: Table, representation: str) -> list[str]:
    """A linearisation in pieces, caption first, so that a model with little room can drop whole facts."""
    if representation not in _LINEARISERS:
        raise InputError(f"There is no linearisation '{representation}'. Choose from: {', '.join(LINEARISATIONS)}.")
    return [fact.lower() for fact in _LINEARISERS[representation](table)]


def linearise(table: Table, representation: str) -> str:
    """The table as one line of text: `naive`, `data`, `ops` or `data-ops`."""
    return " ".join(linear_facts(table, representation))
