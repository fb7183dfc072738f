"""What only a cell's neighbours can tell: whether `1,240` has decimals, and whether `30m` is minutes."""

import re
from collections.abc import Sequence

from numnlg.tables.cell import SIZE_UNITS, TIME_UNITS, parse_cell

_STARTS_WITH_NUMBER = re.compile(r"[^A-Za-z0-9]*[0-9]")
_NUMBER = re.compile(r"(?<![\d.,])\d+(?:[.,]\d+)+(?![\d.,]*\d)")
_SURE_COMMA = re.compile(r"0,\d+|\d+,(?:\d{1,2}|\d{4,})|\d{4,},\d+|\d{1,3}(?:\.\d{3})+,\d+|[1-9]\d{0,2}(?:\.\d{3}){2,}")
_SURE_POINT = re.compile(
    r"0\.\d+|\d+\.(?:\d{1,2}|\d{4,})|\d{4,}\.\d+|\d{1,3}(?:,\d{3})+\.\d+|[1-9]\d{0,2}(?:,\d{3}){2,}"
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LIST = re.compile(r"[(\[{]\d+,\d+[)\]}]")
_SPACED = re.compile(r"^([^\w.,]*)([1-9]\d{0,2}(?: \d{3})+)(?=[.,]\d+(?![\d.,]| \d)|(?![\d.,]| \d))")
_SHORT_UNIT = re.compile(r"(?<=\d) ?[mB](?![A-Za-z])")


def _marks(cells: Sequence[str]) -> set[str]:
    """The decimal marks that these cells are sure to use."""
    numbers = [number for cell in cells if _is_numeric(cell) for number in _NUMBER.findall(cell)]
    return {mark for mark, sure in ((",", _SURE_COMMA), (".", _SURE_POINT)) if any(map(sure.fullmatch, numbers))}


def _is_numeric(cell: str) -> bool:
    return bool(_STARTS_WITH_NUMBER.match(cell)) and not _LIST.fullmatch(cell)


def _with_point(cell: str, commas: bool) -> str:
    def rewritten(number: re.Match[str]) -> str:
        if _SURE_COMMA.fullmatch(number[0]) or (commas and _EITHER.fullmatch(number[0])):
            return number[0].replace(".", "").replace(",", ".")
        return number[0]

    return _NUMBER.sub(rewritten, cell) if _is_numeric(cell) else cell


def _with_full_units(cells: list[str]) -> list[str]:
    units = {parse_cell(cell).unit for cell in cells}
    names = {"m": " min" * bool(units & TIME_UNITS.keys()), "B": " bytes" * bool(units & SIZE_UNITS.keys())}
    if not any(names.values()):
        return cells
    return [_SHORT_UNIT.sub(lambda unit: names[unit[0].strip()] or unit[0], cell) for cell in cells]


def undecided_comma(rows: Sequence[Sequence[str]]) -> tuple[int, str] | None:
    """The first row with a cell such as `75,812`, and that cell, if no other cell shows what the comma is."""
    if _marks([cell for row in rows for cell in row]):
        return None
    cells = ((index, cell) for index, row in enumerate(rows) for cell in row if _is_numeric(cell))
    return next((found for found in cells if any("," in each for each in _EITHER.findall(found[1]))), None)


def in_one_notation(rows: Sequence[Sequence[str]]) -> tuple[list[list[str]], list[tuple[int, int]]]:
    """A square grid with decimal points throughout, and the cells where the mark could be either. Names are left alone.

    >>> in_one_notation([["GPT-3.5", "80,1"], ["Ours", "1.234,5"]])
    ([['GPT-3.5', '80.1'], ['Ours', '1234.5']], [])
    """
    joined = [[_SPACED.sub(lambda found: found[1] + found[2].replace(" ", ""), cell) for cell in row] for row in rows]
    everywhere = _marks([cell for row in joined for cell in row])
    columns, doubtful = [], []
    for column, cells in enumerate(zip(*joined, strict=True)):
        marks = _marks(cells) or everywhere
        columns.append(_with_full_units([_with_point(cell, marks == {","}) for cell in cells]))
        if len(_marks(cells)) > 1:
            doubtful += [(row, column) for row, cell in enumerate(cells) if _EITHER.fullmatch(cell)]
    return [list(row) for row in zip(*columns, strict=True)] or joined, doubtful
