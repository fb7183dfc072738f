"""A user's table, from a file or pasted: CSV, TSV, xlsx, Markdown or a LaTeX tabular."""

import re
from os import PathLike
from pathlib import Path

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.decode import decode, read_bytes, unify_line_ends
from numnlg.files.grid import Row, find_header, parse_delimited, parse_xlsx
from numnlg.files.xlsx import is_xlsx
from numnlg.tables.cell import parse_cell
from numnlg.tables.from_rows import is_number, plain, table_from_rows
from numnlg.tables.latex import is_latex, latex_rows
from numnlg.tables.table import Table

_RULE = re.compile(r"[\s|:+=–—-]+")
_BAR = re.compile(r"(?<!\\)\|")
_CAPTION = re.compile(r"\W*tab(?:le|\.) ?\d", re.IGNORECASE)
_MOST_HEADER_ROWS = 3
_SHAPE = "A table has a header row, and then a row for each system, with its name first."


def _is_rule(line: str) -> bool:
    return (
        "|" in line and "-" in line and bool(_RULE.fullmatch(line)) and ("--" in line or ":" in line or "|-|" in line)
    )


def _markdown_rows(lines: list[str], name: str) -> list[Row]:
    rows: list[Row] = []
    ended = False
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("> ")
        if not line or line.startswith(("```", "~~~")) or _is_rule(line) or line.startswith("+-"):
            if ended and _is_rule(line):
                raise InputError(f"{name}, line {number}: a second table starts here. Keep one table in a file.")
            continue
        cells = _BAR.split(line.removeprefix("|").removesuffix("|")) if _BAR.search(line) else [line.lstrip("#: ")]
        ended |= len(cells) == 1 and any(len(row.cells) > 1 for row in rows[-1:])
        rows.append(Row(number, tuple(cell.replace("\\|", "|").strip() for cell in cells)))
    return [row for row in rows if any(row.cells)]


def _rows(content: str | bytes, name: str) -> list[Row]:
    if isinstance(content, bytes) and is_xlsx(content):
        rows = parse_xlsx(content, name)
        limits.TABLE_LENGTH.check(sum(len(cell) for row in rows for cell in row.cells), name)
        return rows
    limits.FILE_SIZE.check(len(content), name)
    text = decode(content, name) if isinstance(content, bytes) else unify_line_ends(content.lstrip("\ufeff"))
    limits.TABLE_LENGTH.check(len(text), name)
    if is_latex(text):
        return latex_rows(text)
    lines = text.split("\n")
    if any(_is_rule(line) or line.startswith("|") for line in lines):
        return _markdown_rows(lines, name)
    return parse_delimited(text, name)


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    return [Row(row.line, tuple(row.cell(column) for column in filled)) for row in rows]


def _is_caption(row: Row) -> bool:
    return bool(_CAPTION.match(next(filter(None, row.cells))))


def _continues_header(above: Row, row: Row) -> bool:
    labels = list(filter(None, row.cells[1:]))
    merged = not all(above.cells[1:]) or len(set(above.cells[1:])) < len(above.cells[1:]) or not row.cell(0)
    return merged and bool(labels) and not any(is_number(plain(label)) for label in labels)


def _header_depth(rows: list[Row]) -> int:
    depth = 1
    while depth < min(_MOST_HEADER_ROWS, len(rows) - 1) and _continues_header(rows[depth - 1], rows[depth]):
        depth += 1
    return depth


def _fitted_header(header: Row, body: list[Row], name: str) -> Row:
    """The header, if it names every column that holds numbers."""
    width = max(column for column, cell in enumerate(header.cells) if cell) + 1
    longer = [row for row in body if any(map(is_number, row.cells[width:]))]
    if not longer:
        return header
    names_the_rows = header.cell(0).casefold() in ("", "model", "system", "method")
    if longer == body and len(header.cells) == width + 1 and not names_the_rows:
        # R writes no cell above the row names.
        return Row(header.line, ("", *header.cells[:-1]))
    raise InputError(
        f"{name}, line {longer[0].line}: the row has more cells than the header. "
        "Name every column, and quote cells that hold the delimiter."
    )


def _with_names_first(rows: list[Row], depth: int) -> list[Row]:
    """Where scores come before the column that names the rows, move that column to the front."""
    columns = [[plain(row.cell(column)) for row in rows[depth:]] for column in range(len(rows[0].cells))]
    names = next((index for index, cells in enumerate(columns) if all(cells) and not any(map(is_number, cells))), 0)
    if (
        not any(parse_cell(cell).decimals for cells in columns[:names] for cell in cells)
        or len(set(columns[names])) < 2
    ):
        return rows
    return [Row(row.line, (row.cells[names], *row.cells[:names], *row.cells[names + 1 :])) for row in rows]


def _table(rows: list[Row], name: str, caption: str | None) -> Table:
    titles = [row for row in rows if _is_caption(row) and (len(set(row.cells) - {""}) == 1 or row is rows[0])][:2]
    rows = [row for row in rows if row not in titles]
    start = find_header(rows) if rows else None
    if start is None:
        raise InputError(f"{name} holds no table of two or more columns. {_SHAPE} Put commas or tabs between cells.")
    found = " ".join(", ".join(filter(None, row.cells)) for row in titles[:1] or rows[:start])
    limits.TABLE_CELLS.check((len(rows) - start) * max(len(row.cells) for row in rows[start:]), name)
    rows = _without_empty_columns(rows[start:])
    while len(rows) > 1 and not any(rows[-1].cells[1:]):
        rows.pop()  # Notes under the table.
    depth = _header_depth(rows)
    if depth == 1:
        rows[0] = _fitted_header(rows[0], rows[1:], name)
    cells = [row.cells for row in _with_names_first(rows, depth)]
    table, _ = table_from_rows(cells[:depth], cells[depth:], plain(found) if caption is None else caption)
    if not any(cell.number is not None for cell in table.cells()):
        raise InputError(f"{name} has no numbers below its header on line {rows[0].line}. {_SHAPE}")
    return table


def read_table(source: PathLike[str] | str | bytes, *, caption: str | None = None, name: str = "The table") -> Table:
    """Read a table from a path, from a file's bytes, or from pasted text (a string of several lines).

    The content decides the format. The caption is a title above the header or a line such as `Table 2: …`, unless
    `caption` gives one. `name` is what messages call bytes and pasted text.

    >>> table = read_table("Table 1: Results\\n\\n| Model | F1 |\\n|---|---|\\n| Ours | **82.4** |")
    >>> table.caption, table.rows[0][0].number
    ('Table 1: Results', 82.4)
    """
    if isinstance(source, bytes) or (isinstance(source, str) and ("\n" in source or "\r" in source)):
        return _table(_rows(source, name), name, caption)
    return _table(_rows(read_bytes(Path(source)), str(source)), str(source), caption)
