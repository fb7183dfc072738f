"""Bringing a table into the one shape that is checked: a row for each name, and one score in a cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from numnlg.tables.cell import parse_cell
from numnlg.tables.from_rows import is_number, section
from numnlg.tables.grid import GridRow
from numnlg.tables.header_rows import is_word

_SPREAD_HEADER = re.compile(r"±|\+/-|std\.?(?: ?(?:dev|err(?:or)?)\.?)?|sd|sem?", re.IGNORECASE)
_BRACKETED = re.compile(r"\(([^()]+)\)\W*|\[([^\[\]]+)\]|±.+")
_SLASH = re.compile(r" ?[/|] ?")
_NAMED_PARTS = re.compile(r"(?P<stem>.*?) ?[(\[](?P<parts>[^()\[\]]*[/|][^()\[\]]*)[)\]](?P<rest>.*)")
_LISTED = re.compile(r"[\w@.-]+(?: ?/ ?[\w@.-]+)+")
_STEM = re.compile(r".*[-@ ]|[A-Za-z]+(?=\d)")
_ARROWS = {"↑", "↓"}


@dataclass
class Sheet:
    """A square grid, parted into its header and its body."""

    levels: list[list[str]]
    body: list[GridRow]

    @property
    def width(self) -> int:
        return len(self.levels[0])

    def title(self, column: int) -> str:
        return next((level[column] for level in reversed(self.levels) if level[column]), "")

    def entries(self) -> list[GridRow]:
        """The rows that are not the titles of sections."""
        return [row for row in self.body if not section(row.cells)]

    def column(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.entries()]

    def arrange(self, columns: Sequence[int]) -> None:
        """Keep these columns, in this order."""
        self.levels = [[level[column] for column in columns] for level in self.levels]
        for row in self.body:
            title = section(row.cells)
            row.cells = [title, *[""] * (len(columns) - 1)] if title else [row.cells[column] for column in columns]

    def remove(self, column: int) -> None:
        self.arrange([each for each in range(self.width) if each != column])


def split_stacked_rows(sheet: Sheet) -> None:
    """A row whose name and scores all have several lines is several rows."""
    body = []
    for row in sheet.body:
        stacks = [cell.split("\n") for cell in row.cells]
        scores = [lines for lines in stacks[1:] if is_number(lines[0])]
        height = len(scores[0]) if scores else 1
        is_even = all(len(lines) == height and not _BRACKETED.fullmatch(lines[-1]) for lines in scores)
        if height > 1 and is_even and any(len(lines) == height and is_word(lines[0]) for lines in stacks):
            columns = [lines if len(lines) == height else [" ".join(lines)] * height for lines in stacks]
            body += [replace(row, cells=list(cells)) for cells in zip(*columns, strict=True)]
        else:
            body.append(replace(row, cells=[" ".join(lines) for lines in stacks]))
    sheet.body = body


def join_continued_rows(sheet: Sheet, names: int) -> None:
    """Spreads on a row of their own go with the scores above them."""
    body: list[GridRow] = []
    for row in sheet.body:
        scores = list(filter(None, row.cells[names:]))
        is_unnamed = body and all(
            label in ("", above) for label, above in zip(row.cells[:names], body[-1].cells, strict=False)
        )
        if is_unnamed and scores and all(map(_BRACKETED.fullmatch, scores)) and not section(body[-1].cells):
            pairs = zip(body[-1].cells[names:], row.cells[names:], strict=True)
            body[-1].cells[names:] = [f"{score} {spread}".strip() for score, spread in pairs]
        else:
            body.append(row)
    sheet.body = body


def join_spread_columns(sheet: Sheet) -> None:
    """A column of spreads, or of arrows, goes with the column before it."""
    for column in range(sheet.width - 1, 0, -1):
        filled = [cell for cell in sheet.column(column) if cell and cell.casefold() != "n/a"]
        before = sheet.column(column - 1)
        follows_sign = set(before) - {""} == {"±"}
        if filled and set(filled) <= _ARROWS and not sheet.title(column):
            sign = ""
        elif not filled or column < 2 or not (follows_sign or any(map(is_number, before))):
            continue
        elif follows_sign or all(cell.startswith("±") for cell in filled):
            sign = ""
        elif _SPREAD_HEADER.fullmatch(sheet.title(column)) and sheet.title(column - 1).casefold() in (
            "mean",
            "value",
            "avg",
        ):
            sign = "± "
        else:
            continue
        for row in sheet.entries():
            if row.cells[column] in filled:
                row.cells[column - 1] = f"{row.cells[column - 1]} {sign}{row.cells[column]}".strip()
        if (
            len(labelled := [level for level in sheet.levels if level[column - 1]]) > 1
            and sheet.title(column - 1).casefold() == "mean"
        ):
            labelled[-1][column - 1] = ""
        sheet.remove(column)


def _part_names(label: str, count: int) -> list[str]:
    """The names of a cell's parts, if the label lists as many.

    >>> _part_names("ROUGE-1/2/L", 3), _part_names("MNLI (m/mm)", 2), _part_names("tokens/s", 3)
    (['ROUGE-1', 'ROUGE-2', 'ROUGE-L'], ['MNLI m', 'MNLI mm'], [])
    """
    if named := _NAMED_PARTS.fullmatch(label):
        parts = [f"{named['stem'].rstrip('- ')} {part}{named['rest']}".strip() for part in _SLASH.split(named["parts"])]
    else:
        parts = _SLASH.split(label)
        if " " in parts[-1] and not any(" " in part for part in parts[:-1]):
            parts[:-1] = [f"{part} {parts[-1].partition(' ')[2]}" for part in parts[:-1]]
        stem = _STEM.match(parts[0])
        if stem and not any(re.search("[-@ ]", part) for part in parts[1:]):
            is_shared = stem[0][-1] == " " or all(len(part) < 3 or part[0].isdigit() for part in parts[1:])
            if is_shared and (stem[0][-1] in "-@ " or all(part[:1].isdigit() for part in parts[1:])):
                parts[1:] = [stem[0] + part for part in parts[1:]]
    return parts if len(parts) == count else []


def split_slashed_columns(sheet: Sheet, names: int, caption: str) -> None:
    """`80.2 / 61.0` under `P / R` is two columns. The caption may name the parts too."""
    listed = [found.rstrip(".") for found in _LISTED.findall(caption[:2000])]
    parts: list[list[list[str]]] = []
    """For each column, the header and the cells of each column that it becomes."""
    entries = sheet.entries()
    for column in range(sheet.width):
        path = [level[column] for level in sheet.levels]
        cells = [row.cells[column] for row in entries]
        split = [_SLASH.split(cell) if any(map(str.isdigit, cell)) else [] for cell in cells]
        counts = {len(each) for each in split if each}
        count = counts.pop() if len(counts) == 1 and column >= names else 1
        level = next((at for at in reversed(range(len(path))) if count > 1 and _part_names(path[at], count)), None)
        captioned = [found for each in listed if count > 1 and (found := _part_names(each, count))]
        if count == 1 or any(is_word(part) for each in split for part in each):
            paths = []
        elif level is not None:
            paths = [[*path[:level], name, *path[level + 1 :]] for name in _part_names(path[level], count)]
        else:
            paths = [[*path[:-1], f"{path[-1]} {name}".strip()] for name in captioned[0]] if len(captioned) == 1 else []
        pieces = [each or [cell] * count for each, cell in zip(split, cells, strict=True)]
        parts.append([[*path, *(each[at] for each in pieces)] for at, path in enumerate(paths)] or [[*path, *cells]])
    sheet.arrange([column for column, each in enumerate(parts) for _ in each])
    lines = [list(line) for line in zip(*(column for each in parts for column in each), strict=True)]
    sheet.levels = lines[: len(sheet.levels)]
    for row, cells in zip(entries, lines[len(sheet.levels) :], strict=True):
        row.cells = cells


def widen(sheet: Sheet) -> None:
    """A table with a row for each metric, as lm-evaluation-harness prints it, gets a column for each."""
    titles = [sheet.title(column).casefold() for column in range(sheet.width)]
    value = next((titles.index(title) for title in ("value", "score") if title in titles), None)
    if "metric" not in titles or value is None or sheet.entries() != sheet.body:
        return
    metric = titles.index("metric")
    others = [column for column in range(sheet.width) if column not in (metric, value)]
    if not others or any(
        parse_cell(cell).decimals for column in others if column > value for cell in sheet.column(column)
    ):
        return
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    firsts: dict[tuple[str, ...], GridRow] = {}
    key = ("",) * len(others)
    for row in sheet.body:
        given = [row.cells[column] for column in others]
        key = tuple(given) if given[0] else tuple(cell or above for cell, above in zip(given, key, strict=True))
        if row.cells[metric] in rows.setdefault(key, {}) or row.doubt:
            return
        rows[key][row.cells[metric]] = row.cells[value]
        firsts.setdefault(key, row)
    metrics = list(dict.fromkeys(name for scores in rows.values() for name in scores))
    if len(metrics) * len(rows) > 20 * len(sheet.body):
        return
    kept = [at for at, column in enumerate(others) if titles[column] != "version"]
    sheet.levels = [[*(sheet.title(others[at]) for at in kept), *metrics]]
    sheet.body = [
        replace(firsts[key], cells=[*(key[at] for at in kept), *(scores.get(name, "") for name in metrics)])
        for key, scores in rows.items()
    ]
