"""The possible readings of one claim: the likely ones, and any that its number fits, however unlikely."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import accumulate, product
from math import prod
from operator import itemgetter

from numnlg.accuracy.numbers import Number
from numnlg.accuracy.result_tables.claims import Cells
from numnlg.accuracy.result_tables.forms import APPLIES, CHOICES, KINDS, WITH_AMOUNT, WITH_CELLS, WITH_RIVAL, Form
from numnlg.accuracy.result_tables.reader.chances import Chances
from numnlg.accuracy.result_tables.reader.network import CHOICE_SIZES
from numnlg.accuracy.result_tables.reader.windows import Grid
from numnlg.accuracy.result_tables.schema import AXES, Schema

_FLOOR = 0.004
_MOST, _MOST_FITTING = 16, 3
_LARGE, _MOST_IF_LARGE = 1000, 5
"""In a table of more cells, each reading is costly to verify."""
_DECIDABLE = 0.4
"""A claim whose likely readings have less chance than this, together, stays undecided whatever they give."""
_MOST_EQUAL = 100
_DOUBTFUL_LINES = 2
_STARTS = [0, *accumulate(CHOICE_SIZES)]
_DEFAULTS = (0,) * len(CHOICES)
_PART = list(CHOICES).index("part")

_Lines = tuple[int, ...]
_chance = itemgetter(1)


def _subsets(among: dict[int, float]) -> dict[_Lines, float]:
    """Sets of two or more lines: the likeliest few, and the likeliest set with its doubtful lines varied."""
    order = sorted(among, key=lambda line: -among[line])
    plausible = max(2, sum(chance > 0.03 for chance in among.values()))
    sets = {frozenset(order[:size]) for size in range(2, min(len(order), plausible) + 1)}
    doubtful = sorted(order[:plausible], key=lambda line: abs(among[line] - 0.5))[:_DOUBTFUL_LINES]
    sure = frozenset(line for line in order if among[line] > 0.5 and line not in doubtful)
    for taken in product((False, True), repeat=len(doubtful)):
        sets.add(sure.union(line for line, is_taken in zip(doubtful, taken, strict=True) if is_taken))
    odds = {line: (chance + 1e-4) / (1 - chance + 1e-4) for line, chance in among.items()}
    weights = {tuple(sorted(lines)): prod(map(odds.__getitem__, lines)) for lines in sets if len(lines) > 1}
    total = sum(weights.values())
    return {lines: weights[lines] / total for lines in sorted(weights)}


def _above(ranked: list[tuple[_Lines, float]], chance: float) -> list[tuple[_Lines, float]]:
    """Those that are still worth proposing once multiplied by this chance."""
    return [(lines, p * chance) for lines, p in ranked[:8] if p * chance > _FLOOR]


class Proposals:
    def __init__(self, chances: Chances, grid: Grid, schema: Schema) -> None:
        self._kinds = dict(zip(KINDS, chances.kinds.tolist(), strict=True))
        self._choices, self._modes = chances.choices.tolist(), chances.modes.tolist()
        self._rival_axes = chances.rival_axes.tolist()
        self._grid = grid
        self._all = [tuple(range(len(schema.lines[axis]))) for axis in AXES]
        self._alone, self._among = (
            [
                [dict(zip(grid.kept[axis], side, strict=True)) for side in each[grid.slices[axis]].T.tolist()]
                for axis in AXES
            ]
            for each in (chances.alone, chances.among)
        )
        self._known: dict[tuple[int, _Lines], list[tuple[_Lines, float]]] = {}

    def _lines(self, axis: int, own: _Lines = ()) -> list[tuple[_Lines, float]]:
        """The own side's lines; or, given those, the rival's."""
        if (axis, own) not in self._known:
            side, taken = bool(own), set(own)
            one, every, some = self._modes[axis][side]
            found: dict[_Lines, float] = defaultdict(float)
            alone = {line: chance for line, chance in self._alone[axis][side].items() if line not in taken}
            total = sum(alone.values()) or 1
            found |= {(line,): one * chance / total for line, chance in alone.items()}
            if alone:
                found[tuple(line for line in self._all[axis] if line not in taken)] += every
            if some > 8 * _FLOOR:
                for lines, chance in _subsets({line: self._among[axis][side][line] for line in alone}).items():
                    found[lines] += some * chance
            self._known[axis, own] = sorted(found.items(), key=_chance, reverse=True)
        return self._known[axis, own]

    def _own(self) -> list[tuple[Cells, float]]:
        rows = _above(self._lines(0), 1)
        return [(Cells(lines, columns), q) for lines, p in rows for columns, q in _above(self._lines(1), p)]

    def _rivals(self, own: Cells, chance: float) -> Iterator[tuple[Cells, float]]:
        by_row, by_column, by_both, by_neither = (chance * each for each in self._rival_axes)
        if by_row > _FLOOR:
            likely = _above(self._lines(0, own.rows), by_row)
            yield from ((Cells(rows, own.columns), p) for rows, p in likely)
        if by_column > _FLOOR:
            likely = _above(self._lines(1, own.columns), by_column)
            yield from ((Cells(own.rows, columns), p) for columns, p in likely)
        if by_both > _FLOOR:
            pairs = product(self._lines(0, own.rows)[:3], self._lines(1, own.columns)[:3])
            yield from ((Cells(rows, columns), by_both * p * q) for (rows, p), (columns, q) in pairs)
        yield own, by_neither

    def _flags(self, kind: str) -> list[tuple[tuple[int, ...], float]]:
        options = [
            [(i, p) for i, p in enumerate(self._choices[start : start + size]) if p > 5 * _FLOOR]
            if applies
            else [(0, 1.0)]
            for start, size, applies in zip(_STARTS, CHOICE_SIZES, APPLIES[kind], strict=False)
        ]
        combined = ((tuple(i for i, _ in chosen), prod(p for _, p in chosen)) for chosen in product(*options))
        return nlargest(6, combined, key=_chance)

    def _likely(self, has_amount: bool) -> Iterator[tuple[Form, float]]:
        own = self._own() if sum(self._kinds[kind] for kind in WITH_CELLS) > 4 * _FLOOR else []
        against = None
        for kind, chance in self._kinds.items():
            if chance < _FLOOR:
                continue
            if kind not in WITH_CELLS or (kind in WITH_AMOUNT and not has_amount):
                yield Form(kind), chance
                continue
            if kind in WITH_RIVAL and against is None:
                every = (((cells, rival), q) for cells, p in own for rival, q in self._rivals(cells, p))
                against = nlargest(_MOST, every, key=_chance)
            sides = against if kind in WITH_RIVAL else [((cells, None), p) for cells, p in own]
            if likely := [(side, chance * q) for side, q in sides or () if chance * q > _FLOOR]:
                for (flags, p), ((cells, rival), q) in product(self._flags(kind), likely):
                    if p * q > _FLOOR:
                        yield Form(kind, cells, rival, flags), p * q

    def _only(self, axis: int, side: int, line: int) -> float:
        one, every, _ = self._modes[axis][side]
        return one * self._alone[axis][side][line] + every * (len(self._all[axis]) == 1 + side)

    def _chance_of(self, form: Form) -> float:
        """Of a form whose sides are single cells."""
        assert form.own
        flags = zip(_STARTS, form.choices, APPLIES[form.kind], strict=False)
        chance = self._kinds[form.kind] * prod(self._choices[start + i] for start, i, applies in flags if applies)
        chance *= self._only(0, 0, form.own.rows[0]) * self._only(1, 0, form.own.columns[0])
        if form.rival is None:
            return chance
        axis = int(form.own.rows == form.rival.rows)
        return chance * self._rival_axes[axis] * self._only(axis, 1, (form.rival.rows, form.rival.columns)[axis][0])

    def _fitting(self, number: Number) -> Iterator[Form]:
        rows, columns = (self._grid.kept[axis] for axis in AXES)
        for i, j, part in self._grid.figures.cells(number)[:_MOST_EQUAL].tolist():
            yield Form("v", Cells((rows[i],), (columns[j],)), None, (*_DEFAULTS[:_PART], part, *_DEFAULTS[_PART + 1 :]))
        for i, j, k, m in self._grid.figures.gaps(number)[:_MOST_EQUAL].tolist() if self._kinds["gap"] > _FLOOR else ():
            one, other = Cells((rows[i],), (columns[j],)), Cells((rows[k],), (columns[m],))
            yield from (Form("gap", one, other), Form("gap", other, one))

    def forms(self, number: Number | None, has_amount: bool) -> dict[Form, float]:
        scored = [(form, self._chance_of(form)) for form in self._fitting(number)] if number else []
        fitting = nlargest(_MOST_FITTING, scored, key=_chance)
        likely = nlargest(
            _MOST_IF_LARGE if prod(map(len, self._all)) > _LARGE else _MOST, self._likely(has_amount), key=_chance
        )
        if not fitting and sum(chance for form, chance in likely if form.own or form.kind == "name") < _DECIDABLE:
            likely = [(form, chance) for i, (form, chance) in enumerate(likely) if not (i and form.own)]
        return dict(fitting) | dict(likely)
