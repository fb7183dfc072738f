"""A table as a Python program has it: a DataFrame, text, a path, or a `Table`."""

from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from numnlg import limits
from numnlg.errors import InputError, require_type
from numnlg.tables.from_rows import table_from_rows
from numnlg.tables.table import Table

if TYPE_CHECKING:
    import pandas as pd

_CURE = "Give a DataFrame, the table as text (CSV, Markdown, HTML or LaTeX), a path, or a `numnlg.Table`."
# What pandas calls a column that had no name in its file.
_UNNAMED = "Unnamed: "


def _text(value: Any) -> str:
    import numpy as np
    import pandas as pd

    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "✓" if value else ""
    if isinstance(value, float | np.floating):
        # Without an exponent, and without the noise in the last digits that arithmetic leaves.
        return np.format_float_positional(value, precision=12, fractional=False, trim="-")
    return "" if str(value).startswith(_UNNAMED) else str(value)


def _from_frame(frame: "pd.DataFrame") -> tuple[Table, int]:
    index = frame.index
    # Whole numbers without a name only count the rows.
    names = 0 if index.nlevels == 1 and index.name is None and index.dtype.kind in "iu" else index.nlevels
    limits.TABLE_CELLS.check((len(frame) + frame.columns.nlevels) * (frame.shape[1] + names), "The DataFrame")
    header = [
        [*[""] * names, *map(_text, frame.columns.get_level_values(level))] for level in range(frame.columns.nlevels)
    ]
    header[-1][:names] = map(_text, index.names[:names])
    # By column, since a row would turn whole numbers into floats and widen float32.
    columns = [
        *(index.get_level_values(level).array for level in range(names)),
        *(frame.iloc[:, column].array for column in range(frame.shape[1])),
    ]
    rows = [list(map(_text, row)) for row in zip(*columns, strict=True)]
    limits.TABLE_LENGTH.check(sum(len(cell) for row in (*header, *rows) for cell in row), "The DataFrame")
    table, skipped = table_from_rows(header, rows, least_names=names)
    return table, skipped - names


def as_table(given: object, caption: str | None = None) -> tuple[Table, int]:
    """The table, and for a DataFrame how many of its columns became row headers."""
    if caption is not None:
        require_type(caption, str, "The caption", "Give a string.")
    if isinstance(given, Table):
        table, skipped = given, 0
    elif isinstance(given, str | bytes | PathLike):
        from numnlg.tables.reading import read_table

        if isinstance(given, str) and not given.strip():
            raise InputError(f"The table is an empty string. {_CURE}")
        # Markup may be all on one line, and a string of one line is otherwise a path.
        is_markup = isinstance(given, str) and ("<table" in given.lower() or "\\begin{" in given)
        return read_table(f"{given!s}\n" if is_markup else given, caption=caption), 0
    else:
        import pandas as pd

        require_type(given, pd.DataFrame, "The table", _CURE)
        table, skipped = _from_frame(given)
    return table if caption is None else replace(table, caption=caption.strip()), skipped
