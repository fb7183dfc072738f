"""Deciding a claim that spans many contests: `on all data sets`, `in most cases`, `on three of four`, or unsaid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numnlg.accuracy.result_tables.claims.claim import Claim, Operation, refuted, stated, supported, undecided
from numnlg.accuracy.result_tables.clauses import LIGHT, Clause
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.lexicon import TERMS
from numnlg.accuracy.result_tables.scope import Case, Contest
from numnlg.accuracy.result_tables.tokens import Mention, Token, Tokens, mentions
from numnlg.tables import Cell

DIRECTIONS = ("better", "worse", "higher", "lower", "faster", "slower", "lighter", "heavier")
OPPOSITE = {one: DIRECTIONS[index ^ 1] for index, one in enumerate(DIRECTIONS)}
_COSTS = {"faster": {"time": -1, "speed": 1}, "lighter": {"size": -1}}
_CLEAR_MAJORITY = 2 / 3


def direction_of(token: Token) -> str:
    return next(direction for direction in DIRECTIONS if token.has(direction))


def sign_of(layout: Layout, direction: str, cell: Cell) -> int:
    """1 if the direction means a higher number in this cell, -1 if a lower one, and 0 if it does not apply."""
    if DIRECTIONS.index(direction) % 2:
        return -sign_of(layout, OPPOSITE[direction], cell)
    if direction in _COSTS:
        return _COSTS[direction].get(layout.kind(cell), 0)
    return layout.polarity(cell) if direction == "better" else 1


def relevant(layout: Layout, case: Case, direction: str) -> Case:
    """The contests that the direction speaks of. Sizes, times and counts only matter where nothing else is named."""
    usable = [contest for contest in case if sign_of(layout, direction, contest.own[0])]
    preferred = [("higher",), ("lower",)] if direction in ("higher", "lower") else [("higher", "lower")]
    for kinds in preferred:
        if chosen := [contest for contest in usable if layout.kind(contest.own[0]) in kinds]:
            return chosen
    return usable


@dataclass(frozen=True)
class Outcome:
    holds: bool | None
    cells: tuple[Cell, ...]


Judge = Callable[[Contest], Outcome]


def exceptions(tokens: Tokens) -> tuple[Mention, ...]:
    start = tokens.find("exception")
    return mentions(tokens.part(start, tokens.find("verb", "rival_verb", "=,", start=start)))


def quantifier(tokens: Tokens) -> str:
    """`every`, `mostly`, `sometimes`, or empty."""
    found = set()
    for index, token in enumerate(tokens):
        following = tokens.at(tokens.after(index, *LIGHT, "=of", "number", "caption_word", "pointer"))
        counts_settings = following.has("setting", "place_name", "metric") or tokens.at(index - 1).has("place")
        if token.has("quantifier") and (
            counts_settings or token.word.endswith(("ly", "board", "always", "often", "sometimes", "general"))
        ):
            found |= token.tags
    return next((name for name in ("sometimes", "mostly", "every") if name in found), "")


def _headline(layout: Layout, outcomes: list[Outcome]) -> list[Outcome]:
    """The results that sum the others up: an average, or F1 beside precision and recall."""

    def is_summary(cell: Cell) -> bool:
        return layout.lines["row"][cell.row].has("summary") or layout.lines["column"][cell.column].has("summary")

    parts = (TERMS["precision"], TERMS["recall"])
    if any(layout.measure(outcome.cells[0]) is TERMS["f1"] for outcome in outcomes):
        outcomes = [outcome for outcome in outcomes if layout.measure(outcome.cells[0]) not in parts]
    return [outcome for outcome in outcomes if is_summary(outcome.cells[0])] or outcomes


def _decide(layout: Layout, outcomes: list[Outcome], how_many: str) -> bool | None:
    if not how_many and len({outcome.holds for outcome in outcomes}) > 1:
        outcomes = _headline(layout, outcomes)
    wins = sum(outcome.holds is True for outcome in outcomes) / len(outcomes)
    losses = sum(outcome.holds is False for outcome in outcomes) / len(outcomes)
    true, false = {
        "every": (wins == 1, losses > 0),
        "mostly": (wins > 0.5, losses > 0.5),
        "sometimes": (wins > 0, losses == 1),
        "": (wins >= _CLEAR_MAJORITY, losses >= _CLEAR_MAJORITY),
    }[how_many]
    return True if true else False if false else None


def _stated_count(tokens: Tokens) -> tuple[Token, int | None] | None:
    """The count and the total of `on three of the four data sets`."""
    for index, token in enumerate(tokens):
        if token.number and not token.number.decimals and tokens.at(tokens.before(index, "adverb")).has("place"):
            total = tokens.at(tokens.after(index, "=of", "=outof", "=/", "determiner", "=all", "setting"))
            if total.number and not total.number.decimals and total.number.value >= token.number.value:
                return token, int(total.number.value)
    return None


def _count(clause: Clause, outcomes: list[Outcome], links: Sequence[Mention], *, negated: bool) -> Claim | None:
    counted = _stated_count(clause.tokens)
    if not counted or not counted[0].number:
        return None
    token, total = counted
    if len(outcomes) != total:
        lines = {axis: clause.layout.lines[axis] for axis in ("row", "column")}
        outcomes = [
            o
            for o in outcomes
            if not (lines["row"][o.cells[0].row].has("summary") or lines["column"][o.cells[0].column].has("summary"))
        ]
    if len(outcomes) != total or any(outcome.holds is None for outcome in outcomes):
        return undecided(token, "count", f"the checker cannot tell which {total} results are meant")
    wins = sum(bool(outcome.holds) for outcome in outcomes)
    cells = [cell for outcome in outcomes for cell in outcome.cells]
    explanation = f"it holds in {wins} of {total}"
    if counted[0].number.value == (total - wins if negated else wins):
        return supported(token, "count", cells, explanation)
    return refuted(
        clause, token, "count", cells, explanation, resting_on=links, correction=str(total - wins if negated else wins)
    )


def tally(
    clause: Clause,
    at: Token,
    operation: Operation,
    cases: Sequence[Case],
    judge: Judge,
    links: Sequence[Mention],
    *,
    negated: bool = False,
) -> Claim:
    """The verdict on a claim that has to hold in each of its cases."""
    judged = [[judge(contest) for contest in case] for case in cases if case]
    if not judged:
        return undecided(at, operation, "the table has no comparable cells for this")
    everything = [outcome for outcomes in judged for outcome in outcomes]
    if clause.foreign:
        return undecided(at, operation, clause.doubt)
    if count := _count(clause, everything, links, negated=negated):
        return count
    how_many = quantifier(clause.tokens)
    if how_many in ("mostly", "sometimes"):
        judged = [everything]
    decisions = [_decide(clause.layout, outcomes, how_many) for outcomes in judged]
    if negated:
        # "Not A and B" is only sure to be false if both hold, and "not always" is true as soon as one fails.
        fails = False in decisions if how_many == "every" else set(decisions) == {False}
        verdict = (
            True
            if fails
            else False
            if set(decisions) == {True}
            and all(o.holds is not False for o in everything)
            or (set(decisions) == {True} and not how_many)
            else None
        )
        evidence = [outcome for outcome in everything if outcome.holds is (not verdict)]
    else:
        verdict = False if False in decisions else True if all(decisions) else None
        deciding = (outcomes for outcomes, decision in zip(judged, decisions, strict=True) if decision is verdict)
        evidence = [outcome for outcomes in deciding for outcome in outcomes if outcome.holds is verdict]
    if verdict is None:
        wins = sum(outcome.holds is True for outcome in everything)
        return undecided(
            at,
            operation,
            f"it clearly holds in {wins} of {len(everything)} results, and the text does not say which it means",
        )
    cells = [cell for outcome in evidence for cell in outcome.cells]
    explanation = stated(clause, evidence[0].cells) + (f" (and {len(evidence) - 1} more)" if evidence[1:] else "")
    if verdict:
        return supported(at, operation, cells, explanation)
    return refuted(clause, at, operation, cells, explanation, resting_on=links)
