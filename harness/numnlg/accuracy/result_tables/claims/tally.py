"""Deciding a claim that spans many contests: `on all data sets`, `in most cases`, `on three of four`, or unsaid."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from numnlg.accuracy.numbers import write_like
from numnlg.accuracy.result_tables.claims.claim import Claim, Operation, decided, stated, undecided
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.lexicon import TERMS
from numnlg.accuracy.result_tables.scope import Case, Contest, value
from numnlg.accuracy.result_tables.tokens import LIGHT, STRANGE, Mention, Token, Tokens
from numnlg.tables import Cell

_CLEAR_MAJORITY = 2 / 3


@dataclass(frozen=True)
class Outcome:
    holds: bool | None
    cells: tuple[Cell, ...]
    """The claimant's cell first."""


Judge = Callable[[Contest], Outcome]


def quantifier(tokens: Tokens) -> str:
    """In how many settings the clause says that it holds: `every`, `mostly`, `sometimes`, or empty."""
    found: set[str] = set()
    for index in tokens.where("quantifier"):
        token = tokens[index]
        noun = tokens.next(index, *LIGHT, "=of", "number", "caption_word", "pointer")
        if token.has("everywhere") or noun.has("setting", "place_name", "metric") or tokens.at(index - 1).has("place"):
            found |= token.tags
    return next((name for name in ("sometimes", "mostly", "every") if name in found), "")


def is_narrowed(tokens: Tokens) -> bool:
    """Whether words that name no line may limit the claim to some: `for small objects`, `on one set`, `can win`."""
    for index in tokens.where("place"):
        first = tokens.after(index, "adverb")
        counted = tokens.at(first).has("number") and tokens.next(first, "modifier").has("setting")
        if counted or tokens.next(index, *LIGHT).has("unknown", "=other", "=remaining"):
            return True
    able = any(tokens.next(index, "adverb", "=be").has("rival_verb", "comparative") for index in tokens.where("=can"))
    return able or tokens.has("occasion")


def _extent(tokens: Tokens) -> str:
    """The quantifier, or `unknown` where the claim may be about some of the results, as in `all automatic metrics`."""
    how_many = quantifier(tokens)
    some_metrics = any(tokens.at(index - 1).has(*STRANGE) for index in tokens.where("=metrics", "=measures"))
    unknown = some_metrics if how_many == "every" else not how_many and is_narrowed(tokens)
    return "unknown" if unknown else how_many


def _has_scattered_settings(tokens: Tokens) -> bool:
    """Whether unknown words part two settings, so that the claim may be about one: `on News, and vice versa on Web`."""
    for first, second in pairwise(tokens.where("place_name")):
        one, other, between = tokens[first].mention, tokens[second].mention, tokens.part(first + 1, second)
        alternatives = one and other and one.axis == other.axis and one.lines.isdisjoint(other.lines)
        words = Tokens(token for token in between if not token.has("separator"))
        if alternatives and words.has("unknown", "verb", "rival_verb", "comparative", "parity", "change_noun"):
            return True
    return False


def _headline(layout: Layout, outcomes: list[Outcome]) -> list[Outcome]:
    """The results that sum the others up: an average, or F1 beside precision and recall."""
    parts = (TERMS["precision"], TERMS["recall"])
    if any(layout.measure(outcome.cells[0]) is TERMS["f1"] for outcome in outcomes):
        outcomes = [outcome for outcome in outcomes if layout.measure(outcome.cells[0]) not in parts]
    return [outcome for outcome in outcomes if layout.is_summary(outcome.cells[0])] or outcomes


def _by_setting(layout: Layout, outcomes: list[Outcome]) -> list[list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[layout.setting_of(outcome.cells[0])].append(outcome)
    return list(groups.values())


def _decide(layout: Layout, outcomes: list[Outcome], how_many: str = "") -> bool | None:
    if all(outcome.holds is None and len(set(map(value, outcome.cells))) == 1 for outcome in outcomes):
        return False  # Nothing but ties.
    if not how_many and len({outcome.holds for outcome in outcomes}) > 1:
        outcomes = _headline(layout, outcomes)
    wins, losses = (sum(outcome.holds is result for outcome in outcomes) / len(outcomes) for result in (True, False))
    true, false = {
        "every": (wins == 1, losses > 0),
        "mostly": (wins > 0.5, losses > 0.5),
        "sometimes": (wins > 0, losses == 1),
        "unknown": (wins >= _CLEAR_MAJORITY and not losses, losses >= _CLEAR_MAJORITY and not wins),
        "": (wins >= _CLEAR_MAJORITY, losses >= _CLEAR_MAJORITY),
    }[how_many]
    return True if true else False if false else None


def _decide_case(clause: Clause, outcomes: list[Outcome], how_many: str) -> bool | None:
    """`On all data sets` asks for a win on each, but not for a win on each one's every metric."""
    decision = _decide(clause.layout, outcomes, how_many)
    groups = _by_setting(clause.layout, outcomes)
    all_metrics = clause.tokens.has("=metrics", "=metric", "=measures", "=column", "=columns")
    if decision is False and how_many == "every" and len(groups) > 1 and not all_metrics:
        return False if False in (_decide(clause.layout, group) for group in groups) else None
    return decision


def stated_count(tokens: Tokens) -> tuple[int, int] | None:
    """Where the count and the total are in `on three of the four data sets`."""
    for index, token in enumerate(tokens):
        if token.number and not token.number.decimals and tokens.previous(index, "adverb").has("place", "=by"):
            last = tokens.after(index, "=of", "=outof", "=/", "determiner", "=all", "setting")
            total = tokens.at(last).number
            if total and not total.decimals and total.value >= token.number.value:
                return index, last
    return None


def _count(clause: Clause, outcomes: list[Outcome], links: Sequence[Mention], *, negated: bool) -> Claim | None:
    layout, places = clause.layout, stated_count(clause.tokens)
    if not places:
        return None
    token, total = (clause.tokens[index] for index in places)
    assert token.number and total.number
    plain = [outcome for outcome in outcomes if not layout.is_summary(outcome.cells[0])]
    groupings = ([[outcome] for outcome in plain], [[outcome] for outcome in outcomes], _by_setting(layout, plain))
    groups = next((groups for groups in groupings if len(groups) == total.number.value), [])
    decisions = [_decide(layout, group) for group in groups]
    if not groups or None in decisions:
        return undecided(token, "count", f"the checker cannot tell which {total.text} results are meant")
    wins = decisions.count(True)
    holds = token.number.value == (len(groups) - wins if negated else wins)
    cells = [cell for group in groups for outcome in group for cell in outcome.cells]
    correction = None if negated else write_like(wins, token.number)
    explanation = f"{'without the negation ' * negated}it holds in {wins} of {len(groups)}"
    return decided(clause, token, "count", cells, explanation, holds=holds, resting_on=links, correction=correction)


def _allowing_for_bounds(outcome: Outcome) -> Outcome:
    """A cell such as `≤ 4.1` may be smaller than it reads, so it refutes nothing."""
    bounded = any(cell.bound in ("≤", "≥", "<", ">", "<=", ">=") for cell in outcome.cells)
    return Outcome(None, outcome.cells) if bounded and outcome.holds is False else outcome


def _negation(decisions: list[bool | None], how_many: str) -> bool | None:
    """`Not always` is true as soon as one case fails, and `not A and B` is only sure to be false if both hold."""
    if set(decisions) == {False} or (how_many == "every" and False in decisions):
        return True
    return False if set(decisions) == {True} else None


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
    judged = [[_allowing_for_bounds(judge(contest)) for contest in case] for case in cases if case]
    everything = [outcome for outcomes in judged for outcome in outcomes]
    if not judged:
        return undecided(at, operation, "the table has no comparable cells for this")
    if count := _count(clause, everything, links, negated=negated):
        return count
    how_many = _extent(clause.tokens)
    if how_many in ("mostly", "sometimes"):
        judged = [everything]
    decisions = [_decide_case(clause, outcomes, how_many) for outcomes in judged]
    if len(set(decisions)) > 1 and _has_scattered_settings(clause.tokens):
        decisions = [None]
    verdict = _negation(decisions, how_many) if negated else False if False in decisions else all(decisions) or None
    if verdict is None:
        wins = sum(outcome.holds is True for outcome in everything)
        return undecided(at, operation, f"it clearly holds in {wins} of the {len(everything)} results that it may mean")
    shown = verdict != negated
    deciding = [
        outcome
        for outcomes, decision in zip(judged, decisions, strict=True)
        if decision is shown
        for outcome in outcomes
    ]
    evidence = [outcome for outcome in deciding if outcome.holds is shown] or deciding
    explanation = stated(clause, evidence[0].cells) + (f" (and {len(evidence) - 1} more)" if evidence[1:] else "")
    cells = [cell for outcome in evidence for cell in outcome.cells]
    return decided(clause, at, operation, cells, explanation, holds=verdict, resting_on=links)
