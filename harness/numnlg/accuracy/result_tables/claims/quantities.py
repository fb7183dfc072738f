"""What each number in a clause is (a value, a difference, a ratio or a setting) and which mentions go with it."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from numnlg.accuracy.numbers import Number
from numnlg.accuracy.result_tables.clauses import LIGHT, Clause
from numnlg.accuracy.result_tables.tokens import Mention, Token, Tokens, mentions

Use = Literal["value", "difference", "ratio", "setting"]

_UNITS = ("unit", "metric", "measure", "result", "=-")
_FACTORS = {"twice": 2, "doubl": 2, "half": 2, "halv": 2, "tripl": 3, "thrice": 3}
_BOUNDS = ("approximate", "up_to", "at_least", "at_most")
_APPROXIMATION = 0.05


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
    near: tuple[Mention, ...] = ()
    """The mentions that belong to this number rather than to the others in its clause."""
    apart: tuple[Mention, ...] = ()
    """Those that belong to the others."""

    def fits(self, exact: float, *, slack: float = 0.0) -> bool:
        """Whether the number is a fair way to say `exact`, which may itself be off by `slack`."""
        said = abs(self.number.value) if self.use != "value" else self.number.value
        rounding = 0.5 * 10.0 ** -min(self.number.decimals, 12) + slack + 1e-9
        if self.bound == "approximate":
            round_figure = 5.0 if said % 10 == 0 else 0.0
            reach = 2 * rounding if self.use == "value" else max(2 * rounding, 0.15 * said)
            return abs(exact - said) <= max(reach, min(round_figure, _APPROXIMATION * abs(said)))
        if self.bound == "at_least":
            return exact >= said - (rounding if self.number.decimals else 0)
        if self.bound == "at_most":
            return exact <= said + (rounding if self.number.decimals else 0)
        return abs(exact - said) <= rounding


def _is_claim(tokens: Tokens, index: int) -> bool:
    token, before = tokens[index], tokens.at(index - 1)
    if token.has("factor"):
        return tokens.at(index + 1).has("=as", "determiner", "metric") and not before.has(
            "determiner", "modifier", "superlative"
        )
    if not token.has("digits", "word") or before.has("=±", "=/") and not tokens.at(index - 2).has("number", "unit"):
        return False
    if before.has("=±") or tokens.at(tokens.before(index, "bound", "==", "=value")).has("=p", "=pvalue"):
        return False
    if token.has("word"):
        return tokens.at(index + 1).has("unit", "times", "metric") and not tokens.at(index + 1).word.endswith("scores")
    pointed = tokens.before(index, "=.", "=(", "=-", "=–", "separator", "digits")
    cited = tokens.at(pointed).has("pointer_noun", "=top") and not tokens.part(pointed, index).has("=(")
    return not cited or bool(
        token.number
        and token.number.decimals
        and not tokens.at(pointed).word.startswith(("sec", "§", "tab", "fig", "eq", "app", "chap"))
    )


def _is_amount_of_change(tokens: Tokens, index: int) -> bool:
    before = tokens.before(index, *LIGHT, "bound", "=(")
    after = tokens.at(tokens.after(index, *_UNITS, "adverb", "place_name", "average"))
    if (
        after.has("comparative", "change_noun", "gap", "rival_verb")
        and not after.word.endswith("ing")
        or tokens.at(before).has("=by")
    ):
        return True
    if after.has("standard") and not after.has(
        "=vs", "=versus", "=comparedto", "=comparedwith", "=against", "=asopposedto"
    ):
        return True
    if tokens.at(before).has("=of", "state", "=:", "=reaches", "=between", "=from"):
        if tokens.at(before).has("=from", "=between"):
            before = tokens.before(before, "state")
            return tokens.at(before).has("change_noun", "gap", "=by", "=of") and (
                tokens.at(before + 1).has("state") or tokens.at(before + 1).has("=between")
            )
        before = tokens.before(
            before, "mention", "result", "measure", "=in", "=on", "=over", "=between", "=and", "=of", *LIGHT
        )
    unit = tokens.at(index + 1)
    in_points = unit.has("absolute", "proportional") or tokens.at(index + 2).has("absolute", "proportional")
    changes = tokens.at(before).has("change_noun", "gap", "change_verb") and not tokens.at(before).has("bound")
    return changes or (
        in_points
        and tokens.has("rival_verb", "change_verb", "change_noun", "comparative")
        and not tokens.at(before).has("attain", "=with", "=to")
    )


def _use(tokens: Tokens, index: int, number: Number) -> Use:
    after = tokens.at(index + 1)
    if number.times or after.has("times") or tokens[index].has("factor") or tokens.at(index - 2).has("=factor"):
        return "ratio"
    if tokens[index].text.startswith("+") or _is_amount_of_change(tokens, index):
        return "difference"
    counts = after.has(
        "unknown", "caption_word", "system", "setting", "modifier", "=of", "=outof", "competitor"
    ) and not after.has("result", "average")
    if (
        (counts and not number.decimals and not number.percent)
        or tokens.at(index - 1).has("==")
        and not tokens.at(index - 2).has("mention", "measure")
    ):
        return "setting"
    return "value"


def _read(tokens: Tokens, index: int) -> Quantity:
    token = tokens[index]
    factor = next((factor for word, factor in _FACTORS.items() if token.word.startswith(word)), 1)
    number = token.number or Number(token.start, token.end, factor, "word")
    lead = tokens.at(tokens.before(index, "determiner"))
    bound = next((name for name in _BOUNDS if lead.has(name)), "" if token.number else "approximate")
    before = tokens.at(tokens.before(index, *LIGHT, "approximate", "metric", "result", "=of", "=that"))
    compares = lead.has("standard", "rival_verb", "comparative") or lead.word.endswith("than")
    if (
        compares
        and bound
        and tokens.part(index, index + 5).has("competitor")
        and tokens.at(tokens.after(index, *_UNITS)).has("=of", "=by", "attain")
    ):
        bound = ""
    opposed = before.has("=from", "standard", "rival_verb") and not bound in ("at_least", "at_most")
    opposed |= tokens.at(tokens.after(index, *_UNITS)).has("arrow")
    return Quantity(index, token, number, _use(tokens, index, number), bound, opposed)


def _related(tokens: Tokens, first: Quantity, second: Quantity) -> tuple[Quantity, Quantity]:
    """Neighbours share their use (`by 2 and 3 points`), and may be the ends of a range."""
    between = Tokens(token for token in tokens[first.index + 1 : second.index] if not token.has(*_UNITS[:-1], "bound"))
    opening = tokens.at(tokens.before(first.index, "bound"))
    only = between[0] if len(between) == 1 else None
    spans = tokens.part(0, first.index).has(
        "=range", "=ranges", "=ranging", "=ranged", "=varies", "=vary", "=varying", "=spans"
    )
    ranged = (
        only
        and (
            only.has("=-", "=–")
            or (only.has("=and") and opening.has("=between"))
            or (only.has("=to") and not opening.has("=from", "=by"))
            or (
                only.has("=to")
                and opening.has("=by")
                and first.number.value < second.number.value < 4 * first.number.value + 10
            )
        )
    ) or (spans and between.has("=to"))
    listed = ranged or all(token.has("separator", "=/") for token in between)
    if listed and second.use != "value" and first.use == "value":
        first = replace(first, use=second.use)
    elif second.use == "value" and (
        listed or (first.use != "setting" and tokens.at(tokens.before(second.index, "bound", *LIGHT)).has("separator"))
    ):
        second = replace(second, use=first.use, opposed=first.opposed and bool(listed))
    if ranged:
        low, high = ("low", "high") if first.number.value <= second.number.value else ("high", "low")
        return replace(first, bound=low, opposed=False), replace(second, bound=high, opposed=False)
    return first, second


def _lists(tokens: Tokens, start: int = 0) -> list[list[int]]:
    """The indexes of each run of mentions that commas, slashes or `and` join."""
    runs: list[list[int]] = []
    for index, token in enumerate(tokens):
        if not token.mention:
            continue
        for run in runs[-2:]:
            last = tokens[run[-1]].mention
            joint = tokens.part(run[-1] + 1, index)
            plain = all(each.has("separator", "=/", *LIGHT, "noun", "place", "=over") for each in joint)
            if (
                last
                and plain
                and joint.has("separator", "=/")
                and last.axis == token.mention.axis
                and last.lines.isdisjoint(token.mention.lines)
            ):
                run.append(index)
                break
        else:
            runs.append([index])
    return [run for run in runs if len(run) > 1]


def _cut(tokens: Tokens, first: Quantity, second: Quantity) -> int:
    """Where the words about one number end and those about the next begin."""
    between = range(first.index + 1, second.index)
    closed = next((i + 1 for i in between if tokens[i].has("=)")), None)
    if tokens.part(first.index + 1, second.index).has("separator", "=;"):
        return max(
            i
            for i in between
            if tokens[i].has("separator", "=;")
            and (i == between[0] or not tokens[i - 1].has("separator"))
            and (not tokens.part(i + 1, second.index).has("separator") or tokens[i + 1].has("separator"))
        )
    return next(
        (
            i
            for i in between
            if tokens[i].has("standard", "=to", "=from", "arrow", "rival_verb", "comparative")
            and tokens.part(i, second.index).has("mention")
            or tokens[i].has("=to", "=vs", "arrow")
        ),
        closed or second.index,
    )


def _distribute(tokens: Tokens, found: list[Quantity]) -> list[Quantity]:
    """Give each number its own mentions: by position in two lists, or else those in its stretch of the clause."""
    runs: list[list[Quantity]] = []
    for quantity in found:
        joint = tokens.part(runs[-1][-1].index + 1, quantity.index) if runs else Tokens()
        if runs and all(
            token.has("separator", "=/", "unit", "bound", "=-", "=–")
            or (token.has("=to") and quantity.bound in ("low", "high"))
            for token in joint
        ):
            runs[-1].append(quantity)
        else:
            runs.append([quantity])
    cuts = [0, *(_cut(tokens, first[-1], second[0]) for first, second in pairwise(runs)), len(tokens)]
    lists = _lists(tokens)
    everyone = [index for index, token in enumerate(tokens) if token.mention]
    placed = []
    for run, (start, end) in zip(runs, pairwise(cuts), strict=True):
        matching = [each for each in lists if len(each) == len(run) and run[0].bound not in ("low", "high")]
        parallel = min(
            matching,
            key=lambda each: (
                not start <= each[0] < end,
                min(abs(each[0] - run[-1].index), abs(each[-1] - run[0].index)),
            ),
            default=[],
        )
        for position, quantity in enumerate(run):
            siblings = [index for place, index in enumerate(parallel) if place != position]
            near = [
                *parallel[position : position + 1],
                *(i for i in everyone if start <= i < end and i not in parallel),
            ]
            placed.append(
                replace(quantity, near=mentions(tokens[i] for i in near), apart=mentions(tokens[i] for i in siblings))
            )
    return placed


def quantities(clause: Clause) -> list[Quantity]:
    tokens = clause.tokens
    found = [_read(tokens, index) for index in range(len(tokens)) if _is_claim(tokens, index)]
    for position in [*range(len(found) - 1), *range(len(found) - 3, -1, -1)]:
        found[position], found[position + 1] = _related(tokens, found[position], found[position + 1])
    counted = [quantity for quantity in found if quantity.use == "setting"]
    measured = [quantity for quantity in found if quantity.use != "setting"]
    return [*(_distribute(tokens, measured) if measured else []), *counted]


def context_of(clause: Clause, quantity: Quantity) -> list[list[Mention]]:
    """The settings of a number, in falling order of authority."""
    earlier = mentions(clause.tokens.part(0, quantity.index))[::-1]
    tiers = (quantity.near, *([mention] for mention in earlier), mentions(clause.tokens), clause.inherited)
    return [[mention for mention in tier if not mention.is_system and mention not in quantity.apart] for tier in tiers]
