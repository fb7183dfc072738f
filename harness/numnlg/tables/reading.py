"""A user's table, from a file or pasted: CSV, TSV, xlsx, Markdown, HTML, LaTeX, or columns set apart by spaces."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from numnlg import limits
from numnlg.errors import InputError, option
from numnlg.files.decode import decode, read_bytes, unify_line_ends
from numnlg.files.grid import Row, parse_delimited
from numnlg.files.xlsx import is_xlsx, read_sheets
from numnlg.tables.from_grid import has_numbers, separate_tables, table_from_grid
from numnlg.tables.grid import Grid, GridRow
from numnlg.tables.html import html_grids, is_html
from numnlg.tables.inline import COLOUR_CODE, plain
from numnlg.tables.latex.floats import is_latex, latex_grids
from numnlg.tables.latex.sources import Folder
from numnlg.tables.markdown import has_bars, markdown_grids
from numnlg.tables.spaced import spaced_grid
from numnlg.tables.table import Table

_LISTED = 10
_SHOWN = 50


def _delimited(rows: Iterable[Row], name: str) -> Grid:
    grid = Grid(name, [], is_delimited=True)
    following = count = 0
    for row in rows:
        limits.TABLE_CELLS.check(count := count + sum(map(bool, row.cells)), name)
        grid.rows.append(GridRow(row.line, [plain(cell) if cell else "" for cell in row.cells], row.line > following))
        following = row.line + 1 + sum(cell.count("\n") for cell in row.cells)
    return grid


def _sheet_grids(content: bytes, name: str) -> list[Grid]:
    sheets = read_sheets(content, name)
    limits.TABLE_LENGTH.check(sum(len(cell) for sheet in sheets for row in sheet for cell in row), name)
    grids = []
    for sheet in sheets:
        filled = {number: row for number, row in enumerate(sheet, 1) if any(map(str.strip, row))}
        # A sheet stores no empty cells at the end of a row.
        width = max((column + 1 for row in filled.values() for column, cell in enumerate(row) if cell), default=0)
        limits.GRID_CELLS.check(width * len(filled), name)
        rows = (Row(number, (*row, *[""] * width)[:width]) for number, row in filled.items())
        grids += separate_tables(_delimited(rows, name))
    return grids


def _grids(content: str | bytes, name: str, folder: Folder) -> list[Grid]:
    if isinstance(content, bytes) and is_xlsx(content):
        return _sheet_grids(content, name)
    limits.FILE_SIZE.check(len(content), name)
    text = decode(content, name) if isinstance(content, bytes) else unify_line_ends(content.lstrip("\ufeff"))
    limits.TABLE_LENGTH.check(len(text), name)
    text = COLOUR_CODE.sub("", text)
    lines = text.split("\n")
    if is_latex(text):
        return latex_grids(text, name, folder)
    marked = html_grids(text, name) if is_html(text) else []
    if has_bars(lines):
        marked += markdown_grids(lines, name)
    if marked:
        return sorted((grid for grid in marked if grid.rows), key=lambda grid: grid.rows[0].line)
    if spaced := spaced_grid(lines, name):
        return separate_tables(spaced)
    grid = _delimited(parse_delimited(text, name), name)
    widest = max(grid.rows, key=lambda row: len(row.cells), default=None)
    grid.semicolons = bool(widest and lines[widest.line - 1].count(";") >= len(widest.cells) - 1)
    return separate_tables(grid)


def _described(grid: Grid) -> str:
    text = grid.caption or ", ".join(filter(None, grid.rows[0].cells))
    return " ".join(f"line {grid.rows[0].line}, {text[:_SHOWN]}".split())


def _chosen(grids: Sequence[Grid], which: int | str | None, name: str) -> Grid:
    tables = [grid for grid in grids if has_numbers(grid)] or list(grids[:1]) or [Grid(name, [])]
    if which is None and len(tables) == 1:
        return tables[0]
    wanted = str(which)
    if re.fullmatch("[0-9]{1,4}", wanted):
        found = tables[int(wanted) - 1 : int(wanted)]
    else:
        found = [grid for grid in tables if which is not None and wanted in grid.labels]
    if len(found) == 1:
        return found[0]
    listed = "; ".join(f"{place} ({_described(grid)})" for place, grid in enumerate(tables[:_LISTED], 1) if grid.rows)
    problem = f"has no table '{wanted}'. It holds" if which is not None else f"holds {len(tables)} tables or sheets"
    raise InputError(
        f"{name} {problem}: {listed}{'; …' * (len(tables) > _LISTED)}. Choose one with ",
        option("which", 1),
        ", or keep one table in a file.",
    )


def read_table(
    source: PathLike[str] | str | bytes,
    *,
    caption: str | None = None,
    name: str = "The table",
    which: int | str | None = None,
) -> Table:
    """Read a table from a path, from a file's bytes, or from pasted text (a string of several lines).

    The content decides the format. The caption is a title above the header or a line such as `Table 2: …`, unless
    `caption` gives one. `name` is what messages call bytes and pasted text. Of several tables, `which` chooses one, by
    its place from 1 or its label. `Table.unread` has the cells that are in doubt.

    >>> table = read_table("Table 1: Results\\n\\n| Model | F1 |\\n|---|---|\\n| Ours | **82.4** |")
    >>> table.caption, table.rows[0][0].number
    ('Table 1: Results', 82.4)
    """
    if isinstance(source, bytes) or (isinstance(source, str) and ("\n" in source or "\r" in source)):
        grids = _grids(source, name, Folder())
    else:
        name = str(source)
        grids = _grids(read_bytes(Path(source)), name, Folder.around(Path(source)))
    grid = _chosen(grids, which, name)
    table = table_from_grid(grid if caption is None else replace(grid, caption=caption))
    return table if caption is None else replace(table, caption=caption.strip())
