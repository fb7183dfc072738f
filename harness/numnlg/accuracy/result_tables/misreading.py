"""What tells a false claim from a misread one, where its likely readings fail."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

import numpy as np

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.claims import About, Against, Claim
from numnlg.accuracy.result_tables.contests import contests, lines_on
from numnlg.accuracy.result_tables.evidence import WITH_NUMBER, Case, Cases, subject_of
from numnlg.accuracy.result_tables.reading import Reading, Wording
from numnlg.accuracy.result_tables.schema import AXES, Schema, across
from numnlg.accuracy.result_tables.verify import verify
from numnlg.tables import Axis

_IN_QUESTION = 0.3
"""The chance with which a claim must fail to be looked at."""
_HELD = 0.2
_NEIGHBOURS, _MOST_CELLS = 8, 60


def _is_presumed(case: Case, schema: Schema) -> bool:
    """Whether its outcome rests on which way is better, where the table does not say."""
    cells = case.result.cells
    is_judgement = getattr(case.claim, "direction", "") in ("better", "worse")
    return bool(cells) and is_judgement and not schema.states_polarity(cells[0])


def _presumptions(found: Sequence[Cases], schema: Schema) -> list[list[float]]:
    """For each claim whose failure rests on a presumed direction, how the other claims that rest on one fare."""
    fates = np.array([[case.chance**2 * _is_presumed(case, schema) for case in each[::2]] for each in found])
    others = fates.sum(0) - fates
    shares = others / (others.sum(-1, keepdims=True) + 0.5)
    return [
        [1, *share] if _is_presumed(each.fails, schema) else [0] * 3 for each, share in zip(found, shares, strict=True)
    ]


def _nearly(fails: Case, schema: Schema) -> list[float]:
    """A writer's wrong comparison is often nearly right, while a misread one need not be."""
    claim = fails.claim
    if not isinstance(claim, claims.Compare | claims.Rank | claims.Trend):
        return [0] * 4
    found = contests(claim, schema, claim.direction)
    won = sum(contest.lead > 0 for contest in found) / (len(found) or 1)
    worst = min((each.lead / (abs(each.own_value) + abs(each.rival_value) or 1) for each in found), default=0)
    is_rank = isinstance(claim, claims.Rank)
    return [
        won * is_rank,
        won * (not is_rank),
        min(1, abs(worst)) ** 0.5,
        isinstance(claim, claims.Rank) and fails.result.actual == claim.place + 1,
    ]


def _fits_one_of_several(claim: Claim, schema: Schema) -> bool:
    if not isinstance(claim, claims.Value) or not 1 < len(claim.own.rows) * len(claim.own.columns) < _MOST_CELLS:
        return False
    cells = (claims.Cells((row,), (column,)) for row, column in product(claim.own.rows, claim.own.columns))
    return any(verify(replace(claim, own=cell), schema).outcome == Outcome.HOLDS for cell in cells)


def _of_the_failure(fails: Case, schema: Schema) -> list[float]:
    """A wrong number is near the right one and written like it, while a misread one need not be."""
    claim, cells = fails.claim, fails.result.cells
    miss, same_form = 0.0, False
    if isinstance(claim, WITH_NUMBER) and cells and fails.result.actual is not None:
        stated, actual = abs(claim.amount.value), abs(fails.result.actual)
        miss, same_form = abs(stated - actual) / (max(stated, actual) or 1), claim.amount.decimals == cells[0].decimals
    return [
        *_nearly(fails, schema),
        miss * isinstance(claim, claims.Value),
        miss * isinstance(claim, claims.Gap),
        miss > 0.85,
        same_form,
        bool(cells) and isinstance(claim, claims.UnknownName),
        getattr(claim, "extent", "") == "all",
        getattr(claim, "part", 0) > 0 or getattr(claim, "negated", False),
        isinstance(claim, WITH_NUMBER) and len(claim.own.rows) * len(claim.own.columns) > 1,
        bool(cells and cells[0].further),
        min(len(cells), 12) / 12,
        _fits_one_of_several(claim, schema),
        math.log(fails.result.actual or 1) if isinstance(claim, claims.Rank) else 0,
        isinstance(claim, claims.LargestGain | claims.Trend),
    ]


def _sides(claim: About, axis: Axis) -> tuple[set[int], set[int]]:
    own = set(lines_on(claim.own, axis))
    return own, set(lines_on(claim.rival, axis)) - own if isinstance(claim, Against) else set()


def _plainness(claim: Claim, wording: Wording | None, schema: Schema) -> list[float]:
    """A reading is surer if the sentence names its lines, and no others."""
    if wording is None or not isinstance(claim, About):
        return [0] * 20
    found = [math.log(wording.length) - 3, min(wording.foreign, 3) / 3, wording.groups, wording.points]
    for axis in (schema.system_axis, across(schema.system_axis)):
        named, (own, rivals) = wording.named[axis], _sides(claim, axis)
        of_own, of_rivals = (fmean([named.get(line, 0) for line in side] or [0]) for side in (own, rivals))
        other = max((share for line, share in named.items() if line not in own and line not in rivals), default=0)
        size = len(schema.lines[axis])
        found += [of_own, 1 < len(own) == size, 1 < len(own) < size, of_rivals, len(rivals) > 1]
        found += [other, other >= of_own > 0, max(named.values())]
    return found


def _nearest_truth(found: Cases, schema: Schema) -> list[float]:
    """What the likeliest reading that holds has in common with the one that fails."""
    holds, fails = found.holds.claim, found.fails.claim
    if not isinstance(holds, About) or not isinstance(fails, About):
        return [0] * 7
    system, measure = (
        lines_on(holds.own, axis) == lines_on(fails.own, axis)
        for axis in (schema.system_axis, across(schema.system_axis))
    )
    has_number = isinstance(fails, claims.Value | claims.Gap)
    shared = product((has_number, not has_number), (system, measure, system and measure))
    return [type(holds) is not type(fails), *map(all, shared)]


def _anchors(fails: Case, beside: Sequence[Case], said_rightly: float) -> list[float]:
    """Claims that hold in its sentence bear out its cells. One that holds of the same cells suggests a misreading."""
    claim, cells = fails.claim, {(cell.row, cell.column) for cell in fails.result.cells}
    found = np.zeros(4)
    for other in beside:
        if isinstance(claim, About) and isinstance(other.claim, About):
            theirs = {(cell.row, cell.column) for cell in other.result.cells}
            lines = (_sides(claim, axis)[0] <= set.union(*_sides(other.claim, axis)) for axis in AXES)
            found = np.maximum(found, other.chance * np.array([*lines, set() < cells <= theirs, theirs <= cells]))
    is_value = isinstance(claim, claims.Value)
    return [*found, found[0] * found[1], *found[2:] * is_value, said_rightly * is_value, said_rightly * (not is_value)]


def signs(readings: Sequence[Reading], found: Sequence[Cases], schema: Schema) -> dict[int, np.ndarray]:
    """By the place of each claim of a text that is in question."""
    doubted = [place for place, each in enumerate(found) if each.fails.chance > _IN_QUESTION]
    if not doubted:
        return {}
    held = {place: each.holds for place, each in enumerate(found) if each.holds.chance > _HELD}
    said: dict[object, list[tuple[float, int]]] = defaultdict(list)
    for place, case in held.items():
        subject = subject_of(case.claim)
        said[subject] = sorted([*said[subject], (case.chance, place)])[-2:]
    presumed = _presumptions(found, schema)

    def of(place: int) -> np.ndarray:
        reading, fails = readings[place], found[place].fails
        near = (other for other in range(place - _NEIGHBOURS, place + _NEIGHBOURS + 1) if other != place)
        beside = [held[other] for other in near if other in held and readings[other].sentence == reading.sentence]
        said_rightly = max((chance for chance, other in said[subject_of(fails.claim)] if other != place), default=0)
        parts = (
            np.array([*presumed[place], *_of_the_failure(fails, schema)]) * fails.chance,
            _plainness(fails.claim, reading.wording, schema),
            _nearest_truth(found[place], schema),
            _anchors(fails, beside, said_rightly),
        )
        return np.concatenate(parts)

    return {place: of(place) for place in doubted}
