"""Tables whose cells are between bars: Markdown's, and the boxes that programs print."""

import re
from collections.abc import Sequence

from markdown_it.rules_block.table import escapedSplit

from numnlg import limits
from numnlg.tables.grid import Grid, GridRow
from numnlg.tables.inline import plain

_BARS = str.maketrans("│┃║┆", "||||")
_RULE = re.compile(r"[\s|:+=–—\u2500-\u257f-]+")
_DOUBLED = re.compile(r"(?:\|\|[^|]+){2,}\|\|")
_STROKES = re.compile(r"[-–—=─━═╌]{2}|:-|-:|\| ?- ?\|")
CAPTION = re.compile(r"\W*tab(?:le|\.) ?(?:[A-Z]\.?)?\d|\W*table ?:", re.IGNORECASE)
_TITLE_LINES = 2


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and _STROKES.search(line))


def _bare(line: str) -> str:
    line = line.translate(_BARS).strip().lstrip("> ")
    return line.replace("||", "|") if _DOUBLED.fullmatch(line) else line


def has_bars(lines: Sequence[str]) -> bool:
    return any(
        line.startswith("|") or (("|" in line or "-+-" in line) and _is_rule(line)) for line in map(_bare, lines)
    )


def _cells(line: str) -> list[str]:
    """markdown-it's own table pads a short row and cuts a long one, and a reader has to know of both."""
    cells = escapedSplit(line)
    return [plain(cell) for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def caption_text(line: str) -> str:
    return plain(line.strip().lstrip("#: ")).replace("\n", " ")


def markdown_grids(lines: Sequence[str], name: str, first_line: int = 1) -> list[Grid]:
    """A table starts with the first row, and with each row that has a gap above it and a rule below."""
    bare = [(number, _bare(line)) for number, line in enumerate(lines, first_line)]
    limits.TABLE_CELLS.check(sum(max(0, line.count("|") - 1) for _, line in bare if not _is_rule(line)) // 2, name)
    grids: list[Grid] = []
    texts: list[list[GridRow]] = [[]]
    """What stands before each table, and after the last."""
    gap = ruled = False
    for index, (number, line) in enumerate(bare):
        if not line or line.startswith(("```", "~~~", "<!--")):
            gap = True
        elif _is_rule(line):
            ruled = True
        else:
            heads = index + 1 < len(bare) and _is_rule(bare[index + 1][1]) and "|" in line
            if not (heads or line.startswith("|") or (grids and not gap and "|" in line)) and not (
                "|" in line and not any(each.startswith("|") for _, each in bare[index : index + 3]) and not texts[-1]
            ):
                texts[-1].append(GridRow(number, [caption_text(line)]))
                gap = True
                continue
            if not grids or (gap and heads and len(grids[-1].rows) > 1):
                grids.append(Grid(name, []))
                texts.append([])
            grids[-1].rows += [*texts[-1], GridRow(number, _cells(line), ruled)]
            texts[-1], gap, ruled = [], False, False
    # Captions stand all above their tables, or all below.
    captions = [[row.cells[0] for row in rows if CAPTION.match(row.cells[0])] for rows in texts]
    is_below = bool(captions[-1]) and not captions[0]
    for index, grid in enumerate(grids):
        titles = " ".join(row.cells[0] for row in texts[index][-_TITLE_LINES:])
        grid.caption = next(iter(captions[index + 1][:1] if is_below else captions[index][-1:]), titles)
        grid.rows = [row for row in grid.rows if any(row.cells)]
    return grids
