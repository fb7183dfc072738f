"""A beats B by 7.3 points; a 40% relative reduction; gains of 1 to 3 points; by 2.0 on average; three times faster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from numnlg.accuracy.result_tables.claims.claim import Claim, Operation, refuted, stated, supported, undecided
from numnlg.accuracy.result_tables.claims.comparison import COMPARING, standard_of
from numnlg.accuracy.result_tables.claims.quantities import Quantity, context_of
from numnlg.accuracy.result_tables.claims.sides import Sides, sides, standard_after
from numnlg.accuracy.result_tables.claims.tally import DIRECTIONS, direction_of, quantifier, relevant
from numnlg.accuracy.result_tables.claims.value import in_scale, states
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.scope import cells_in, value
from numnlg.accuracy.result_tables.tokens import mentions, systems
from numnlg.tables import Cell

_MOST_CELLS_A_SIDE = 12


@dataclass(frozen=True)
class _Gap:
    amount: float
    cells: tuple[Cell, ...]
    reading: str
    slack: float = 0.0
    """How far the rounding of the cells could have moved it."""


def _readings(clause: Clause, quantity: Quantity, own: Cell, rival: Cell) -> Iterator[_Gap]:
    """The ways to measure the gap that the wording allows, the most likely first."""
    pair, gap = (own, rival), abs(value(own) - value(rival))
    step = 10.0 ** -min(own.decimals, rival.decimals) * (own.value or 1) / (own.number or 1)
    low, high = sorted((abs(value(own)), abs(value(rival))))
    if quantity.use == "ratio":
        if low:
            yield _Gap(high / low, pair, "ratio", 0.02 * high / low)
            yield _Gap(low / high, pair, "inverse ratio")
        return
    around = clause.tokens.part(quantity.index - 4, quantity.index + 5)
    if not around.has("proportional") or around.has("absolute"):
        scale = abs(in_scale(replace(quantity, number=replace(quantity.number, decimals=0)), own, 1.0))
        yield _Gap(gap * scale, pair, "difference", step * scale)
        if abs(value(own)) <= 1 and own.decimals > 1:
            other = 100 if scale == 1 else 1
            yield _Gap(gap * other, pair, "difference, rescaled", step * other)
    if quantity.number.percent and (around.has("proportional") or not around.has("absolute")) and value(rival):
        yield _Gap(100 * gap / abs(value(rival)), pair, "relative difference", 100 * step / abs(value(rival)))
        room = (1 if high <= 1 else 100) - value(rival)
        if clause.tokens.has("=error", "=errors", "=errorrate") and room > 0:
            yield _Gap(100 * gap / room, pair, "error reduction", 100 * step / room)


def _sides(clause: Clause, quantity: Quantity) -> tuple[Sides | None, str]:
    tokens = clause.tokens
    words = [
        index
        for index, token in enumerate(tokens)
        if token.has(*COMPARING) and not (token.has("bound") and tokens.at(index + 1).has("number"))
    ]
    following = tokens.after(quantity.index, "unit", "metric", "measure", "result", "times", "adverb")
    index = (
        following
        if following in words
        else max((i for i in words if i < quantity.index), default=min(words, default=-1))
    )
    direction = direction_of(tokens[index]) if index >= 0 and tokens[index].has(*DIRECTIONS) else "better"
    phrase = (standard_of(clause, index)[0] if index >= 0 else None) or standard_after(clause, clause.verb, "=as")
    found = sides(clause, phrase)
    if tokens.has("=between") and len(pair := systems(tokens.part(tokens.find("=between")))) == 2:
        found = Sides(pair[:1], pair[1:], [])
    if not found:
        return None, direction
    local = tuple(mention for mention in quantity.near if mention.is_system and mention not in found.own)
    rivals = local if local and found.rivals[0].is_system else tuple(m for m in found.rivals if m not in quantity.apart)
    own = tuple(mention for mention in found.own if mention not in quantity.apart)
    context = [[m for m in tier if m not in found.links] for tier in (*context_of(clause, quantity), *found.context)]
    return replace(found, own=own, rivals=rivals, context=context, implied=found.implied and not local), direction


def _gaps(clause: Clause, quantity: Quantity, found: Sides, direction: str) -> tuple[list[_Gap], list[_Gap]]:
    """The gaps to the rival that the text most likely means, and those to any rival that it could mean."""
    layout = clause.layout
    likely, possible = [], []
    for case in found.cases(layout):
        for contest in relevant(layout, case, direction) if direction not in DIRECTIONS[:4] else case:
            decisive = contest.decisive(layout.polarity(contest.own[0]) or 1)
            likely += _readings(clause, quantity, *decisive)
            for own in contest.own[:_MOST_CELLS_A_SIDE]:
                for rival in contest.rivals[-_MOST_CELLS_A_SIDE:]:
                    possible += _readings(clause, quantity, own, rival)
    return likely, possible


def _summaries(clause: Clause, quantity: Quantity, gaps: list[_Gap]) -> list[_Gap]:
    """What `up to`, the ends of a range and `on average` speak of; otherwise the gaps themselves."""
    layout = clause.layout
    averaged = clause.tokens.has("average")
    if quantity.bound not in ("low", "high", "up_to") and not averaged:
        return gaps
    groups: dict[object, list[_Gap]] = {}
    for gap in gaps:
        groups.setdefault((gap.reading, layout.kind(gap.cells[0])), []).append(gap)
        groups.setdefault((gap.reading, layout.measure(gap.cells[0])), []).append(gap)
    if quantity.bound in ("low", "high", "up_to"):
        return [
            (min if quantity.bound == "low" else max)(group, key=lambda gap: gap.amount) for group in groups.values()
        ]
    return [
        replace(
            group[0],
            amount=fmean(gap.amount for gap in group),
            cells=tuple(cell for gap in group for cell in gap.cells),
            reading=f"mean {group[0].reading}",
        )
        for group in groups.values()
    ]


def _explain(clause: Clause, gap: _Gap) -> str:
    unit = "%" if "relative" in gap.reading or "reduction" in gap.reading else ""
    return f"the {gap.reading} is {round(gap.amount, 6):.4g}{unit}: {stated(clause, gap.cells[:2])}"


def _verify(clause: Clause, quantity: Quantity) -> Claim:
    layout, token = clause.layout, quantity.token
    operation: Operation = "ratio" if quantity.use == "ratio" else "difference"
    own = [mention for mention in (*quantity.near, *clause.subject) if mention.is_system and mention.lines][:1]
    if own and not quantity.bound:
        # Some tables print the difference themselves.
        for cell in cells_in(layout, [own]):
            unsigned = replace(cell, number=abs(cell.number or 0), further=tuple(map(abs, cell.further)))
            printed = layout.kind(cell) == "derived" or cell.digits.startswith("+") or cell.unit in ("x", "×")
            if (printed and states(quantity, unsigned)) or any(map(quantity.fits, unsigned.further)):
                return supported(token, operation, [cell], stated(clause, [cell]))
    found, direction = _sides(clause, quantity)
    likely, possible = _gaps(clause, quantity, found, direction) if found else ([], [])
    if not found or not likely:
        return undecided(token, operation, "the checker cannot link both sides of this difference to the table")
    if quantity.bound in ("low", "high") and not quantity.number.decimals:
        fitting = replace(quantity, bound="approximate")
    else:
        fitting = quantity
    vague = not any(rival.role == "best_rival" for rival in found.rivals)
    meant = _summaries(clause, quantity, likely) + (_summaries(clause, quantity, possible) if vague else [])
    if quantity.bound in ("at_least", "at_most"):
        # Any bound is met by some reading of some pair, so only the plain one counts.
        meant = [
            gap
            for gap in _summaries(clause, quantity, likely)
            if "rescaled" not in gap.reading and "inverse" not in gap.reading
        ]
        first = [
            gap
            for gap in meant
            if gap.reading == meant[0].reading and layout.kind(gap.cells[0]) == layout.kind(meant[0].cells[0])
        ]
        if quantifier(clause.tokens) == "every" and not any(
            fitting.fits(gap.amount) for gap in meant if gap not in first
        ):
            meant = [gap for gap in first if not fitting.fits(gap.amount)] or meant
    if match := next((gap for gap in meant if fitting.fits(gap.amount)), None):
        return supported(token, operation, match.cells, _explain(clause, match))
    nearest = min(
        meant[: len(likely)],
        key=lambda gap: (gap.reading != meant[0].reading, abs(gap.amount - abs(quantity.number.value))),
    )
    others = [mention for mention in mentions(clause.tokens) if mention.is_system]
    if found.implied:
        anyone = replace(found.rivals[0], lines=layout.everything[layout.system_axis], role="others")
        possible += _gaps(clause, quantity, replace(found, rivals=(anyone,)), direction)[1]
    spread = quantity.bound in ("low", "high", "up_to") and len({layout.measure(gap.cells[0]) for gap in likely}) > 1
    loosely = [
        *meant,
        *(possible if (vague and not quantity.bound) or spread else []),
        *(likely if clause.tokens.has("average") else []),
    ]
    if any(fitting.fits(gap.amount, slack=gap.slack if not quantity.bound else 0) for gap in loosely):
        return undecided(
            token, operation, f"{_explain(clause, nearest)}, but rounding or another pair could give this number"
        )
    if any(states(replace(quantity, use="value"), cell) for cell in nearest.cells) and not quantity.bound and others:
        return undecided(token, operation, f"{_explain(clause, nearest)}, and the number is one of the two values")
    links = (
        found.links
        if not found.implied or len(found.rivals[0].lines) == 1 or own and own[0].lines & layout.ours
        else (replace(found.rivals[0], sure=False),)
    )
    correction = f"{nearest.amount:.{quantity.number.decimals}f}" if token.number else None
    return refuted(
        clause, token, operation, nearest.cells, _explain(clause, nearest), resting_on=links, correction=correction
    )


def differences(clause: Clause, found: Sequence[Quantity]) -> Iterator[Claim]:
    for quantity in found:
        if quantity.use in ("difference", "ratio"):
            yield _verify(clause, quantity)
