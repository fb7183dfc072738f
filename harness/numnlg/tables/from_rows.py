"""From a plain grid of text to a Table: which columns are headers, and what blank and merged cells stand for."""

import html
import re
from collections.abc import Sequence

from numnlg.tables.cell import parse_cell
from numnlg.tables.table import Table

_MARKUP = re.compile(
    r"\*\*(?=\S)([^*]+\*?)\*\*|__(?=\S)([^_]+)__|\\(?:text|math)(?:bf|it)\{([^{}]*)\}|^[*_]([^*_]+)[*_]$"
)
_NOISE = re.compile(r"</?(?:b|strong|i|em|u|sup|sub)>|\x1b\[[\d;]*m|[`$\0\u200b\ufeff]|\\(?=[%#&_*])|^'(?=[-+=\d])")
_SYMBOLS = {"\\pm": "±", "\\uparrow": "↑", "\\downarrow": "↓", "\\dagger": "†", "<br>": " ", "<br/>": " "}
# A plain space is left alone, because it may stand between two numbers.
_THOUSANDS_SPACE = re.compile(r"(?<![\d.,])\d{1,3}(?:(?:[\xa0\u2009\u202f]|\\,)\d{3}(?!\d))+")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TICKS = {"✓", "✔", "√", "☑"}
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])(?:0,\d+|\d+,(?:\d{1,2}|\d{4,}))(?![\d,.])")
_DECIMAL_POINT = re.compile(r"(?<![\d.])(?:0\.\d|\d+\.(?:\d{1,2}|\d{4,})(?![\d.]))")


def plain(text: str) -> str:
    """A cell without bold, italics and the like. Asterisks after a number are significance marks, and stay."""
    text = _MARKUP.sub(lambda marked: marked[marked.lastindex or 0], html.unescape(text).translate(_FULL_WIDTH).strip())
    text = _THOUSANDS_SPACE.sub(lambda number: re.sub(r"\D", "", number[0]), text).replace("\\,", " ")
    for written, symbol in _SYMBOLS.items():
        text = text.replace(written, symbol)
    return " ".join(_NOISE.sub("", text).split())


def is_number(text: str) -> bool:
    return parse_cell(text.replace(",", "")).number is not None


def _with_decimal_points(rows: list[list[str]]) -> list[list[str]]:
    """Where the cells are written `82,4`, and none `82.4`, read them so."""
    numbers = " ".join(cell for row in rows for cell in row if is_number(cell.replace(".", "")))
    if not _DECIMAL_COMMA.search(numbers) or _DECIMAL_POINT.search(numbers):
        return rows
    return [[re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "." * (mark[0] == ","), cell) for cell in row] for row in rows]


def _section(row: Sequence[str]) -> str:
    """The title of a row that only heads the rows below it."""
    filled = set(filter(None, row))
    return row[0] if len(row) > 1 and filled == {row[0]} and not is_number(row[0]) else ""


def _header_columns(rows: Sequence[Sequence[str]], width: int) -> int:
    """How many columns on the left name the rows: the first, and those after it that hold words."""
    body = [row for row in rows if not _section(row)]

    def holds_words(column: int) -> bool:
        cells = [row[column] for row in body if row[column] in _TICKS or not parse_cell(row[column]).is_blank]
        return 2 * sum(map(is_number, cells)) < len(cells)

    count = 1
    while count < width - 1 and holds_words(count):
        count += 1
    return min(count, max(0, width - 1))


def _row_headers(corner: Sequence[str], rows: Sequence[Sequence[str]]) -> list[list[str]]:
    headers = []
    section, above = "", [""] * len(corner)
    sectioned = any(map(_section, rows))
    for row in rows:
        if _section(row):
            section, labels = row[0], [""] * len(corner)
        else:
            labels = [title if label in _TICKS else label for title, label in zip(corner, row, strict=False)]
            # A blank on the left of a filled header is a merged cell.
            blanks = next((index for index, label in enumerate(labels) if label), 0)
            labels[:blanks] = above[:blanks]
        above = labels
        path = [
            part
            for title, label in zip(corner, labels, strict=True)
            for part in ((title, label) if title else (label,))
        ]
        headers.append([section, *path] if sectioned else path)
    return headers


def _column_headers(levels: list[list[str]], start: int) -> list[list[str]]:
    for level in levels[:-1]:
        for column in range(start + 1, len(level)):
            level[column] = level[column] or level[column - 1]
    return [[label for label in path if label] for path in zip(*levels, strict=True)][start:]


def table_from_rows(
    header: Sequence[Sequence[str]], rows: Sequence[Sequence[str]], caption: str = ""
) -> tuple[Table, int]:
    """The table, and how many columns on the left became row headers. `header` has a row for each level.

    >>> table, skipped = table_from_rows([["Model", "F1"]], [["Base", "80,1"], ["Ours", "**82,4**"]])
    >>> table.row_headers[1], table.rows[1][0].number, skipped
    (('Model', 'Ours'), 82.4, 1)
    """
    width = max(map(len, [*header, *rows]), default=0)
    levels, body = ([[*map(plain, row), *[""] * (width - len(row))] for row in part] for part in (header or [[]], rows))
    body = _with_decimal_points(body)
    skipped = _header_columns(body, width)
    corner = [next((level[column] for level in levels[::-1] if level[column]), "") for column in range(skipped)]
    table = Table.build(
        caption=caption,
        row_headers=_row_headers(corner, body),
        column_headers=_column_headers(levels, skipped),
        contents=[row[skipped:] for row in body],
    )
    return table, skipped
