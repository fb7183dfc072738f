"""A table as its format gives it, before anything is known about headers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from numnlg import limits


@dataclass
class GridRow:
    line: int
    """Where it starts in the file, from 1."""
    cells: list[str]
    """Without markup. The text of a merged cell is in every cell that it covers."""
    ruled: bool = False
    """Whether a rule or a blank line is above it."""
    merged: bool = False
    """Whether it has merged cells, so that its blank cells are really blank."""
    doubt: str = ""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass
class Grid:
    file: str
    rows: list[GridRow]
    caption: str = ""
    labels: tuple[str, ...] = ()
    """The names that a paper cites it by."""
    is_delimited: bool = False
    """Whether nothing marks the table's edges, so that there may be titles, notes and further tables in it."""
    semicolons: bool = False


@dataclass(frozen=True)
class Span:
    """A cell as LaTeX and HTML write it. A negative number of rows reaches upwards."""

    text: str
    columns: int = 1
    rows: int = 1


def spread(rows: Iterable[tuple[GridRow, Sequence[Span]]], name: str, *, placeholders: bool) -> list[GridRow]:
    """The rows with their cells filled in. With `placeholders`, a cell that one above covers is written as empty."""
    placed: list[GridRow] = []
    hanging: dict[int, tuple[str, int]] = {}
    count = 0
    for row, spans in rows:
        covered = {column: text for column, (text, last) in hanging.items() if last >= len(placed)}
        for span in spans:
            while not placeholders and len(row.cells) in covered:
                row.cells.append(covered[len(row.cells)])
            count += span.columns
            limits.TABLE_CELLS.check(count, name)
            row.merged |= span.columns > 1
            for column in range(len(row.cells), len(row.cells) + span.columns):
                row.cells.append(span.text or covered.get(column, ""))
                if span.text and (span.rows > 1 or column in hanging):
                    hanging[column] = span.text, len(placed) + span.rows - 1
                for above in islice(reversed(placed), max(0, -span.rows - 1)):
                    if above.cell(column) or column >= len(above.cells):
                        break
                    above.cells[column] = span.text
        while len(row.cells) in covered:
            row.cells.append(covered[len(row.cells)])
        count += max(len(row.cells), len(hanging)) - sum(span.columns for span in spans)
        limits.TABLE_CELLS.check(count, name)
        placed.append(row)
    return [row for row in placed if any(row.cells)]
