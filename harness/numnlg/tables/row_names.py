"""Which columns name the rows, and what the blanks in them stand for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from numnlg.tables.cell import parse_cell
from numnlg.tables.from_rows import TICKS, header_columns, is_number, section
from numnlg.tables.grid import GridRow
from numnlg.tables.header_rows import is_word
from numnlg.tables.reshaping import Sheet

_DITTO = {'"', "''", "”", "〃", "″"}
_TUPLE = re.compile(r"\('.*', .*\)")
_TUPLE_ITEM = re.compile(r"'([^']*)'|([-\d.]+)")
_OURS = re.compile(r"\b(?:ours?|proposed|this work)\b", re.IGNORECASE)
_MOST_SETTINGS = 3


def tuple_labels(label: str) -> list[str]:
    """The labels in what pandas prints for several levels: `('News', 'Dev')`."""
    return [text or number for text, number in _TUPLE_ITEM.findall(label)] if _TUPLE.fullmatch(label) else [label]


def mark_sections(sheet: Sheet) -> None:
    """Give every row that only heads others its title in the first cell, and no other row that look."""
    for row in sheet.body:
        filled = [cell for cell in row.cells if cell]
        spans = row.merged and len(filled) > 1 and any(map(str.isalpha, filled[0]))
        if len(set(filled)) == 1 and (
            spans or (len(filled) == 1 and not row.cells[0] and is_word(filled[0]) and row.ruled)
        ):
            row.cells = [filled[0], *[""] * (sheet.width - 1)]
    titles = [row for row in sheet.body if section(row.cells)]
    labels = [row.cells[0] for row in sheet.entries()]
    if titles and not section(sheet.body[0].cells) and len(set(labels)) == len(labels):
        # One word amid rows that need no sections is rather a system without results.
        for row in titles:
            if not (
                row.merged or row.ruled or " " in row.cells[0] or _OURS.search(row.cells[0]) or row.cells[0][-1] in "s:"
            ):
                row.cells[1:] = ["-"] * (sheet.width - 1)


def _split_tuples(sheet: Sheet) -> None:
    labels = [tuple_labels(label) for label in sheet.column(0)]
    if len({len(each) for each in labels}) == 1 and len(labels[0]) > 1:
        entries = sheet.entries()
        sheet.arrange([*[0] * len(labels[0]), *range(1, sheet.width)])
        for row, each in zip(entries, labels, strict=True):
            row.cells[: len(each)] = each


def _names_first(sheet: Sheet) -> None:
    """Drop pandas' row numbers, and where scores come before the names, move the names to the front."""
    columns = [sheet.column(column) for column in range(sheet.width)]
    names = next((index for index, cells in enumerate(columns) if all(cells) and not any(map(is_number, cells))), 0)
    is_index = not sheet.title(0) and all(map(str.isdecimal, columns[0])) and "0" in columns[0]
    if is_index and sheet.width > 2 and 2 * sum(map(is_word, columns[1])) > len(columns[1]):
        sheet.remove(0)
    elif any(parse_cell(cell).decimals for cells in columns[:names] for cell in cells) and len(set(columns[names])) > 1:
        sheet.arrange([names, *range(names), *range(names + 1, sheet.width)])


def _keys(sheet: Sheet, count: int) -> list[tuple[str, ...]]:
    keys = []
    title, above = "", [""] * count
    for row in sheet.body:
        if section(row.cells):
            title = row.cells[0]
            continue
        blanks = next((index for index, label in enumerate(row.cells[:count]) if label), count)
        above = [*above[:blanks], *row.cells[blanks:count]]
        keys.append((title, *above))
    return keys


def name_columns(sheet: Sheet) -> int:
    """How many columns name the rows: those of words, and any settings after them that tell rows apart."""
    _split_tuples(sheet)
    _names_first(sheet)
    count = header_columns([row.cells for row in sheet.body], sheet.width)
    alike = len(sheet.entries()) - len(set(_keys(sheet, count)))
    for wider in range(count + 1, min(count + _MOST_SETTINGS + 1, sheet.width) if alike else 0):
        cells = sheet.column(wider - 1)
        numbers = [parse_cell(cell) for cell in cells]
        # Scores differ from row to row, and are not round as shots, sizes and years are.
        is_round = all(cell.unit not in ("", "%") or not cell.decimals for cell in numbers)
        later = [parse_cell(cell).decimals for column in range(wider, sheet.width) for cell in sheet.column(column)]
        if not (2 * len(set(cells)) <= len(cells) or (is_round and (any(later) or len(set(cells)) < len(cells)))):
            break
        keys = _keys(sheet, wider)
        if len(set(keys)) == len(keys):
            return wider
    return count


def _blocks(rows: Sequence[GridRow]) -> list[Sequence[GridRow]]:
    """The runs of rows between rules and titles."""
    edges = [0, *(index for index, row in enumerate(rows) if row.ruled or section(row.cells)), len(rows)]
    runs = ([row for row in rows[start:end] if not section(row.cells)] for start, end in pairwise(edges))
    return [run for run in runs if run]


def fill_names(sheet: Sheet, count: int) -> None:
    """Write a group's name on each of its rows. It stands on the first, or anywhere between two rules."""
    blocks = _blocks(sheet.body)
    for column in range(count):
        if TICKS & set(sheet.column(column)):
            continue
        labels = [{row.cells[column] for row in block} - {""} for block in blocks]
        is_ruled_off = (
            len(blocks) > 1 and all(len(each) <= 1 for each in labels) and any(len(block) > 1 for block in blocks)
        )
        # Where the groups are merged cells, a blank one is in no group.
        is_merged = any(
            one.cells[: column + 1] == other.cells[: column + 1] and one.cells[column]
            for one, other in pairwise(sheet.entries())
        )
        above = [""] * count
        for block, found in zip(blocks, labels, strict=True):
            for row in block:
                is_named = any(row.cells[column + 1 : count])
                if row.cells[column] in _DITTO:
                    row.cells[column] = above[column]
                elif is_named and not row.cells[column]:
                    if is_ruled_off and (found or is_merged or len(block) > 1 or block is blocks[-1]):
                        row.cells[column] = max(found, default="")
                    elif row.cells[:column] == above[:column] and not (is_merged and row.ruled):
                        row.cells[column] = above[column]
                above = row.cells
