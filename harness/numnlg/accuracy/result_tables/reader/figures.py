"""Which cells, and which differences of two cells, a number in a text equals."""

import math
from collections.abc import Sequence

import numpy as np

from numnlg.accuracy.numbers import Number
from numnlg.accuracy.result_tables.schema import numbers_in
from numnlg.tables import Table

CHANNELS = (
    "share of equal cells",
    "equal cell",
    "share of equal gaps",
    "about as large",
    "in scale",
    "as many decimals",
)
ROUGH = 3
"""The last channels, which a number that is a little wrong would have too."""

_MOST_PAIRS = 40_000


class Figures:
    """The numbers in some rows and columns of a table. Places count within those."""

    def __init__(self, table: Table, rows: Sequence[int], columns: Sequence[int]) -> None:
        self.shape = (len(rows), len(columns))
        parts = [
            (i, j, part, number)
            for i, row in enumerate(rows)
            for j, column in enumerate(columns)
            for part, number in enumerate(numbers_in(table.rows[row][column])[:3])
        ]
        listed = np.array(parts, float).reshape(-1, 4)
        self._cells, self._values = listed[:, :3].astype(int), np.abs(listed[:, 3])
        grid = np.full(self.shape, np.nan)
        first = self._cells[:, 2] == 0
        grid[self._cells[first, 0], self._cells[first, 1]] = listed[first, 3]
        self._logs = np.log(self._values[first] + 1e-3)
        self._decimals = np.array([table.rows[rows[i]][columns[j]].decimals for i, j, _ in self._cells[first]])
        self._means = np.zeros((sum(self.shape), len(self._logs)))
        """Averages the cells of each line."""
        for lines in (self._cells[first, 0], self._cells[first, 1] + len(rows)):
            self._means[lines, np.arange(len(lines))] = 1
        self._means /= self._means.sum(1, keepdims=True).clip(1)
        self._pairs, self._gaps = np.zeros((0, 4), int), np.zeros(0)
        if grid.size * sum(self.shape) <= _MOST_PAIRS:
            down, along = grid[:, None, :] - grid[None, :, :], grid[:, :, None] - grid[:, None, :]
            (a, b, c), (d, e, f) = np.nonzero(down > 0), np.nonzero(along > 0)
            self._pairs = np.concatenate([np.stack([a, c, b, c], 1), np.stack([d, e, d, f], 1)])
            self._gaps = np.concatenate([down[a, b, c], along[d, e, f]])

    @staticmethod
    def _equal(values: np.ndarray, number: Number) -> np.ndarray:
        stated, slack = abs(number.value), 0.5 * 10.0 ** -min(number.decimals, 30) + 1e-9
        near = np.abs(values - stated) <= slack
        return near if near.any() else (np.abs(values.clip(0, 2) * 100 - stated) <= slack) & (values <= 1)

    def cells(self, number: Number) -> np.ndarray:
        """The row, column and part of each cell that holds the number."""
        return self._cells[self._equal(self._values, number)]

    def gaps(self, number: Number) -> np.ndarray:
        """The rows and columns of each two cells of one line that differ by the number."""
        return self._pairs[self._equal(self._gaps, number)]

    def is_in_range(self, number: Number) -> bool:
        """Whether some cell is within a tenth of it."""
        stated = abs(number.value)
        return any((np.abs(self._values - value) <= 0.1 * value).any() for value in (stated, stated / 100))

    def evidence(self, number: Number) -> np.ndarray:
        """By line, rows first, and channel."""
        height, size = self.shape[0], sum(self.shape)
        found = np.zeros((size, len(CHANNELS)), np.float32)
        if len(cells := self.cells(number)):
            counts = np.bincount(np.concatenate([cells[:, 0], cells[:, 1] + height]), minlength=size)
            found[:, 0], found[:, 1] = counts / len(cells), counts > 0
        if len(pairs := self.gaps(number)):
            counts = np.bincount((pairs + np.array([0, height, 0, height])).ravel(), minlength=size)
            found[:, 2] = counts / (2 * len(pairs))
        apart = np.abs(self._logs - math.log(abs(number.value) + 1e-3))
        found[:, -ROUGH:] = self._means @ np.array([apart < 0.35, np.exp(-apart), self._decimals == number.decimals]).T
        return found
