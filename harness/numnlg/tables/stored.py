"""A table as JSON values, from which it is built again as it was."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from numnlg.tables.table import Doubt, Table


def table_to_json(table: Table) -> dict[str, Any]:
    return {
        "name": table.name,
        "caption": table.caption,
        "row_headers": list(map(list, table.row_headers)),
        "column_headers": list(map(list, table.column_headers)),
        "contents": [[cell.text for cell in row] for row in table.rows],
        "metrics": list(table.metrics),
        "metrics_axis": table.metrics_axis,
        "targets": list(table.targets),
        "doubts": [[doubt.cause, doubt.row, doubt.column] for doubt in table.doubts],
    }


def table_from_json(stored: Mapping[str, Any]) -> Table:
    table = Table.build(**{name: value for name, value in stored.items() if name != "doubts"})
    return replace(table, doubts=tuple(Doubt(*doubt) for doubt in stored["doubts"]))
