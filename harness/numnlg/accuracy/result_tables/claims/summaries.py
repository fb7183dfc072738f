"""Numbers about several cells: 85.0 on average; above 90; between 71 and 79; the only system above 90."""

from collections.abc import Sequence
from statistics import fmean

from numnlg.accuracy.numbers import write_like
from numnlg.accuracy.result_tables.claims.claim import Claim, decided, stated, undecided
from numnlg.accuracy.result_tables.claims.quantities import RANGE_ENDS, Quantity
from numnlg.accuracy.result_tables.claims.sides import claims_to_be_alone, is_negated
from numnlg.accuracy.result_tables.claims.tally import quantifier
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.scope import value
from numnlg.accuracy.result_tables.tokens import LIGHT, STRANGE, Mention
from numnlg.tables import Cell


def _alike(clause: Clause, quantity: Quantity, cells: list[Cell]) -> list[Cell]:
    """The cells of the sort that the number is closest to: scores, say, and not parameter counts."""
    kind = clause.layout.kind(min(cells, key=quantity.distance))
    return [cell for cell in cells if clause.layout.kind(cell) == kind]


def _is_one_line(cells: list[Cell]) -> bool:
    return len({cell.row for cell in cells}) == 1 or len({cell.column for cell in cells}) == 1


def average(clause: Clause, quantity: Quantity, owners: Sequence[Mention], cells: list[Cell]) -> Claim:
    layout, cells = clause.layout, _alike(clause, quantity, cells)
    measures = dict.fromkeys(map(layout.measure, cells))
    groups = [*([cell for cell in cells if layout.measure(cell) is measure] for measure in measures), cells]
    means = [quantity.in_scale(group[0], fmean(map(value, group))) for group in groups]
    mean, group = min(zip(means, groups, strict=True), key=lambda pair: abs(pair[0] - quantity.number.value))
    if not quantity.fits(mean) and (not _is_one_line(group) or any(owner.is_rival for owner in owners)):
        return undecided(quantity.token, "average", "the checker cannot tell which cells are averaged")
    explanation = f"the mean of {len(group)} cells is {mean:.4g}"
    correction = f"{mean:.{quantity.number.decimals}f}"
    return decided(
        clause,
        quantity.token,
        "average",
        group,
        explanation,
        holds=quantity.fits(mean),
        resting_on=owners,
        correction=correction,
    )


def _range_end(clause: Clause, quantity: Quantity, owners: Sequence[Mention], cells: list[Cell]) -> Claim:
    end = (min if quantity.bound == "low" else max)(cells, key=value)
    holds = quantity.states(end)
    if not holds and (not _is_one_line(cells) or not (owners or quantity.number.decimals)):
        return undecided(quantity.token, "bound", "the checker cannot tell which cells the range covers")
    return decided(
        clause,
        quantity.token,
        "bound",
        [end],
        stated(clause, [end]),
        holds=holds,
        resting_on=owners,
        correction=end.digits,
    )


def _only(clause: Clause, quantity: Quantity, owners: Sequence[Mention], own: Cell) -> Claim:
    layout, axis = clause.layout, clause.layout.system_axis
    system, crossing = layout.place(own)
    peers = [i for i in sorted(layout.competing) if layout.lines[axis][i].block == layout.lines[axis][system].block]
    rivals = (layout.cell(axis, index, crossing) for index in peers if index != system)
    also = [cell for cell in rivals if cell.number is not None and quantity.states(cell)]
    explanation = stated(clause, also) if also else f"{stated(clause, [own])}, and no other passes"
    at = clause.tokens[clause.tokens.find("=only")]
    return decided(clause, at, "count", [own, *also], explanation, holds=not also, resting_on=owners)


def how_many(clause: Clause, quantity: Quantity, cells: list[Cell]) -> Claim | None:
    """`Three models score above 55`, `no model exceeds 60`."""
    tokens, layout = clause.tokens, clause.layout
    counts = tokens.part(0, clause.verb).where("number", "=no", "=none")
    count = next((tokens[i] for i in counts if tokens.next(i, "=of", *LIGHT, *STRANGE).has("system")), None)
    cells = [cell for cell in cells if layout.place(cell)[0] not in layout.unrivalled]
    if not count or quantity.bound in RANGE_ENDS:
        return None
    if len({layout.place(cell)[1] for cell in cells}) != 1:
        return None
    passing = list(filter(quantity.states, cells))
    holds = len(passing) == (count.number.value if count.number else 0)
    explanation = f"{len(passing)} of {len(cells)} do" + (f": {stated(clause, passing)}" if passing else "")
    correction = write_like(len(passing), count.number) if count.number else None
    at = count if count.number else quantity.token
    return decided(clause, at, "count", passing or cells, explanation, holds=holds, correction=correction)


def bound(clause: Clause, quantity: Quantity, owners: Sequence[Mention], cells: list[Cell]) -> Claim:
    tokens, cells = clause.tokens, _alike(clause, quantity, cells)
    if quantity.bound in RANGE_ENDS:
        return _range_end(clause, quantity, owners, cells)
    negated = is_negated(tokens, quantity.index)
    passing = [cell for cell in cells if quantity.states(cell) != negated]
    failing = [cell for cell in cells if quantity.states(cell) == negated]
    every = quantifier(tokens) == "every" or (_is_one_line(cells) and (negated or any(owner.each for owner in owners)))
    holds = bool(passing) and not (every and failing)
    if holds and len(passing) == 1 and claims_to_be_alone(tokens, quantity.index) and not negated:
        return _only(clause, quantity, owners, passing[0])
    evidence = passing if holds else failing
    return decided(clause, quantity.token, "bound", evidence, stated(clause, evidence), holds=holds, resting_on=owners)
