"""The attention question: one that anybody who looks at the table gets right."""

import random
import re
from collections.abc import Iterable

from numnlg.store.study_rows import Question
from numnlg.tables import Axis, Cell, Table, header_text
from numnlg.tables.table import label_key

_OPTIONS = 4
_BARE_NUMBER = re.compile(r"\d+(\.\d+)?%?")
_SPREAD = re.compile(r"±|σ|\+/?-|\b(std|stdev|stddev|sd|se|ci|var|variance|deviation)\b", re.IGNORECASE)


def _names(table: Table, axis: Axis) -> dict[int, str]:
    """The rows or columns that their header alone picks out: it fits no other, not even in part."""
    headers = table.headers(axis)
    labels = [{label_key(label) for label in header} - {"", "-"} for header in headers]
    return {
        index: header_text(header)
        for index, (header, own) in enumerate(zip(headers, labels, strict=True))
        if own and sum(own <= other for other in labels) == 1 and not _SPREAD.search(header_text(header))
    }


def _wrong_options(table: Table, asked: Cell, others: Iterable[Cell], chance: random.Random) -> list[str]:
    """Of `others` where there are enough, and else numbers that stand nowhere in the table."""
    texts = list({cell.number: cell.text for cell in others}.values())
    wrong = chance.sample(texts, min(len(texts), _OPTIONS - 1))
    printed = " ".join([*(cell.text for cell in table.cells()), *map(header_text, table.row_headers)])
    taken = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", printed)}
    number = abs(asked.number or 0)
    while len(wrong) < _OPTIONS - 1:
        number = round(max(number + 1, number * 1.01), asked.decimals)
        if number not in taken:
            wrong.append(f"{number:.{asked.decimals}f}{'%' * asked.text.endswith('%')}")
    return wrong


def _ask(table: Table, chance: random.Random) -> tuple[str, str, list[str]]:
    rows, columns = _names(table, "row"), _names(table, "column")
    cells = [cell for cell in table.cells() if not cell.is_blank]
    chance.shuffle(cells)
    bare = [cell for cell in cells if _BARE_NUMBER.fullmatch(cell.text)]
    if asked := next((cell for cell in bare if cell.row in rows and cell.column in columns), None):
        # Whoever takes a neighbour for the cell, as where a mean stands beside its spread, must not find it on offer.
        near = {cell.number for cell in cells if cell.row == asked.row or cell.column == asked.column}
        question = f"What does the table give in the row “{rows[asked.row]}” and the column “{columns[asked.column]}”?"
        return question, asked.text, _wrong_options(table, asked, (c for c in bare if c.number not in near), chance)
    if cells:
        asked = (bare or cells)[0]
        return (
            "Which of these stands in one of the table's cells?",
            asked.text,
            _wrong_options(table, asked, (), chance),
        )
    wrong = [str(len(table.rows) + step) for step in range(2, _OPTIONS + 1)]
    return "How many rows does the table have below its column headers?", str(len(table.rows)), wrong


def attention_question(table: Table, chance: random.Random) -> Question:
    """Asks for a cell that holds one bare number under unambiguous headers, or else which value is there at all."""
    text, right, wrong = _ask(table, chance)
    options = chance.sample([right, *wrong], len(wrong) + 1)
    return Question(text, tuple(options), options.index(right))
