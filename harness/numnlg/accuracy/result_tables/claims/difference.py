"""A beats B by 7.3 points; a 40% relative reduction; gains of 1 to 3 points; by 2.0 on average; three times faster."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from numnlg.accuracy.result_tables.claims.attachment import context_of
from numnlg.accuracy.result_tables.claims.claim import Claim, Operation, decided, stated, undecided
from numnlg.accuracy.result_tables.claims.comparison import COMPARING, standard_of
from numnlg.accuracy.result_tables.claims.directions import DIRECTIONS, direction_of, measured_direction, relevant
from numnlg.accuracy.result_tables.claims.quantities import RANGE_ENDS, Quantity
from numnlg.accuracy.result_tables.claims.sides import Sides, is_negated, sides, sides_between, standard_after
from numnlg.accuracy.result_tables.claims.tally import quantifier
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.scope import cells_in, value
from numnlg.accuracy.result_tables.tokens import UNITS, systems
from numnlg.tables import Cell

_MOST_CELLS_A_SIDE = 12
_MOST_LOOSE_CONTESTS = 200


@dataclass(frozen=True)
class _Gap:
    amount: float
    cells: tuple[Cell, ...]
    reading: str
    slack: float = 0.0
    """How far the rounding of the cells could have moved it."""
    plain: bool = True
    """False for a reading that only a precise number can pick: 0.039 said as 3.9, or a ratio upside down."""


def _readings(clause: Clause, quantity: Quantity, own: Cell, rival: Cell) -> Iterator[_Gap]:
    """The ways to measure the gap that the wording allows, the most likely first."""
    pair, gap = (own, rival), abs(value(own) - value(rival))
    step = 10.0 ** -min(own.decimals, rival.decimals) * (own.value or 1) / (own.number or 1)
    low, high = sorted((abs(value(own)), abs(value(rival))))
    if quantity.use == "ratio":
        if low:
            yield _Gap(high / low, pair, "ratio", 0.02 * high / low)
            yield _Gap(low / high, pair, "ratio", plain=False)
        return
    around = clause.tokens.part(quantity.index - 4, quantity.index + 5)
    if not around.has("proportional") or around.has("absolute"):
        scale = abs(quantity.in_scale(own, 1.0))
        yield _Gap(gap * scale, pair, "difference", step * scale)
        if high <= 1 and own.decimals > 1:
            other = 100 if scale == 1 else 1
            yield _Gap(gap * other, pair, "difference", step * other, plain=False)
    if quantity.number.percent and (around.has("proportional") or not around.has("absolute")) and value(rival):
        yield _Gap(100 * gap / abs(value(rival)), pair, "relative difference", 100 * step / abs(value(rival)))
        room = (1 if high <= 1 else 100) - value(rival)
        if clause.tokens.has("=error", "=errors", "=errorrate") and room > 0:
            yield _Gap(100 * gap / room, pair, "relative error reduction", 100 * step / room)


def _comparing_word(clause: Clause, quantity: Quantity) -> int | None:
    """The word that the number measures: the one right after it, or else the last before it."""
    tokens = clause.tokens
    words = [
        i
        for i, token in enumerate(tokens)
        if token.has(*COMPARING) and not (token.has("bound") and tokens.at(i + 1).has("number"))
    ]
    following = tokens.after(quantity.index, *UNITS, "times", "adverb")
    return (
        following
        if following in words
        else max((i for i in words if i < quantity.index), default=min(words, default=None))
    )


def _sides(clause: Clause, quantity: Quantity, word: int | None) -> Sides | None:
    phrase = (None if word is None else standard_of(clause, word)) or standard_after(clause, clause.verb)
    found = sides_between(clause) or sides(clause, phrase)
    if not found:
        return None
    local = tuple(mention for mention in quantity.near if mention.is_system and mention not in found.own)
    rivals = local if local and found.rivals[0].is_system else found.rivals
    own, rivals = (tuple(mention for mention in side if mention not in quantity.apart) for side in (found.own, rivals))
    context = [
        [mention for mention in tier if mention not in found.links]
        for tier in (*context_of(clause, quantity), *found.context)
    ]
    return (
        replace(found, own=own, rivals=rivals, context=context, implied=found.implied and not local) if rivals else None
    )


def _gaps(clause: Clause, quantity: Quantity, found: Sides, direction: str, *, any_pair: bool = False) -> list[_Gap]:
    """The gaps between the best of each side, or between any two of their cells."""
    gaps: list[_Gap] = []
    cases = found.cases(clause.layout)
    # An exact number picks its column, but any bound would fit some size or time.
    any_column = direction in DIRECTIONS[:4] and quantity.bound not in ("at_least", "at_most")
    contests = [each for case in cases for each in (case if any_column else relevant(clause.layout, case, direction))]
    for contest in contests[:_MOST_LOOSE_CONTESTS] if any_pair else contests:
        pairs = [contest.decisive(contest.polarity or 1)]
        if any_pair:
            pairs = [
                (own, rival)
                for own in contest.own[:_MOST_CELLS_A_SIDE]
                for rival in contest.rivals[-_MOST_CELLS_A_SIDE:]
            ]
        gaps += (gap for pair in pairs for gap in _readings(clause, quantity, *pair))
    return gaps


def _meant(clause: Clause, quantity: Quantity, gaps: list[_Gap]) -> list[_Gap]:
    """The gaps that the number may state: each one, or the extreme or mean of those that are alike."""
    layout, bound = clause.layout, quantity.bound
    gaps = [gap for gap in gaps if gap.plain or bound not in ("at_least", "at_most")]
    always = bound in ("at_least", "at_most") and quantifier(clause.tokens) == "every"
    summed_up = all(layout.is_summary(gap.cells[0]) for gap in gaps)
    if bound not in RANGE_ENDS and not always and (summed_up or not quantity.averaged):
        return gaps
    groups: dict[object, list[_Gap]] = defaultdict(list)
    for gap in gaps:
        groups[gap.reading, gap.plain, layout.kind(gap.cells[0])].append(gap)
        groups[gap.reading, gap.plain, layout.measure(gap.cells[0])].append(gap)
    if bound in RANGE_ENDS or always:
        pick = min if bound in ("low", "at_least") else max
        return [pick(group, key=lambda gap: gap.amount) for group in groups.values()]
    return [
        _Gap(
            fmean(gap.amount for gap in group),
            tuple(cell for gap in group for cell in gap.cells),
            f"mean {group[0].reading}",
            group[0].slack,
        )
        for group in groups.values()
    ]


def _explain(clause: Clause, gap: _Gap) -> str:
    unit = "%" if "relative" in gap.reading else ""
    return f"the {gap.reading} is {round(gap.amount, 6):.4g}{unit}: {stated(clause, gap.cells[:2])}"


def _printed(clause: Clause, quantity: Quantity) -> Cell | None:
    """The cell of the subject in which the table prints this very difference."""
    own = [mention for mention in (*systems(clause.tokens), *clause.subject) if mention.lines][:1]
    for cell in cells_in(clause.layout, [own]) if own and not quantity.bound else ():
        derived = clause.layout.kind(cell) == "derived" or cell.digits.startswith("+") or cell.unit in ("x", "×")
        numbers = (
            *([cell.number or 0] if derived else []),
            *(cell.further if "+" in cell.text or "-" in cell.text else ()),
        )
        if any(quantity.fits(abs(number)) for number in numbers):
            return cell
    return None


def _excuse(clause: Clause, quantity: Quantity, found: Sides, direction: str, gaps: list[_Gap]) -> str:
    """Why a number that fits none of the gaps may still be right; empty if nothing speaks for it."""
    rival = found.rivals[0]
    incremental = clause.tokens.part(0, quantity.index).has("increment")
    if found.implied and (rival.is_rival or incremental or quantity.bound in RANGE_ENDS):
        return "the text does not say what it compares with"
    if not quantity.bound and any(quantity.fits(gap.amount, slack=gap.slack) for gap in _meant(clause, quantity, gaps)):
        return "the cells are rounded, and the number may not be"
    one_pair = len(found.rivals) == 1 and len(rival.lines) == 1
    if quantity.bound in RANGE_ENDS and not one_pair:
        return "the checker cannot tell which gaps the range covers"
    if quantity.bound not in ("", "approximate") or (quantity.averaged and one_pair):
        return ""
    variants = replace(found, own=tuple(replace(own, lines=own.wider - rival.lines or own.lines) for own in found.own))
    if any(quantity.fits(gap.amount) for gap in _gaps(clause, quantity, variants, direction, any_pair=True)):
        return "another pair of cells gives this number"
    if any(
        quantity.fits(abs(one - other))
        for gap in gaps
        for one, other in zip(gap.cells[0].further, gap.cells[1].further, strict=False)
    ):
        return "the cells' second numbers give this one"
    return ""


def _verify(clause: Clause, quantity: Quantity) -> Claim:
    token = quantity.token
    operation: Operation = "ratio" if quantity.use == "ratio" else "difference"
    if cell := _printed(clause, quantity):
        return decided(clause, token, operation, [cell], stated(clause, [cell]), holds=True)
    word = _comparing_word(clause, quantity)
    direction = (
        "better" if word is None else measured_direction(clause.tokens, word) or direction_of(clause.tokens[word])
    )
    found = _sides(clause, quantity, word)
    gaps = _gaps(clause, quantity, found, direction) if found else []
    if not found or not (meant := _meant(clause, quantity, gaps)):
        return undecided(token, operation, "the checker cannot link both sides of this difference to the table")
    denied = is_negated(clause.tokens, quantity.index)
    match = next((gap for gap in meant if quantity.fits(gap.amount)), None)
    if match and not (denied and quantity.bound and not all(quantity.fits(gap.amount) for gap in meant)):
        return decided(
            clause, token, operation, match.cells, _explain(clause, match), holds=not denied, resting_on=found.links
        )
    nearest = min(meant, key=lambda gap: (not gap.plain, abs(gap.amount - abs(quantity.number.value))))
    if excuse := "the text denies it" if denied else _excuse(clause, quantity, found, direction, gaps):
        return undecided(token, operation, f"{_explain(clause, nearest)}, but {excuse}")
    correction = f"{nearest.amount:.{quantity.number.decimals}f}" if token.number else None
    return decided(
        clause,
        token,
        operation,
        nearest.cells,
        _explain(clause, nearest),
        holds=False,
        resting_on=found.links,
        correction=correction,
    )


def differences(clause: Clause, found: Sequence[Quantity]) -> Iterator[Claim]:
    return (_verify(clause, quantity) for quantity in found if quantity.use in ("difference", "ratio"))
