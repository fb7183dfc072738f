"""The largest gain is on Web; removing attention causes the biggest drop."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from numnlg.accuracy.result_tables.claims.claim import Claim, decided, stated, undecided
from numnlg.accuracy.result_tables.claims.directions import relevant
from numnlg.accuracy.result_tables.claims.sides import (
    Sides,
    implied_rival,
    is_negated,
    standard_after,
)
from numnlg.accuracy.result_tables.claims.tally import is_narrowed
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.scope import value
from numnlg.accuracy.result_tables.tokens import LIGHT, Mention, Token, our_systems, settings, systems
from numnlg.tables import Cell

_Change = tuple[float, tuple[Cell, Cell]]
_MOST_VARIANTS = 40


def _changes(layout: Layout, found: Sides, sign: int) -> list[_Change]:
    changes = []
    for case in found.cases(layout):
        for contest in relevant(layout, case, "better"):
            polarity = layout.polarity(contest.own[0])
            own, rival = contest.decisive(polarity)
            lead = polarity * (value(own) - value(rival))
            changes.append((sign * lead if sign else abs(lead), (own, rival)))
    return changes


def _candidates(clause: Clause, index: int, sign: int) -> tuple[list[_Change], list[_Change], tuple[Mention, ...]]:
    """The changes that the text singles out, all those that they compete with, and the links behind them."""
    tokens, layout = clause.tokens, clause.layout
    phrase = standard_after(clause, min(index, tokens.find("change_noun", "gap")))
    rivals = systems(tokens.part(phrase.start, phrase.stop)) if phrase else clause.standard
    named = tuple(mention for mention in systems(tokens) if mention not in rivals)
    if tokens.has("=between") and len(named) == 2:
        named, rivals = named[:1], named[1:]
    own = named or clause.subject or (() if clause.stranger or not rivals else (our_systems(layout),))
    if len(own) != 1 or not own[0].lines or not own[0].is_system:
        return [], [], ()
    if own[0].ablated:
        sign = -sign
    found = Sides(own, rivals or (implied_rival(layout, own[0]),), [settings(tokens), clause.inherited])
    chosen = _changes(layout, found, sign)
    if any(mention.role == "setting" for mention in settings(tokens.part(index))) or (rivals and settings(tokens)):
        measures = {layout.measure(cells[0]) for _, cells in chosen}
        field = _changes(layout, replace(found, context=[]), sign)
        alike = [change for change in field if layout.measure(change[1][0]) in measures]
        return chosen, alike if len(alike) > len(chosen) else field, found.links
    axis = layout.system_axis
    variants = (
        Mention(axis, frozenset({i}), frozenset({i}), "system")
        for i in sorted(layout.everything[axis])[:_MOST_VARIANTS]
        if layout.bases(i)
    )
    against_bases = (replace(found, own=(variant,), rivals=(implied_rival(layout, variant),)) for variant in variants)
    return chosen, [change for each in against_bases for change in _changes(layout, each, sign)], found.links


def _wins_a_column(layout: Layout, chosen: list[_Change], field: list[_Change], pick: Callable[..., _Change]) -> bool:
    """Where variants compete, changes in different columns do not."""
    columns = defaultdict(list)
    for change in field:
        columns[layout.place(change[1][0])[1]].append(change)
    return any(len(each) > 1 and pick(each, key=lambda change: change[0]) in chosen for each in columns.values())


def _verify(clause: Clause, index: int, noun: Token) -> Claim:
    token = clause.tokens[index]
    sign = 0 if noun.has("gap", "impact", "lower") else -1 if noun.has("worse") else 1
    chosen, field, links = _candidates(clause, index, sign)
    if not chosen or len(field) <= len(chosen) or is_negated(clause.tokens, index) or is_narrowed(clause.tokens):
        return undecided(token, "gain", "the checker cannot tell which gains are compared")
    pick = min if token.has("lower") else max
    mine, winner = (pick(changes, key=lambda change: change[0]) for changes in (chosen, field))
    relative = pick(field, key=lambda change: change[0] / (abs(value(change[1][1])) or 1))
    holds = abs(mine[0] - winner[0]) < 1e-9 or relative in chosen
    if not holds and _wins_a_column(clause.layout, chosen, field, pick):
        return undecided(token, "gain", "it depends on which of the results are meant")
    shown = mine if holds else winner
    explanation = (
        f"the {'smallest' if pick is min else 'largest'} change is {abs(shown[0]):.4g}: {stated(clause, shown[1])}"
    )
    return decided(clause, token, "gain", (*shown[1], *mine[1]), explanation, holds=holds, resting_on=links)


def largest_gains(clause: Clause) -> Iterator[Claim]:
    tokens = clause.tokens
    for index in tokens.where("superlative"):
        token = tokens[index]
        noun, verb = (
            tokens.next(index, *LIGHT, "metric", "result", "unit"),
            tokens.previous(index, *LIGHT, "metric", "result"),
        )
        if noun.has("change_noun", "gap", "impact"):
            yield _verify(clause, index, noun)
        elif verb.has("state") and tokens.part(0, clause.verb).has("change_noun", "gap"):
            yield _verify(clause, index, tokens[tokens.find("change_noun", "gap")])
        elif token.has("=most", "=least") and verb.has("contribution", "change_verb"):
            yield _verify(clause, index, verb)
        elif token.has("=most", "=least") and noun.has("merit") and any(own.ablated for own in clause.subject):
            yield _verify(clause, index, noun)
