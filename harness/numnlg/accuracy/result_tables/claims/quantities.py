"""What each number in a clause is: a value, a difference, a ratio or a setting, and exact or a bound."""

from dataclasses import dataclass, replace
from typing import Literal

from numnlg.accuracy.numbers import Number
from numnlg.accuracy.result_tables.claims.tally import stated_count
from numnlg.accuracy.result_tables.tokens import LIGHT, UNITS, Mention, Token, Tokens
from numnlg.tables import Cell

Use = Literal["value", "difference", "ratio", "setting"]

RANGE_ENDS = ("low", "high", "up_to")
_FACTORS = {"twice": 2, "doubl": 2, "half": 2, "halv": 2, "tripl": 3, "thrice": 3}
_BOUNDS = ("up_to", "approximate", "at_least", "at_most")
_CHANGES = ("change_noun", "change_verb", "gap")
_ROUGH_VALUE, _ROUGH_GAP = 0.05, 0.15


@dataclass(frozen=True)
class Quantity:
    index: int
    token: Token
    number: Number
    use: Use
    bound: str = ""
    """`approximate`, `at_least`, `at_most` or `up_to`; `low` and `high` for the ends of a range."""
    opposed: bool = False
    """Whether it is the other side's number: `from 76.9`, `compared with 76.9`."""
    averaged: bool = False
    unpaired: bool = False
    """Whether it is in a list of numbers that no list of mentions matches."""
    near: tuple[Mention, ...] = ()
    """The mentions that belong to this number rather than to the others in its clause."""
    apart: tuple[Mention, ...] = ()
    """Those that belong to the others."""

    def fits(self, exact: float, *, slack: float = 0.0) -> bool:
        """Whether the number is a fair way to say `exact`, which may itself be off by `slack`."""
        said = self.number.value if self.use == "value" else abs(self.number.value)
        rounding = 0.5 * 10.0 ** -min(self.number.decimals, 12) + slack + 1e-12
        if self.bound == "approximate" or (self.bound in ("low", "high") and not self.number.decimals):
            round_figure = min(5.0, _ROUGH_VALUE * abs(said)) if said % 10 == 0 else 0.0
            return abs(exact - said) <= max(2 * rounding, round_figure, _ROUGH_GAP * said * (self.use != "value"))
        if self.bound in ("at_least", "at_most"):
            margin = (exact - said) * (1 if self.bound == "at_least" else -1)
            return margin >= (-rounding if self.number.decimals else -1e-9)
        return abs(exact - said) <= rounding + 1e-9 * abs(said)

    def in_scale(self, cell: Cell, amount: float) -> float:
        """An amount in the cell's terms, as the text would write it: 43.7 for 0.437, and 1.24 for 1,240M."""
        number, said = self.number, abs(self.number.value)
        if number.scale > 1 and cell.value != cell.number:
            return amount / number.scale
        printed = amount * (cell.number or 1) / (cell.value or 1)
        if abs(cell.number or 0) <= 1 and cell.decimals > 1 and not cell.unit and (said > 1.5 or number.percent):
            return printed * 100
        fraction = said <= 1 and number.decimals > 1 and not number.percent
        if self.use == "value" and fraction and abs(printed) > 20 * said > 0:
            return printed / 100
        return printed / number.scale if number.scale > 1 and abs(printed) >= number.scale / 2 else printed

    def distance(self, cell: Cell) -> float:
        return abs(self.in_scale(cell, cell.value or 0) - self.number.value)

    def states(self, cell: Cell) -> bool:
        """Whether the number is one that the cell holds."""
        beside = () if self.bound in ("at_least", "at_most") else (cell.number, cell.spread, *cell.further)
        return any(other is not None and self.fits(other) for other in (self.in_scale(cell, cell.value or 0), *beside))


def _is_claim(tokens: Tokens, index: int) -> bool:
    """Not the numbers of sections, p-values and spreads, nor number words that measure nothing."""
    token, before, after = tokens[index], tokens.at(index - 1), tokens.at(index + 1)
    if token.has("factor"):
        return after.has("=as", "=that", "determiner", "metric") and not before.has(
            "determiner", "modifier", "superlative"
        )
    if token.has("word"):
        measures = after.has("unit", "times", "metric") or (after.has("place_name") and before.has("attain"))
        counts_columns = after.word.endswith("scores") or before.has("every", "=the", "pointer")
        return measures and not counts_columns
    if not token.number or token.has("ordinal") or before.has("=±", "=all"):
        return False
    if tokens.previous(index, "bound", "==", "=value").has("=p"):
        return False
    pointer = tokens.previous(index, "=.", "=-", "=–", "separator", "digits")
    return not (pointer.has("section_noun") or (pointer.has("pointer_noun", "=top") and not token.number.decimals))


def _is_amount_of_change(tokens: Tokens, index: int) -> bool:
    before = tokens.before(index, *LIGHT, "bound", "=(")
    after = tokens.next(index, *UNITS, "=-", "adverb", "place_name", "average")
    if tokens[index].text.startswith("+"):
        return True
    if tokens.next(index, *UNITS).has("=vs", "=versus", "arrow") and tokens.at(index - 1).has("=("):
        return False
    if tokens.previous(index, "bound").has("increment") or tokens.at(before).has("=by"):
        return True
    if tokens.at(index - 1).has("=within") and after.has("=of"):
        return True
    if after.has("rival_verb") and not after.has("bound", "=behind", "=aheadof"):
        return False
    if after.has("comparative", "change_noun", "gap", "rival_verb", "standard") and not after.has("versus"):
        value_of = tokens.at(before).has("=of") and tokens.at(before - 1).has("metric", "measure", "result")
        return not after.word.endswith("ing") and not value_of
    if tokens.at(before).has("=from", "=between"):
        # "the gains range from 1 to 3", but not "an increase from 76.9 to 79.4"
        ranges = tokens.at(before).has("=between") or tokens.at(before - 1).has("state")
        return ranges and tokens.part(0, before).has("change_noun", "gap", "=by")
    if tokens.at(before).has("=of", "state", "=:", "=reaches"):
        before = tokens.before(
            before, "mention", "result", "measure", "place", "=over", "=between", "=and", "=of", *LIGHT
        )
    in_points = tokens.part(index + 1, index + 3).has("absolute", "proportional")
    reached = tokens.at(before).has("attain", "=with", "=to")
    compares = tokens.has("rival_verb", "comparative", *_CHANGES) and not reached
    return tokens.at(before).has(*_CHANGES) or (in_points and compares)


def _use(tokens: Tokens, index: int, number: Number) -> Use:
    before, after = tokens.at(index - 1), tokens.at(index + 1)
    if number.times or after.has("times") or tokens[index].has("factor") or tokens.at(index - 2).has("=factor"):
        return "ratio"
    if _is_amount_of_change(tokens, index):
        return "difference"
    counted = after.has("unknown", "caption_word", "system", "setting", "modifier", "=of", "=outof", "competitor")
    counted |= after.measure is not None and after.measure.kind in ("time", "size")
    whole = not number.decimals and not number.percent
    assigned = before.has("==") and not tokens.at(index - 2).has("mention", "measure")
    return "setting" if assigned or (counted and whole and not after.has("result", "average")) else "value"


def _read(tokens: Tokens, index: int) -> Quantity:
    token = tokens[index]
    factor = next((factor for word, factor in _FACTORS.items() if token.word.startswith(word)), 1)
    number = token.number or Number(token.start, token.end, factor, "word")
    leads = tokens.part(tokens.before(index, "determiner", "bound") + 1, index)
    bound = next((name for name in _BOUNDS if leads.has(name)), "" if token.number else "approximate")
    if not token.number and tokens.at(index - 1).has("=than"):
        # A ratio is the larger over the smaller, so "less than half" is at least 2.
        more = tokens.at(index - 2).has("higher")
        fraction = token.has("=half") and not tokens.at(index - 3).has("=by")
        bound = "at_least" if more != fraction else "at_most"
    owner = tokens.after(index, *UNITS)
    if bound != "approximate" and tokens.at(owner).has("=of", "attain") and tokens.next(owner, "=by").has("competitor"):
        bound = ""  # "higher than the 80.1 of CRF" states CRF's value.
    before = tokens.previous(index, *LIGHT, "approximate", "metric", "result", "=of", "=that")
    opposed = before.has("=from", "standard", "rival_verb") and bound not in ("at_least", "at_most")
    # "the previous best of 80.1"
    opposed |= tokens.previous(index, "=of", "metric", "result", "superlative").has("earlier")
    return Quantity(index, token, number, _use(tokens, index, number), bound, opposed or tokens.at(owner).has("arrow"))


def _is_range(tokens: Tokens, first: Quantity, second: Quantity, between: Tokens) -> bool:
    opening = tokens.previous(first.index, "bound")
    if between.has("=to") and tokens.part(0, first.index).has("spanning"):
        return True
    if len(between) != 1 or first.number.value > second.number.value:
        return False
    if between.has("=to") and opening.has("=by"):
        # "by 1 to 3 points", but not "by 2 points to 85.3"
        return second.number.value < 4 * first.number.value + 10
    return (
        between.has("=-", "=–")
        or (between.has("=to") and not (opening.has("=from") or first.opposed))
        or (between.has("=and") and opening.has("=between"))
    )


def _related(tokens: Tokens, first: Quantity, second: Quantity) -> tuple[Quantity, Quantity]:
    """Neighbours share their use (`by 2 and 3 points`), and may be the ends of a range."""
    between = Tokens(token for token in tokens[first.index + 1 : second.index] if not token.has(*UNITS, "bound"))
    ranged = _is_range(tokens, first, second, between)
    listed = ranged or between.only("separator", "=/")
    continued = first.use != "setting" and tokens.previous(second.index, "bound", *LIGHT).has("separator")
    if listed and first.use == "value":
        first = replace(first, use=second.use)
    if second.use == "value" and (listed or continued):
        second = replace(second, use=first.use, opposed=second.opposed or (first.opposed and listed))
    if not ranged and between.only("=to") and tokens.at(first.index - 1).has("=(") and between:
        second = replace(second, opposed=True)  # "A is ahead of B (82.3 to 81.7)"
    if ranged:
        low, high = ("low", "high") if first.number.value <= second.number.value else ("high", "low")
        return replace(first, bound=low, opposed=False), replace(second, bound=high, opposed=False)
    return first, second


def read_quantities(tokens: Tokens) -> list[Quantity]:
    counts = stated_count(tokens) or ()
    numbers = (index for index in tokens.where("number", "factor") if index not in counts)
    found = [_read(tokens, index) for index in numbers if _is_claim(tokens, index)]
    for position in [*range(len(found) - 1), *range(len(found) - 3, -1, -1)]:
        found[position], found[position + 1] = _related(tokens, found[position], found[position + 1])
    return found
