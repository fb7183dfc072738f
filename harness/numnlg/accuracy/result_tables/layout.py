"""How a table is laid out: which axis holds the systems, which lines compete, and which way is better."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from numnlg.accuracy.result_tables.caption import read_caption
from numnlg.accuracy.result_tables.headers import Label, name_atoms, read_label
from numnlg.accuracy.result_tables.lexicon import Term, is_tagged
from numnlg.accuracy.result_tables.lines import Line, contrary, setting_levels
from numnlg.tables import Axis, Cell, Table

Lines = frozenset[int]
"""Some rows, or some columns."""

AXES: tuple[Axis, Axis] = ("row", "column")


def across(axis: Axis) -> Axis:
    return "column" if axis == "row" else "row"


class Layout:
    """Everything that the checker works out from a table before it reads a text."""

    def __init__(self, table: Table, ours: Sequence[str] = ()) -> None:
        self.table = table
        self.shared: dict[Axis, tuple[Label, ...]] = {}
        """Labels that every line of an axis has, such as `Model`."""
        self.metric_labels: dict[Axis, list[Label | None]] = {}
        self.lines = {axis: self._read_axis(axis) for axis in AXES}
        self.caption = read_caption(table, {line.measure for axis in AXES for line in self.lines[axis]})
        self.everything = {axis: frozenset(range(len(self.lines[axis]))) for axis in AXES}
        self.system_axis = self._find_system_axis(ours)
        self.ours = self.named(self.system_axis, ours) or self.where("ours") - self.baselines
        """The systems that the caller or the headers call ours. `ownership.py` goes on where there are none."""

    def _read_axis(self, axis: Axis) -> list[Line]:
        headers = self.table.headers(axis)
        paths = [[read_label(label) for label in header] for header in headers]
        counts = Counter(label for path in paths for label in set(path))
        shared = self.shared[axis] = tuple(
            label for label in (paths[0] if len(paths) > 1 else ()) if counts[label] == len(paths) and label.words
        )
        given = self.table.metrics if self.table.metrics_axis == axis else ()
        metrics = self.metric_labels[axis] = [
            read_label(given[i]) if i < len(given) else None for i in range(len(paths))
        ]
        measures = [
            next((label.measure for label in (*path[::-1], metric) if label and label.measure), None)
            for path, metric in zip(paths, metrics, strict=True)
        ]
        # A word such as "loss" in the name of a system or two is no metric.
        if not given and sum(map(bool, measures)) * (2 if axis == "row" else 8) <= len(paths):
            measures = [None] * len(paths)
        # Nor are a few stray initials among many data sets, such as "MR".
        spelt = [label.words[-1] for path in paths for label in path if label.measure]
        if not given and len(spelt) * 4 <= len(paths) and all(len(word) < 3 and word.isalpha() for word in spelt):
            measures = [None] * len(paths)
        levels = setting_levels(paths)
        return [
            Line(
                labels=tuple(label for label in path if label.words and label not in shared),
                measure=measure,
                arrow=any("↑" in label for label in header) - any("↓" in label for label in header),
                setting=tuple("".join(path[level].words) for level in levels),
            )
            for header, path, measure in zip(headers, paths, measures, strict=True)
        ]

    def named(self, axis: Axis, names: Iterable[str]) -> Lines:
        """The lines that have one of these labels."""
        keys = {"".join(name_atoms(name)) for name in names}
        return frozenset(
            index
            for index, line in enumerate(self.lines[axis])
            if any(keys & label.names for label in line.labels) or "".join(name_atoms(line.name)) in keys
        )

    def _find_system_axis(self, ours: Sequence[str]) -> Axis:
        def evidence(axis: Axis) -> float:
            lines = self.lines[axis]
            labels = [label for line in lines for label in line.labels]
            only_metrics = sum(all(label.measure for label in line.labels) and bool(line.measure) for line in lines)
            return (
                8 * bool(self.named(axis, ours))
                + 3 * any(label.ours or label.baseline or label.cited for label in labels)
                + 1.5 * bool(self.named(axis, self.table.targets))
                + 2 * any(is_tagged(label.words[-1], "system") for label in self.shared[axis])
                - 2 * any(is_tagged("".join(label.words), "setting_header") for label in self.shared[axis])
                - 3 * only_metrics / max(1, len(lines))
                - 2 * (len({line.measure for line in lines}) > 1)
                - 9 * (len(lines) < 2)
            )

        return "column" if evidence("column") > evidence("row") + 0.5 else "row"

    def where(self, *flags: str) -> Lines:
        return frozenset(
            index
            for index, line in enumerate(self.lines[self.system_axis])
            if any(getattr(label, flag) for label in line.labels for flag in flags)
        )

    @cached_property
    def baselines(self) -> Lines:
        """The systems that the table itself calls baselines."""
        return self.where("baseline")

    @cached_property
    def cited(self) -> Lines:
        return self.where("cited")

    @cached_property
    def unrivalled(self) -> Lines:
        """Lines among the systems that no system is expected to beat: people, oracles, totals and differences."""
        lines = self.lines[self.system_axis]
        return frozenset(
            index
            for index, line in enumerate(lines)
            if line.has("unrivalled") or line.has("derived") or (line.has("summary") and index == len(lines) - 1)
            if not line.words & {"all"}
        )

    @cached_property
    def competing(self) -> Lines:
        """The systems that are not `unrivalled`."""
        return self.everything[self.system_axis] - self.unrivalled

    @cached_property
    def whole_numbers(self) -> frozenset[str]:
        """Those of the caption, the headers and the cells, as they are written."""
        table = self.table
        labels = (label for header in (*table.row_headers, *table.column_headers) for label in header)
        texts = (table.caption, *labels, *(cell.text for cell in table.cells()))
        return frozenset(re.findall(r"(?<![\d.])\d+(?:,\d{3})*[kmb]?(?!\.?\d)", " ".join(texts).casefold()))

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        """The words that a full stop follows in the headers."""
        table = self.table
        labels = {
            *table.metrics,
            *(label for header in (*table.row_headers, *table.column_headers) for label in header),
        }
        return frozenset(word for label in labels for word in re.findall(r"\b(\w+)\.(?!\w)", label.casefold()))

    @cached_property
    def has_marks(self) -> bool:
        return any(cell.marks for cell in self.table.cells())

    def cell(self, axis: Axis, line: int, other: int) -> Cell:
        return self.table.rows[line][other] if axis == "row" else self.table.rows[other][line]

    def place(self, cell: Cell) -> tuple[int, int]:
        """The index of the cell's system, and that of the line that crosses it."""
        return (cell.row, cell.column) if self.system_axis == "row" else (cell.column, cell.row)

    def is_summary(self, cell: Cell) -> bool:
        """Whether it is in a line such as `Avg.` or `Overall`."""
        return self._lines_of(cell)[0].has("summary")

    def setting_of(self, cell: Cell) -> tuple[object, ...]:
        """What cells share that differ only in their system and their metric."""
        crossing, system = self._lines_of(cell)
        metric = {word for name in crossing.measure.names for word in name} if crossing.measure else set()
        return crossing.words - metric, system.setting

    @cached_property
    def has_settings(self) -> bool:
        """Whether the table or its caption names data sets or the like, so that a text can name another."""
        named = {self.setting_of(cell) for cell in self.table.cells()}
        return len(named) > 1 or "on" in self.caption.words

    @cached_property
    def has_measures(self) -> bool:
        return bool(self.caption.measures) or any(line.measure for axis in AXES for line in self.lines[axis])

    def _lines_of(self, cell: Cell) -> tuple[Line, Line]:
        """The cell's two lines, the one that crosses the systems first."""
        row, column = self.lines["row"][cell.row], self.lines["column"][cell.column]
        return (column, row) if self.system_axis == "row" else (row, column)

    def measure(self, cell: Cell) -> Term | None:
        first, second = self._lines_of(cell)
        return first.measure or second.measure

    def kind(self, cell: Cell) -> str:
        """What sort of thing the cell measures, as in `Term.kind`; or `derived` for a difference of other cells."""
        if self.place(cell)[1] in self._derived:
            return "derived"
        measure = self.measure(cell)
        measure = measure or self.caption.measure
        return measure.kind if measure else "higher" if self.caption.polarity >= 0 else "lower"

    @cached_property
    def _derived(self) -> set[int]:
        return {index for index, line in enumerate(self.lines[across(self.system_axis)]) if line.has("derived")}

    def polarity(self, cell: Cell) -> int:
        """1 where higher is better, -1 where lower is, and 0 where neither is."""
        first, second = self._lines_of(cell)
        measure = first.measure or second.measure
        if arrow := first.arrow or second.arrow:
            return arrow
        if first.words & {"drop", "gap"} and self.kind(cell) == "derived" and not first.name.isupper():
            return 0
        return measure.polarity if measure else 0 if self.place(cell)[1] in self._contrary else self.caption.polarity

    @cached_property
    def _contrary(self) -> Lines:
        axis = across(self.system_axis)
        if self.caption.measure:
            return Lines()
        systems = sorted(self.everything[self.system_axis])
        values = [[self.cell(axis, line, system).value for system in systems] for line in range(len(self.lines[axis]))]
        return contrary(self.lines[axis], values)

    def describe(self, cell: Cell) -> str:
        """Such as `News F1 of CRF`."""
        first, second = self._lines_of(cell)
        what = first.name or self.table.metric_of(cell) or "the value"
        return f"{what} of {second.name}" if second.name else what

    def system_of(self, cell: Cell) -> str:
        return self._lines_of(cell)[1].name

    def lacks_a_part(self, axis: Axis, lines: Lines) -> bool:
        """Whether one of these lines is an ablation, such as `w/o attention`."""
        return any(label.removed for line in lines for label in self.lines[axis][line].labels)

    def bases(self, index: int) -> Lines:
        """The systems that this one adds something to, or takes something from."""
        lines = self.lines[self.system_axis]
        line = lines[index]
        peers = [i for i, other in enumerate(lines) if other.block == line.block and i != index]
        inside = [i for i in peers if lines[i].words and lines[i].words < line.words]
        if inside:
            most = max(len(lines[i].words) for i in inside)
            return frozenset(i for i in inside if len(lines[i].words) == most)

        def is_variant(other: Line) -> bool:
            return bool(other.labels) and bool(other.labels[-1].removed or other.labels[-1].words[0] in ("+", "w"))

        if not is_variant(line):
            return Lines()
        whole = [i for i in peers if not is_variant(lines[i])]
        earlier = [i for i in whole if i < index][-1:]
        if line.labels[-1].removed:
            return frozenset([i for i in whole if i in self.ours] or earlier or whole[:1])
        # Rows that start with a plus add either to the last whole system or to the row before.
        return frozenset([*earlier, *({index - 1} & set(peers))])
