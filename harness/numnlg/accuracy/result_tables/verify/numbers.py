"""Claims that state a number: a value, or a gap between values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import conversions, fit
from numnlg.accuracy.result_tables.claims import Amount, Over
from numnlg.accuracy.result_tables.contests import (
    Contest,
    cells_of,
    contests,
    is_open,
    value_of,
)
from numnlg.accuracy.result_tables.schema import SCORES, Schema, numbers_in
from numnlg.accuracy.result_tables.verify.result import FAILS, HOLDS, NOTHING, UNCLEAR, Result, evidence
from numnlg.tables import Cell

_PRINTED_GAIN = re.compile(r"\( ?[-+−–↑↓]")


def _fit(
    amount: Amount, actual: float, cells: Sequence[Cell], schema: Schema, rounding: float, roughly: float
) -> Result:
    """The closest of the ways in which the text may have restated the number."""
    first = cells[0]
    scale = first.value / first.number if first.number and first.value else 1.0
    actual = actual if amount.signed or amount.bound in ("above", "below") else abs(actual)
    factors = conversions(amount, abs(first.number or 0), scale, is_fraction=schema.is_fraction(first))
    factor = min(factors, key=lambda factor: abs(actual * factor - amount.value))
    outcome = fit(amount, actual * factor, rounding=rounding * factor, roughly=roughly)
    return Result(outcome, tuple(cells), actual * factor, "number")


def _together(results: Sequence[Result]) -> Result:
    """For a number that is stated of each of several cells."""
    worst = min(results, key=lambda result: result.outcome)
    if worst.outcome != HOLDS:
        return worst
    return replace(worst, cells=tuple(cell for result in results for cell in result.cells))


def _is_aside(amount: Amount, cell: Cell) -> bool:
    """Whether it is a printed gain, as in `84.1 (+1.2)`, which a text may give as a value or as a gap."""
    unsigned = replace(amount, value=abs(amount.value))
    printed = amount.bound == "exact" and _PRINTED_GAIN.search(cell.text)
    return bool(printed) and any(fit(unsigned, abs(number)) == HOLDS for number in cell.further)


def _chosen(numbers: Sequence[float], over: Over) -> Sequence[int]:
    if over in ("max", "min"):
        return [numbers.index(max(numbers) if over == "max" else min(numbers))]
    return range(len(numbers))


def verify_value(claim: claims.Value, schema: Schema) -> Result:
    cells = [cell for cell in cells_of(schema, claim.own) if claim.part < len(numbers_in(cell))]
    if is_open(schema, claim.own):
        cells = [cell for cell in cells if schema.kind(cell) in SCORES] or cells
    if not cells:
        return NOTHING
    axis = schema.system_axis
    competing = [cell for cell in cells if getattr(cell, axis) not in schema.unrivalled[axis]]
    if (claim.strongest or claim.over != "each") and 0 < len(competing) < len(cells):
        # A range or a mean may take in people and oracles, or leave them out.
        return max((_of_cells(claim, each, schema) for each in (competing, cells)), key=lambda result: result.outcome)
    return _of_cells(claim, cells, schema)


def _of_cells(claim: claims.Value, cells: Sequence[Cell], schema: Schema) -> Result:
    printed = [numbers_in(cell)[claim.part] for cell in cells]
    rounding = 10.0 ** -cells[0].decimals / 2 * (not claim.part and claim.amount.decimals > cells[0].decimals)
    if claim.over == "mean":
        return _fit(claim.amount, fmean(printed), cells, schema, 10.0 ** -cells[0].decimals, 0.03)
    over = ("min" if schema.polarity(cells[0]) < 0 else "max") if claim.strongest else claim.over
    chosen = _chosen([value_of(cell, claim.part) or 0.0 for cell in cells], over)
    result = _together([_fit(claim.amount, printed[i], [cells[i]], schema, rounding, 0.03) for i in chosen])
    cell = result.cells[0]
    is_another_part = (cell.row, cell.column) in schema.unnamed_parts and any(
        fit(claim.amount, number) == HOLDS for number in numbers_in(cell)
    )
    # A cell such as `< 0.01` holds no value to contradict.
    is_unclear = result.outcome == FAILS and (cell.bound or is_another_part or _is_aside(claim.amount, cell))
    return replace(result, outcome=UNCLEAR) if is_unclear else result


def _gaps(contest: Contest, claim: claims.Gap) -> list[tuple[float, float]]:
    """What the gap can mean, the usual meaning first, each with how far the cells' rounding could move it."""
    own, rival = contest.own_value, contest.rival_value
    scale = contest.own.value / contest.own.number if contest.own.number and contest.own.value else 1.0
    scale = 1.0 if claim.part else scale
    unit = scale * 10.0 ** -max(contest.own.decimals, contest.rival.decimals)
    gap = abs(own - rival)
    if claim.how == "absolute":
        return [(gap / scale, unit / scale)]
    low, high = sorted((abs(own), abs(rival)))
    if claim.how == "ratio":
        ratio = (high / low if claim.amount.value >= 1 else low / high) if low else 0.0
        return [(ratio, ratio * unit / low)] if low else []
    # An error reduction is measured against what was left to gain.
    bases = (abs(rival), (1 if high <= 1 else 100) - low)
    return [(100 * gap / base, 100 * unit / base / 2) for base in bases if base > 0]


def verify_gap(claim: claims.Gap, schema: Schema) -> Result:
    found = [contest for contest in contests(claim, schema, "higher") if _gaps(contest, claim)]
    if not found:
        return NOTHING
    amount = replace(claim.amount, value=abs(claim.amount.value))
    if claim.how == "ratio" and not amount.decimals and amount.bound == "exact":
        amount = replace(amount, bound="about")

    def held(gap: float, rounding: float, among: Sequence[Contest]) -> Result:
        if claim.how == "absolute":
            return _fit(amount, gap, evidence(among), schema, rounding, 0.1)
        exactly = replace(amount, decimals=1) if claim.how == "ratio" and amount.bound == "about" else amount
        return Result(fit(exactly, gap, rounding=rounding, roughly=0.12), evidence(among), gap, "number")

    def each(contest: Contest) -> Result:
        if _is_aside(amount, contest.own):
            return Result(HOLDS, (contest.own,), amount.value, "number")
        meanings = _gaps(contest, claim)[: 2 if amount.bound == "exact" else 1]
        return max((held(*meaning, [contest]) for meaning in meanings), key=lambda result: result.outcome)

    gaps = [_gaps(contest, claim)[0] for contest in found]
    if claim.over == "mean":
        signed = (gap if contest.lead >= 0 else -gap for (gap, _), contest in zip(gaps, found, strict=True))
        return held(abs(fmean(signed)), gaps[0][1], found)
    return _together([each(found[i]) for i in _chosen([gap for gap, _ in gaps], claim.over)])
