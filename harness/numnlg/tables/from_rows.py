"""From a plain grid of text to a Table: which columns are headers, and what blank and merged cells stand for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from numnlg.tables.cell import parse_cell
from numnlg.tables.inline import plain
from numnlg.tables.notation import in_one_notation
from numnlg.tables.table import Doubt, Table

_TITLE = re.compile(r"[^\W\d]|^(?:19|20)\d\d$|^\d+ ?%$")
TICKS = {"✓", "✔", "√", "☑", "✅"}


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    return parse_cell(text.replace(",", "")).number is not None


def section(row: Sequence[str]) -> str:
    """The title of a row that only heads the rows below it."""
    if len(row) < 2 or set(filter(None, row)) != {row[0]}:
        return ""
    return row[0] if not is_number(row[0]) or (not any(row[1:]) and _TITLE.search(row[0])) else ""


def header_columns(rows: Sequence[Sequence[str]], width: int) -> int:
    """How many columns on the left name the rows: the first, and those after it that hold words."""
    body = [row for row in rows if not section(row)]

    def holds_words(column: int) -> bool:
        cells = [row[column] for row in body if row[column] in TICKS or not parse_cell(row[column]).is_blank]
        return 2 * sum(map(is_number, cells)) < len(cells)

    count = 1
    while count < width - 1 and holds_words(count):
        count += 1
    return min(count, max(0, width - 1))


def _fill_labels(rows: Sequence[list[str]], count: int) -> None:
    """A blank on the left of a filled header is a merged cell."""
    above = [""] * count
    for row in rows:
        if section(row):
            above = [""] * count
            continue
        blanks = next((index for index, label in enumerate(row[:count]) if label), 0)
        row[:blanks] = above[:blanks]
        above = row[:count]


def _row_headers(corner: Sequence[str], rows: Sequence[Sequence[str]], titles: Sequence[str]) -> list[list[str]]:
    headers = []
    above = ""
    for row, title in zip(rows, titles, strict=True):
        above = title or above
        path: list[str] = []
        for name, label in zip(corner, row, strict=False):
            label = "" if title else name if label in TICKS else label
            path += (name, label) if name else (label,)
        headers.append([above, *path] if any(titles) else path)
    return headers


def assemble(
    levels: Sequence[Sequence[str]], body: Sequence[Sequence[str]], names: int, caption: str, doubts: Iterable[Doubt]
) -> Table:
    """The table of a square grid whose merged cells are filled in, and whose first `names` columns are headers."""
    corner = [next((level[column] for level in levels[::-1] if level[column]), "") for column in range(names)]
    titles = [section(row) for row in body]
    table = Table.build(
        caption=caption,
        row_headers=_row_headers(corner, body, titles),
        column_headers=[[label for label in path if label] for path in zip(*levels, strict=True)][names:],
        contents=[[""] * len(row[names:]) if title else row[names:] for row, title in zip(body, titles, strict=True)],
    )
    scored = [index for index, cells in enumerate(table.rows) if any(cell.number is not None for cell in cells)]
    # A table of one row needs no name for it, and a row without any tick is that of the plain system.
    is_ticked = any(label in TICKS for row in body for label in row[:names])
    nameless = [index for index in scored if not any(body[index][:names])] if names and len(scored) > 1 else []
    if is_ticked and len(nameless) == 1:
        nameless = []
    return replace(table, doubts=(*doubts, *(Doubt("has no name", index) for index in nameless)))


def table_from_rows(
    header: Sequence[Sequence[str]], rows: Sequence[Sequence[str]], caption: str = "", *, least_names: int = 0
) -> tuple[Table, int]:
    """The table, and how many columns on the left became row headers. `header` has a row for each level.

    The first `least_names` columns are known to be headers, even if they hold numbers.

    >>> table, skipped = table_from_rows([["Model", "F1"]], [["Base", "80,1"], ["Ours", "**82,4**"]])
    >>> table.row_headers[1], table.rows[1][0].number, skipped
    (('Model', 'Ours'), 82.4, 1)
    """
    width = max(map(len, [*header, *rows]), default=0)
    levels, body = (
        [[*(plain(cell).replace("\n", " ") for cell in row), *[""] * (width - len(row))] for row in part]
        for part in (header or [[]], rows)
    )
    body, either = in_one_notation(body)
    skipped = max(least_names, header_columns(body, width))
    _fill_labels(body, skipped)
    for level in levels[:-1]:
        for column in range(skipped + 1, width):
            level[column] = level[column] or level[column - 1]
    doubts = notation_doubts(either, skipped)
    if named := max(map(len, header), default=0):
        ragged = (index for index, row in enumerate(rows) if len(row) < named or any(body[index][named:]))
        doubts += [Doubt(raggedness(len(rows[i]), named), i) for i in ragged if any(map(is_number, body[i][skipped:]))]
    return assemble(levels, body, skipped, caption, doubts), skipped


def notation_doubts(cells: Iterable[tuple[int, int]], names: int) -> list[Doubt]:
    cause = "may have decimals or thousands, as its column has both decimal points and decimal commas"
    return [Doubt(cause, row, column - names) for row, column in cells if column >= names]


def raggedness(cells: int, header: int) -> str:
    return f"has {cells} cells where the header has {header}"
