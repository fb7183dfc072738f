"""A reaches 91.3 on News; A and B score 80 and 82; from 76.9 to 79.4; above 90; 85.0 on average; between 71 and 79."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from numnlg.accuracy.result_tables.claims.claim import Claim, refuted, stated, supported, undecided
from numnlg.accuracy.result_tables.claims.quantities import Quantity, context_of
from numnlg.accuracy.result_tables.claims.sides import implied_rival, is_negated
from numnlg.accuracy.result_tables.claims.strangers import unknown_setting, unknown_system
from numnlg.accuracy.result_tables.claims.tally import quantifier
from numnlg.accuracy.result_tables.clauses import LIGHT, Clause
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.scope import Tiers, cells_in, value
from numnlg.accuracy.result_tables.tokens import Mention, systems
from numnlg.tables import Cell

_UNITS = ("unit", "metric", "measure", "result")
_NEIGHBOURHOOD = 40


def in_scale(quantity: Quantity, cell: Cell, amount: float) -> float:
    """An amount in the cell's terms, as the text would write it: 43.7 for 0.437, and 1.24 for 1,240M."""
    number = quantity.number
    if number.scale > 1 and cell.value != cell.number:
        return amount / number.scale
    printed = amount * (cell.number or 1) / (cell.value or 1)
    said = abs(number.value)
    if abs(cell.number or 0) <= 1 and cell.decimals > 1 and not cell.unit and (said > 1.5 or number.percent):
        return printed * 100
    if said <= 1 and number.decimals > 1 and not number.percent and abs(printed) > 20 * said > 0:
        return printed / 100
    return printed / number.scale if number.scale > 1 and abs(printed) >= number.scale / 2 else printed


def states(quantity: Quantity, cell: Cell) -> bool:
    """Whether the number is one that the cell holds."""
    beside = [] if quantity.bound in ("at_least", "at_most") else [cell.number, cell.spread, *cell.further]
    return quantity.fits(in_scale(quantity, cell, value(cell))) or any(
        other is not None and quantity.fits(other) for other in beside
    )


def _owners(clause: Clause, quantity: Quantity) -> tuple[tuple[Mention, ...], bool]:
    """The systems that the number is given to, and whether the grammar leaves no other choice."""
    tokens, index = clause.tokens, quantity.index
    everyone = set(systems(tokens)) | set(clause.subject)
    near = tuple(mention for mention in quantity.near if mention.is_system)
    if any(mention.is_system for mention in quantity.apart):
        return near[:1], True
    after = tokens.after(index, *_UNITS)
    attributed = tokens.at(
        tokens.after(after - 1, "=for", "=by", "=of", "=with", "=(", "=using", "attain", "=from", *LIGHT)
    )
    if attributed.has("competitor") and attributed.mention and not tokens.at(after).has("competitor"):
        return (attributed.mention,), True
    lead = tokens.before(
        index,
        "=(",
        "='s",
        "=’s",
        "=:",
        "==",
        "=at",
        "=of",
        "=whose",
        "approximate",
        *_UNITS,
        "place_name",
        "=on",
        *LIGHT,
    )
    holder = tokens.at(lead).mention
    if (
        holder
        and holder.is_system
        and not quantity.opposed
        and not tokens.at(tokens.after(index, *_UNITS)).has("=vs", "=versus")
    ):
        return (holder,), not tokens.part(lead, index).has("=at", "=on") or lead < clause.verb
    if quantity.opposed:
        rivals = tuple(mention for mention in systems(tokens) if mention not in clause.subject) or clause.standard
        if rivals or not clause.subject:
            return rivals, False
        return (replace(implied_rival(clause.layout, clause.subject[0]), role="system"), *clause.subject), False
    if (
        near
        and not set(near) & set(clause.subject)
        and (tokens.part(0, index).has("digits") or not all(m.sure for m in clause.subject) or not clause.subject)
    ):
        return near, len(near) == 1
    return clause.subject, len(everyone) == 1 or (
        lead + 1 >= clause.verb and not systems(tokens.part(clause.verb, index))
    )


def _cells(layout: Layout, owners: Sequence[Mention], context: Tiers) -> list[Cell]:
    return [cell for owner in owners if owner.lines for cell in cells_in(layout, [[owner], *context])]


def _extreme(clause: Clause, quantity: Quantity, cells: list[Cell]) -> list[Cell]:
    """The cells that `the best score` means, where no system is named."""
    from numnlg.accuracy.result_tables.claims.tally import direction_of, sign_of

    before = clause.tokens.part(0, quantity.index)
    if not before.has("superlative") or before.has("earlier", "ordinal", "change_noun"):
        return []
    layout, direction = clause.layout, direction_of(before[before.find("superlative")])
    best: dict[int, Cell] = {}
    for cell in cells:
        own, line = (cell.row, cell.column) if layout.system_axis == "row" else (cell.column, cell.row)
        sign = sign_of(layout, direction, cell)
        if sign and own not in layout.unrivalled and (line not in best or sign * (value(cell) - value(best[line])) > 0):
            best[line] = cell
    return list(best.values())


def _average(clause: Clause, quantity: Quantity, owners: Sequence[Mention], cells: list[Cell]) -> Claim:
    layout = clause.layout
    alike = [cell for cell in cells if layout.kind(cell) == layout.kind(cells[0])]
    groups = [
        alike,
        *(
            [cell for cell in alike if layout.measure(cell) is measure]
            for measure in dict.fromkeys(map(layout.measure, alike))
        ),
    ]
    means = [(in_scale(quantity, group[0], fmean(map(value, group))), group) for group in groups]
    for mean, group in means:
        if quantity.fits(mean):
            return supported(quantity.token, "average", group, f"the mean of {len(group)} cells is {mean:.4g}")
    mean, group = means[0]
    return refuted(
        clause,
        quantity.token,
        "average",
        group,
        f"the mean of {len(group)} cells is {mean:.4g}",
        resting_on=owners,
        correction=f"{mean:.{quantity.number.decimals}f}",
    )


def _bound(clause: Clause, quantity: Quantity, owners: Sequence[Mention], cells: list[Cell]) -> Claim:
    """`above 90`, `up to 91.3`, and the ends of `between 71 and 79`."""
    layout, token = clause.layout, quantity.token
    closest = min(cells, key=lambda cell: abs(in_scale(quantity, cell, value(cell)) - quantity.number.value))
    cells = [cell for cell in cells if layout.kind(cell) == layout.kind(closest)]
    if quantity.bound in ("low", "high", "up_to"):
        end = (min if quantity.bound == "low" else max)(cells, key=value)
        loose = replace(quantity, bound="approximate") if not quantity.number.decimals else quantity
        if states(loose, end):
            return supported(token, "bound", [end], stated(clause, [end]))
        if (
            any(states(loose, cell) for cell in cells)
            and len({layout.describe(c).split(" of ")[0] for c in cells}) > 1
            and len({c.row for c in cells}) > 1
        ):
            return undecided(token, "bound", "the checker cannot tell which cells the range covers")
        return refuted(clause, token, "bound", [end], stated(clause, [end]), resting_on=owners, correction=end.digits)
    passing = [cell for cell in cells if states(quantity, cell)]
    failing = [cell for cell in cells if not states(quantity, cell)]
    one_line = len({cell.row for cell in cells}) == 1 or len({cell.column for cell in cells}) == 1
    every = quantifier(clause.tokens) == "every" or (any(owner.each for owner in owners) and one_line)
    if is_negated(clause.tokens, quantity.index):
        passing, failing, every = failing, passing, one_line
    if passing and not (every and failing):
        if (
            clause.tokens.part(0, clause.verb + 3).has("=only")
            and len(passing) == 1
            and not clause.tokens.at(quantity.index - 2).has("=only")
        ):
            return _only(clause, quantity, owners, passing[0])
        return supported(token, "bound", passing, stated(clause, passing))
    return refuted(clause, token, "bound", failing, stated(clause, failing), resting_on=owners)


def _only(clause: Clause, quantity: Quantity, owners: Sequence[Mention], own: Cell) -> Claim:
    """`A is the only system above 90`."""
    layout, axis = clause.layout, clause.layout.system_axis
    line = own.column if axis == "row" else own.row
    rivals = [layout.cell(axis, index, line) for index in sorted(layout.everything[axis] - layout.unrivalled)]
    also = [cell for cell in rivals if cell != own and cell.number is not None and states(quantity, cell)]
    if also:
        return refuted(
            clause, clause.tokens[clause.tokens.find("=only")], "count", also, stated(clause, also), resting_on=owners
        )
    return supported(quantity.token, "count", [own], f"{stated(clause, [own])}, and no other is")


def _is_a_gap(quantity: Quantity, cells: list[Cell], others: list[Cell]) -> bool:
    """Whether the number could be a difference that the wording did not give away."""
    return any(
        quantity.fits(in_scale(quantity, cell, abs(value(cell) - value(other))))
        for cell in cells[:_NEIGHBOURHOOD]
        for other in others[:_NEIGHBOURHOOD]
        if other != cell and (other.row == cell.row or other.column == cell.column)
    )


def _is_given_as_result(clause: Clause, quantity: Quantity, cells: list[Cell]) -> bool:
    """Whether the number is presented as one of these cells, rather than as a learning rate or a share of the data."""
    tokens, index, number = clause.tokens, quantity.index, quantity.number
    after = tokens.at(tokens.after(index, "unit"))
    before = tokens.at(tokens.before(index, "=of", "bound", "=(", "=:", "==", "state", "=to", "=at", *LIGHT))
    if after.has("metric"):
        return True
    if (
        after.has("unknown", "=of", "caption_word")
        or before.has("unknown", "name_part", "change_noun", "gap")
        or (before.has("=rate") and tokens.part(index - 4, index).has("unknown"))
    ):
        return False
    sizes = [abs(in_scale(quantity, cell, value(cell))) for cell in cells]
    alike = any(size / 3 <= abs(number.value) <= size * 3 for size in sizes)
    return before.has("metric") or (
        alike and (bool(number.decimals) or before.has("attain", "result") or number.percent)
    )


def _verify(clause: Clause, quantity: Quantity) -> Claim:
    layout, token, tokens = clause.layout, quantity.token, clause.tokens
    context = context_of(clause, quantity)
    owners, pinned = _owners(clause, quantity)
    ranged = quantity.bound not in ("", "approximate")
    cells = _cells(layout, owners, context)
    everywhere = cells_in(layout, context) if not cells or not any(states(quantity, cell) for cell in cells) else []
    if not owners or not any(owner.sure for owner in owners):
        if named := unknown_system(
            clause, quantity.token, [cell for cell in everywhere if not ranged and states(quantity, cell)]
        ):
            return named
        lone = len({cell.row if layout.system_axis == "row" else cell.column for cell in everywhere}) == 1
        if not clause.stranger and (
            implied := everywhere
            if lone or quantity.bound in ("low", "high")
            else _extreme(clause, quantity, everywhere)
        ):
            cells, owners, pinned = implied, (), True
    if cells and ranged:
        return _bound(clause, quantity, owners, cells)
    matching = [cell for cell in cells if states(quantity, cell)]
    denied = is_negated(tokens, quantity.index) and tokens.at(tokens.before(quantity.index, "attain", *LIGHT)).has(
        "negation"
    )
    if matching:
        if denied:
            return refuted(clause, token, "value", matching, stated(clause, matching[:1]), resting_on=owners)
        return unknown_setting(clause, matching[0]) or supported(
            token, "value", matching[:1], stated(clause, matching[:1])
        )
    others = [mention for mention in (*systems(tokens), *clause.standard) if mention not in owners]
    alternatives = _cells(
        layout, [replace(owner, lines=owner.wider) for owner in owners if not pinned or not owner.sure], context
    )
    if not pinned:
        alternatives += _cells(layout, others, context)
    paired = quantity.opposed or tokens.has("=vs", "=versus", "arrow", "=from")
    if quantity.opposed and not pinned and not others:
        alternatives += everywhere
    if elsewhere := [cell for cell in alternatives if states(quantity, cell)]:
        if paired:
            return supported(token, "value", elsewhere[:1], stated(clause, elsewhere[:1]))
        return undecided(
            token, "value", f"{stated(clause, elsewhere[:1])}, but the text may give the number to another system"
        )
    if not cells:
        return undecided(token, "value", "the checker cannot tell which cell this number is about")
    if tokens.has("average") and len(cells) > 1:
        return _average(clause, quantity, owners, cells)
    if (
        denied
        or not _is_given_as_result(clause, quantity, cells)
        or (others and _is_a_gap(quantity, cells, _cells(layout, others, context)))
    ):
        return undecided(
            token, "value", "the number is none of the cells that the text names, and may mean something else"
        )
    nearest = sorted(cells, key=lambda cell: abs(in_scale(quantity, cell, value(cell)) - quantity.number.value))
    cut_off = in_scale(quantity, nearest[0], value(nearest[0])) - quantity.number.value
    if 0 < cut_off < 10.0**-quantity.number.decimals - 1e-9:
        return undecided(
            token, "value", f"{stated(clause, nearest[:1])}, which the text may have cut off rather than rounded"
        )
    correction = nearest[0].digits if len(cells) == 1 else None
    return refuted(
        clause, token, "value", nearest[:3], stated(clause, nearest[:3]), resting_on=owners, correction=correction
    )


def values(clause: Clause, found: Sequence[Quantity]) -> Iterator[Claim]:
    for quantity in found:
        if quantity.use == "value":
            yield _verify(clause, quantity)
