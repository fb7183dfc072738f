"""The placeholders, and the content sets of a table: what each placeholder can stand for, row by row."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from numnlg.tables import DataRecord, Table, data_table, operation_table

PLACEHOLDERS = {
    "<table_id>": "table figure",
    "<header_max>": "our model best",
    "<cat_header_max>": "model method system",
    "<metric_max>": "accuracy score",
    "<value_max>": "90 85 highest",
    "<header_min>": "baseline model worst",
    "<cat_header_min>": "model method lowest",
    "<metric_min>": "accuracy error",
    "<value_min>": "20 25 lowest",
    "<header_diff1>": "our system approach",
    "<header_diff2>": "baseline system others",
    "<cat_header_diff>": "model method difference",
    "<metric_diff>": "accuracy points",
    "<value_diff>": "2 3 margin",
    "<header_target>": "our proposed",
    "<metric_target>": "precision score",
    "<value_target>": "70 75",
    "<header_other>": "baseline previous",
    "<metric_other>": "recall score",
    "<value_other>": "50 55",
    "<cat_header>": "models methods",
    "<metric>": "metrics scores",
}
"""Each placeholder, with the words from whose embeddings its own starts."""


@dataclass(frozen=True)
class ContentSet:
    """One row of the operation table or of the data table."""

    texts: Mapping[str, str]
    """By placeholder."""
    header: str = ""
    comparison: object = None
    """Equal for rows whose cells share a metric and a setting."""


def field_of(placeholder: str) -> str:
    """`table`, `header`, `cat`, `metric` or `value`."""
    return placeholder.strip("<>").partition("_")[0]


def _comparison(record: DataRecord) -> object:
    return record.metric, record.setting


def _names(table: Table, records: Sequence[DataRecord]) -> dict[DataRecord, str]:
    """What a text would call each record: the label that tells it from the cells that it is compared with.

    The whole header (`ours test`) joins row and column labels, so it would match few texts and read badly in any.
    """
    groups = defaultdict(list)
    for record in records:
        groups[_comparison(record)].append(record)
    names = {}
    for group in groups.values():
        paths = [(*table.row_headers[each.cell.row], *table.column_headers[each.cell.column]) for each in group]
        levels = [level for level in zip(*paths, strict=False) if len(set(level)) > 1]
        telling = max(reversed(levels), key=lambda level: len(set(level)), default=())
        for index, record in enumerate(group):
            unique = telling and telling.count(telling[index]) == 1
            labels = [level[index] for level in ([telling] if unique else levels)]
            names[record] = " ".join(label for label in labels if label.strip("-–— ")) or record.header
    return names


def _value(record: DataRecord) -> str:
    """The number without its spread, marks and percent sign, which texts write or leave out as they please."""
    cell = record.cell
    return cell.digits + cell.unit.strip("%") if cell.digits else cell.text


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def content_sets(table: Table) -> list[ContentSet]:
    """All content sets by rank: the table's name, maxima, minima, differences, targeted cells, other cells."""
    records = data_table(table)
    names = _names(table, records)
    operations = operation_table(table)

    def row(record: DataRecord | None, **texts: str) -> ContentSet:
        present = {f"<{name}>": _plain(text) for name, text in texts.items() if text.strip()}
        return ContentSet(present, _plain(names[record]), _comparison(record)) if record else ContentSet(present)

    def cell_row(record: DataRecord, kind: str, category: str) -> ContentSet:
        texts = {"header": names[record], "metric": record.metric, "value": _value(record)}
        return row(record, **{f"{name}_{kind}": text for name, text in texts.items()}, **{category: record.category})

    def targeted_first(some: Sequence[DataRecord]) -> list[DataRecord]:
        return sorted(some, key=lambda record: not record.targeted)

    sets = [row(None, table_id=table.name)]
    for kind, extremes in (("max", operations.maxima), ("min", operations.minima)):
        winners = targeted_first([extreme.winner for extreme in extremes])
        sets += [cell_row(winner, kind, f"cat_header_{kind}") for winner in winners]
    sets += [
        row(
            difference.first,
            header_diff1=names[difference.first],
            header_diff2=names[difference.second],
            cat_header_diff=difference.first.category,
            metric_diff=difference.first.metric,
            # A text carries the sign in its words: "lower by 1.5".
            value_diff=difference.text.lstrip("-"),
        )
        for difference in operations.differences
    ]
    sets += [cell_row(each, "target" if each.targeted else "other", "cat_header") for each in targeted_first(records)]
    return [*sets, row(None, metric=", ".join(dict.fromkeys(filter(None, table.metrics))))]
