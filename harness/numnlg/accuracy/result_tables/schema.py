"""What the checker knows of a table before it reads a text: its lines, which compete, and which way is better."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from numnlg.accuracy.result_tables.caption import read_caption
from numnlg.accuracy.result_tables.full_headers import column_headers, is_word, row_headers
from numnlg.accuracy.result_tables.headers import Label, name_atoms, read_label
from numnlg.accuracy.result_tables.lexicon import TERMS, Term, is_tagged
from numnlg.accuracy.result_tables.lines import Line, arrow_in, contrary, measures_of, setting_levels
from numnlg.tables import Axis, Cell, Header, Table
from numnlg.tables.data_table import compared_axis

Lines = frozenset[int]
"""Some rows, or some columns."""

AXES: tuple[Axis, Axis] = ("row", "column")
SCORES = ("higher", "lower")
"""The kinds of measure that "better" speaks of, unless a text names a cost."""


def across(axis: Axis) -> Axis:
    return "column" if axis == "row" else "row"


def numbers_in(cell: Cell) -> tuple[float, ...]:
    """The parts of a cell, as printed and in their order."""
    if cell.number is None:
        return ()
    return (cell.number, *(() if cell.spread is None else (cell.spread,)), *cell.further)


class Schema:
    """`ours` names the headers that "our model" means."""

    def __init__(self, table: Table, ours: Sequence[str] = ()) -> None:
        self.table = table
        self.shared: dict[Axis, tuple[Label, ...]] = {}
        """Labels that every line of an axis has, such as `Model`."""
        self.lines: dict[Axis, list[Line]] = {
            "row": self._read_axis("row", row_headers(table)),
            "column": self._read_axis("column", column_headers(table)),
        }
        self.caption = read_caption(table, {line.measure for axis in AXES for line in self.lines[axis]})
        self.given_ours = tuple(ours)
        self.system_axis = compared_axis(
            table if table.metrics and not ours else replace(table, metrics_axis=self._metrics_axis(), targets=(*ours,))
        )
        self._senses: dict[tuple[int, int], tuple[str, int]] = {}

    def _read_axis(self, axis: Axis, headers: Sequence[Header]) -> list[Line]:
        paths = [[read_label(label) for label in header] for header in headers]
        counts = Counter(label for path in paths for label in set(path))
        shared = self.shared[axis] = tuple(
            label for label in (paths[0] if len(paths) > 1 else ()) if counts[label] == len(paths) and label.words
        )
        given = self.table.metrics if self.table.metrics_axis == axis else ()
        metrics = [read_label(metric) for metric in given]
        measures, levels = measures_of(paths, metrics, axis, self.table.caption), setting_levels(paths)
        return [
            Line(
                labels=tuple(label for label in path if label.words and label not in shared),
                measure=measure,
                arrow=arrow_in(header),
                setting=tuple("".join(path[level].words) for level in levels),
            )
            for header, path, measure in zip(headers, paths, measures, strict=True)
        ]

    def _metrics_axis(self) -> Axis:
        """For a table that does not say where its metrics are, as users' tables do not."""

        def evidence(axis: Axis) -> float:
            lines = self.lines[axis]
            labels = [label for line in lines for label in line.labels]
            only_metrics = sum(all(label.measure for label in line.labels) and bool(line.measure) for line in lines)
            return (
                3 * only_metrics / max(1, len(lines))
                + 2 * (len({line.measure for line in lines}) > 1)
                + 2 * any(is_tagged("".join(label.words), "setting_header") for label in self.shared[axis])
                - 2 * any(is_tagged(label.words[-1], "system") for label in self.shared[axis])
                - 3 * any(label.ours or label.baseline or label.cited for label in labels)
            )

        return "row" if evidence("row") > evidence("column") + 0.5 else "column"

    def named(self, axis: Axis, names: Iterable[str]) -> Lines:
        """The lines that have one of these labels."""
        keys = {"".join(name_atoms(name)) for name in names}
        return frozenset(
            index
            for index, line in enumerate(self.lines[axis])
            if any(keys & label.names for label in line.labels) or "".join(name_atoms(line.name)) in keys
        )

    def where(self, axis: Axis, *flags: str) -> Lines:
        """The lines with a label that is `ours`, `baseline` or `cited`."""
        return frozenset(
            index
            for index, line in enumerate(self.lines[axis])
            if any(getattr(label, flag) for label in line.labels for flag in flags)
        )

    @cached_property
    def empty(self) -> dict[Axis, Lines]:
        """The lines without a number."""
        filled = [cell for cell in self.table.cells() if cell.number is not None]
        return {
            axis: frozenset(range(len(self.lines[axis]))) - {getattr(cell, axis) for cell in filled} for axis in AXES
        }

    @cached_property
    def unread(self) -> frozenset[tuple[int, int]]:
        """The cells that may hold a number which was not read. Lines of words, such as `P@1`, are headers."""
        filled = [cell for cell in self.table.cells() if not (cell.is_blank or is_word(cell))]
        rows, columns = {cell.row for cell in filled}, {cell.column for cell in filled}
        return frozenset((row, column) for row, column in self.table.unread if row in rows and column in columns)

    @cached_property
    def unnamed_parts(self) -> frozenset[tuple[int, int]]:
        """The unread cells of which only the meaning is in doubt, as in `81/79`. They can still be quoted."""
        rows = {doubt.row for doubt in self.table.doubts if doubt.column is None}
        return frozenset(
            (row, column) for row, column in self.unread if row not in rows and self.table.rows[row][column].further
        )

    @cached_property
    def unrivalled(self) -> dict[Axis, Lines]:
        """The lines that are no competitors: people, oracles, totals, differences, and counts or sizes."""

        def of(lines: Sequence[Line]) -> Lines:
            return frozenset(
                index
                for index, line in enumerate(lines)
                if (line.has("unrivalled") and not any(is_tagged(each, "unrivalled") for each in line.setting))
                or line.has("derived")
                or line.is_count
                or (line.has("summary") and index == len(lines) - 1 and "all" not in line.words)
            )

        return {axis: of(self.lines[axis]) | self.empty[axis] for axis in AXES}

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        """The words that a full stop follows in the headers."""
        table = self.table
        labels = {label for header in (table.metrics, *table.row_headers, *table.column_headers) for label in header}
        return frozenset(word for label in labels for word in re.findall(r"\b(\w+)\.(?!\w)", label.casefold()))

    @cached_property
    def columns(self) -> list[tuple[Cell, ...]]:
        return list(zip(*self.table.rows, strict=True))

    def cell(self, axis: Axis, line: int, other: int) -> Cell:
        return self.table.rows[line][other] if axis == "row" else self.table.rows[other][line]

    def lines_of(self, cell: Cell) -> tuple[Line, Line]:
        """The cell's two lines, the one that crosses the systems first."""
        row, column = self.lines["row"][cell.row], self.lines["column"][cell.column]
        return (column, row) if self.system_axis == "row" else (row, column)

    def measure(self, cell: Cell) -> Term | None:
        first, second = self.lines_of(cell)
        # A system may be named for its loss or its size.
        return first.measure or (second.measure if second.ends_in_measure else None)

    @cached_property
    def _fractions(self) -> dict[Axis, Lines]:
        counts = self.unrivalled[self.system_axis]
        cells = (cell for cell in self.table.cells() if getattr(cell, self.system_axis) not in counts)
        large = [cell for cell in cells if abs(cell.number or 0) > 1 or cell.unit == "%"]
        return {axis: Lines(range(len(self.lines[axis]))) - {getattr(cell, axis) for cell in large} for axis in AXES}

    def is_fraction(self, cell: Cell) -> bool:
        """Whether a text may give it as a percentage: nothing on the line of its measure is above 1."""
        axis = self.system_axis if self.lines_of(cell)[1].ends_in_measure else across(self.system_axis)
        return getattr(cell, axis) in self._fractions[axis]

    def is_summary(self, cell: Cell) -> bool:
        """Whether it sums up the cells beside it, as an average does, or F1."""
        return (cell.column if self.system_axis == "row" else cell.row) in self._summaries

    @cached_property
    def _summaries(self) -> Lines:
        lines = enumerate(self.lines[across(self.system_axis)])
        return Lines(index for index, line in lines if line.has("summary") or line.measure is TERMS["f1"])

    def kind(self, cell: Cell) -> str:
        """What sort of thing the cell measures, as in `Term.kind`; or `derived` for a difference of other cells."""
        return self._sense(cell)[0]

    def polarity(self, cell: Cell) -> int:
        """1 where higher is better, -1 where lower is, and 0 where neither is."""
        return self._sense(cell)[1]

    def states_polarity(self, cell: Cell) -> bool:
        """Whether the table says which way is better, by an arrow or a known metric, or it is only presumed."""
        measure = self.measure(cell) or self.caption.measure
        return bool(measure and measure.polarity) or any(line.arrow for line in self.lines_of(cell))

    def _sense(self, cell: Cell) -> tuple[str, int]:
        if (cell.row, cell.column) not in self._senses:
            first, second = self.lines_of(cell)
            measure = self.measure(cell)
            named = measure or self.caption.measure
            kind = named.kind if named else "higher" if self.caption.polarity >= 0 else "lower"
            kind = "derived" if first.has("derived") else "count" if first.is_count and not measure else kind
            if arrow := first.arrow or second.arrow:
                polarity = arrow
            elif stated := next(filter(None, map(self.caption.polarity_of, first.labels[::-1])), 0) * (not measure):
                kind, polarity = "higher" if stated > 0 else "lower", stated
            elif measure and measure.polarity:
                polarity = measure.polarity
            elif first.words & {"drop", "gap"} and kind == "derived" and not first.name.isupper():
                polarity = 0
            elif measure is TERMS["std"]:
                polarity = -1
            else:
                polarity = 0 if getattr(cell, across(self.system_axis)) in self._contrary else self.caption.polarity
            self._senses[cell.row, cell.column] = kind, polarity
        return self._senses[cell.row, cell.column]

    @cached_property
    def _contrary(self) -> Lines:
        axis = across(self.system_axis)
        if self.caption.measure:
            return Lines()
        systems = range(len(self.lines[self.system_axis]))
        values = [[self.cell(axis, line, system).value for system in systems] for line in range(len(self.lines[axis]))]
        return contrary(self.lines[axis], values)

    def describe(self, cell: Cell) -> str:
        """Such as `News F1 of CRF`."""
        first, second = self.lines_of(cell)
        what = first.name or self.table.metric_of(cell) or "the value"
        return f"{what} of {second.name}" if second.name else what
