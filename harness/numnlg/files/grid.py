"""CSV, TSV and xlsx files as rows of strings."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.decode import decode, without_fence
from numnlg.files.xlsx import is_xlsx, read_sheets

# In order of preference: a comma turns up inside cells more often than a semicolon, and that more often than a tab.
_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[\t;,]*\n', re.IGNORECASE)
_PADDED_QUOTE = re.compile(r'" ++(?=[\t;,|\n]|\Z)')
_ROWS_SEARCHED = 50

HeaderTest = Callable[[Sequence[str]], bool]
"""Says whether a row's cells are the header that the caller expects."""


@dataclass(frozen=True)
class Row:
    line: int
    """Where the row starts in the file, from 1: a line of text, or a row of a sheet."""
    cells: tuple[str, ...]
    """Without the white space around them. Rows may differ in length."""

    def cell(self, column: int) -> str:
        """The cell's text, which is empty past the end of a short row."""
        return self.cells[column] if column < len(self.cells) else ""


def _filled(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    stripped = (Row(line, tuple(cell.strip() for cell in cells)) for line, cells in rows)
    return (row for row in stripped if any(row.cells))


def _split(text: str, name: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=strict, skipinitialspace=delimiter != " ")
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            cause = (
                f"a cell is past the limit of {csv.field_size_limit():,} characters. Shorten it, or close its quote."
            )
        else:
            cause = 'a quoted cell does not end at its closing quote. Close it, and write a quote inside it as "".'
        raise InputError(f"{name}, line {line}: {cause}") from error


def _checked(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Left to itself, csv drops stray quotes and swallows rows; its strict mode refuses even a space after a quote."""
    deque(_split(_PADDED_QUOTE.sub('"', text) if delimiter != " " else text, name, delimiter, strict=True), maxlen=0)
    return _split(text, name, delimiter, strict=False)


def _tabbed(line: str) -> list[str]:
    """Scripts join cells with tabs and quote nothing, so a quote that does not enclose its cell is part of the text."""
    try:
        return [cell for _, cells in _checked(line, "", "\t") for cell in cells]
    except InputError:
        return line.split("\t")


def _fitness(text: str, delimiter: str, is_header: HeaderTest | None) -> tuple[bool, int, int, int]:
    """Under a title row, csv.Sniffer nearly always fails and clevercsv sometimes does. Neither can use the header."""
    rows: list[Row] = []
    with suppress(InputError):
        rows.extend(islice(_filled(_split(text, "", delimiter, strict=False)), _ROWS_SEARCHED))
    widths = Counter(len(row.cells) for row in rows)
    if is_header and (header := find_header(rows, is_header)) is not None:
        width = len(rows[header].cells)
        return True, -rows[header].line, width, widths[width]
    return False, 0, 0, max((count for width, count in widths.items() if width > 1), default=0)


def parse_delimited(text: str, name: str, *, is_header: HeaderTest | None = None) -> list[Row]:
    """The rows that are not blank, from text as `decode` gives it.

    The delimiter is that of a `sep=` line, else the first to reveal the header, else the one with the evenest rows.

    >>> [row.cells for row in parse_delimited("Model;F1\\n\\nOurs; 82,4\\n", "results.csv")]
    [('Model', 'F1'), ('Ours', '82,4')]
    """
    # Counted before parsing, since one line of delimiters would take many times its size in memory.
    limits.GRID_CELLS.check(max(map(text.count, _DELIMITERS)), name)
    text = without_fence(text)
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
        limits.GRID_CELLS.check(text.count(delimiter), name)
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fitness(text, candidate, is_header))
    try:
        return list(_filled(_checked(text, name, delimiter)))
    except InputError:
        if delimiter != "\t":
            raise
    return list(_filled((number, _tabbed(line)) for number, line in enumerate(text.split("\n"), 1)))


def parse_xlsx(content: bytes, name: str, *, is_header: HeaderTest | None = None) -> list[Row]:
    """The rows that are not blank, of the one sheet that has the header, or with no test of the first with a table."""
    sheets = [rows for sheet in read_sheets(content, name) if (rows := list(_filled(enumerate(sheet, 1))))]
    headed = [rows for rows in sheets if find_header(rows, is_header) is not None]
    if is_header and len(headed) > 1:
        raise InputError(
            f"{name} has {len(headed)} sheets that could be meant. Save the right one as a file of its own."
        )
    return (headed or sheets or [[]])[0]


def read_grid(content: bytes, name: str, *, is_header: HeaderTest | None = None) -> list[Row]:
    """The rows that are not blank, of a workbook or of delimited text. The content decides which, not the name."""
    if is_xlsx(content):
        return parse_xlsx(content, name, is_header=is_header)
    return parse_delimited(decode(content, name), name, is_header=is_header)


def find_header(rows: Sequence[Row], is_header: HeaderTest | None = None) -> int | None:
    """The header's index in `rows`, below any title rows; None if there is none near the top.

    With no test, title rows are those that fill only their first cell (the first that any row fills).
    """
    top = rows[:_ROWS_SEARCHED]
    if is_header:
        return next((index for index, row in enumerate(top) if is_header(row.cells)), None)
    margin = min((next(column for column, cell in enumerate(row.cells) if cell) for row in top), default=0)
    return next((index for index, row in enumerate(top) if any(row.cells[margin + 1 :])), None)
