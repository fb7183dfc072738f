"""The attention question: one that anybody who looks at the table gets right."""

import random
from collections import Counter

from numnlg.store.study_rows import Question
from numnlg.tables import Axis, Cell, Table, header_text
from numnlg.tables.table import label_key

_OPTIONS = 4


def _names(table: Table, axis: Axis) -> dict[int, str]:
    """The rows or columns that their header alone picks out."""
    names = [header_text(header) for header in table.headers(axis)]
    count = Counter(map(label_key, names))
    return {index: name for index, name in enumerate(names) if name and count[label_key(name)] == 1}


def _wrong_options(table: Table, asked: Cell, chance: random.Random) -> list[str]:
    """Other cells where there are enough. None has the right one's number, however it is written."""
    others = {cell.number: cell.text for cell in table.cells() if cell.number not in (None, asked.number)}
    wrong = chance.sample(list(others.values()), min(len(others), _OPTIONS - 1))
    invented = ((asked.number or 0) + step for step in range(1, 2 * _OPTIONS))
    wrong += [f"{number:.{asked.decimals}f}" for number in invented if number not in others]
    return wrong[: _OPTIONS - 1]


def attention_question(table: Table, chance: random.Random) -> Question:
    """Asks for one cell, by its headers where they are unambiguous and by its place otherwise."""
    rows, columns = _names(table, "row"), _names(table, "column")
    cells = [cell for cell in table.cells() if not cell.is_blank]
    if cells:
        chance.shuffle(cells)
        cell = max(cells, key=lambda cell: (cell.number is not None, (cell.row in rows) + (cell.column in columns)))
        row = f"the row “{rows[cell.row]}”" if cell.row in rows else f"row {cell.row + 1} of the values"
        column = (
            f"the column “{columns[cell.column]}”"
            if cell.column in columns
            else f"column {cell.column + 1} of the values"
        )
        text, right, wrong = (
            f"What does the table give in {row} and {column}?",
            cell.text,
            _wrong_options(table, cell, chance),
        )
    else:
        text, right = "How many rows does the table have below its column headers?", str(len(table.rows))
        wrong = [str(len(table.rows) + step) for step in range(2, _OPTIONS + 1)]
    options = chance.sample([right, *wrong], len(wrong) + 1)
    return Question(text, tuple(options), options.index(right))
