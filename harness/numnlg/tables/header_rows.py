"""Which rows of a square grid are its header, and which columns each of their labels covers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from numnlg.tables.cell import parse_cell
from numnlg.tables.from_rows import is_number
from numnlg.tables.grid import GridRow

_NAMES = re.compile(
    r"(?:\w+ )?(?:model|system|method|approach|name|variant|setting|config(?:uration)?|algorithm|architecture|data"
    r"|dataset|task|metric|language|run|agent|team|benchmark|split|ablation)(?:s|es)?(?: ?[/\\(].*)?",
    re.IGNORECASE,
)
_NO_RESULT = re.compile(
    r"oo[mt]|t/?o|tb[ad]|dnf|fail(?:s|ed)?|timeout|none|null|x+|n\.?d\.?|inf|diverged", re.IGNORECASE
)
_MOST_HEADER_ROWS = 5


def names_rows(label: str) -> bool:
    """Whether it is what heads a column of names, such as `Model`."""
    return bool(_NAMES.fullmatch(label))


def is_word(text: str) -> bool:
    return not (is_number(text) or parse_cell(text).is_blank or _NO_RESULT.fullmatch(text))


def score_columns(rows: Sequence[GridRow]) -> list[int]:
    """The columns after the first that hold mostly numbers, in the rows that have any."""
    scored = [row.cells for row in rows[1:] if len(set(row.cells) - {""}) > 1 and any(map(is_number, row.cells[1:]))]
    return [
        column
        for column, cells in enumerate(zip(*scored, strict=True))
        if column and (numbers := sum(map(is_number, cells))) and numbers >= sum(map(is_word, cells))
    ]


def _is_like(row: GridRow, below: Sequence[GridRow], columns: Sequence[int]) -> bool:
    """Whether most of the row's scores have the decimals, the unit and about the size of those below them."""
    alike = 0
    for column in columns:
        cell = parse_cell(row.cells[column].replace(",", "."))
        others = [parse_cell(each.cells[column].replace(",", ".")) for each in below]
        sizes = [abs(each.number) for each in others if each.number is not None and each.unit == cell.unit]
        if (
            cell.number is not None
            and sizes
            and any(bool(each.decimals) == bool(cell.decimals) for each in others if each.digits)
        ):
            alike += min(sizes) / 2 <= abs(cell.number) <= max(sizes) * 2
    return 2 * alike > sum(is_number(row.cells[column]) for column in columns)


def _is_series(row: GridRow, columns: Sequence[int]) -> bool:
    """Whether the row counts upwards in round steps, as years, shots and thresholds do."""
    cells = [parse_cell(row.cells[column]) for column in columns]
    values = [cell.value for cell in cells if cell.value is not None]
    steps = {round(after - before, 9) for before, after in pairwise(values)}
    is_round = all(value % 5 == 0 or 1900 < value < 2100 for value in values[1:]) or (
        len(values) > 2 and len(steps) == 1
    )
    return len(values) == len(cells) > 1 and min(steps) > 0 and is_round


def lacks_header(rows: Sequence[GridRow], columns: Sequence[int]) -> bool:
    first = rows[0]
    if not first.cells[0] or names_rows(first.cells[0]) or any(is_word(first.cells[column]) for column in columns):
        return False
    is_ruled_off = rows[1].ruled and not all(row.ruled for row in rows[2:] or rows[:1])
    has_decimals = all(parse_cell(first.cells[column].replace(",", ".")).decimals > 0 for column in columns)
    numbers = [parse_cell(first.cells[column].replace(",", ".")).number or 0 for column in columns]
    rises = len(numbers) > 1 and numbers == sorted(set(numbers))
    if _is_series(first, columns) or (is_ruled_off and not has_decimals):
        return False
    return _is_like(first, rows[1:], columns) or (has_decimals and not is_ruled_off and not rises)


def _names_the_index(header: Sequence[GridRow], row: GridRow, above_rule: bool) -> bool:
    """Whether a row without scores heads the columns of names, as pandas writes it, and is no title of a section."""
    labels = set(row.cells) - {""}
    is_deep, has_corner = len(header) > 1, bool(header[-1].cells[0])
    if len(labels) > 1 or above_rule:
        return is_deep or not has_corner or (len(labels) > 1 and above_rule)
    return not has_corner and names_rows(labels.pop())


def _continues(rows: Sequence[GridRow], depth: int, columns: Sequence[int], above_rule: bool) -> bool:
    above, row = rows[depth - 1], rows[depth]
    scores = [row.cells[column] for column in columns]
    levels = filled_levels(rows[:depth], columns[0])
    paths = [tuple(level[column] for level in levels) for column in columns]
    is_open = len(set(paths)) < len(paths) or not all(map(any, paths))
    shares_corner = not row.cells[0] or row.cells[0] == above.cells[0] or names_rows(row.cells[0])
    if not any(scores):
        return _names_the_index(rows[:depth], row, above_rule)
    if len(set(row.cells) - {""}) == 1 and (row.cells[0] or (len(scores) > 1 and all(scores) and row.merged)):
        return above_rule and not row.cells[0]
    words = sum(map(is_word, scores))
    if words and words >= sum(map(is_number, scores)):
        return is_open or shares_corner or above_rule or (len(set(scores)) > 1 and words == len(scores))
    if not any(map(is_number, scores)):
        return (above_rule and shares_corner) or (not row.cells[0] and any(mark in "".join(scores) for mark in "%↑↓"))
    is_unlike = depth + 2 < len(rows) and not _is_like(row, rows[depth + 1 :], columns)
    if _is_like(row, rows[depth + 1 :], columns) and not _is_series(row, columns):
        return (is_open or above_rule) and (names_rows(row.cells[0]) or (above_rule and is_open and shares_corner))
    if is_open:
        return shares_corner or above_rule or not above.cells[0] or (not all(map(any, paths)) and is_unlike)
    return above_rule and shares_corner


def header_depth(rows: Sequence[GridRow], columns: Sequence[int]) -> int:
    most = min(_MOST_HEADER_ROWS, len(rows) - 1)
    rule = next((index for index in range(1, most + 1) if rows[index].ruled), 0)
    depth = 1
    while depth < most and _continues(rows, depth, columns, depth < rule):
        depth += 1
    return depth


def _blocks(labels: Sequence[str]) -> int:
    """The length of the run that the labels repeat, as in `P R P R`; or 0."""
    periods = (size for size in range(2, min(len(labels) // 2, 50) + 1) if labels[:size] == labels[size : 2 * size])
    return next(periods, 0) if all(labels[:2]) else 0


def filled_levels(rows: Sequence[GridRow], start: int) -> list[list[str]]:
    """The header rows, with each label in every column from `start` on that it covers."""
    levels = [list(row.cells) for row in rows]
    for depth, (row, level) in enumerate(zip(rows[:-1], levels, strict=False)):
        if row.merged:
            continue
        below = levels[-1]
        # A label may stand anywhere above its run of columns.
        first = next((at for at in range(start, min(start + 4, len(level))) if _blocks(below[at:])), len(level))
        size = _blocks(below[first:])
        runs = [
            at for at in range(first, len(level), size or 1) if below[at : at + size] == below[first : first + size]
        ]
        if runs and all(sum(map(bool, level[at : at + size])) == 1 for at in runs):
            for at in runs:
                level[at : at + size] = [max(level[at : at + size])] * size
            continue
        for column in range(start + 1, len(level)):
            is_under_same = all(upper[column] == upper[column - 1] for upper in levels[:depth])
            has_below = any(lower[column - 1] for lower in levels[depth + 1 :])
            level[column] = level[column] or (level[column - 1] if is_under_same and has_below else "")
    # A cell that spans several header rows is one label.
    for upper, lower in reversed(list(pairwise(levels))):
        lower[start:] = [
            "" if label == over else label for over, label in zip(upper[start:], lower[start:], strict=True)
        ]
    return levels
