"""A outperforms B; A is better than B; B is beaten by A; A improves F1; there is a gain over B."""

from collections.abc import Iterator
from dataclasses import replace

from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.directions import OPPOSITE, measured_direction, relevant, sign_of
from numnlg.accuracy.result_tables.claims.sides import (
    Sides,
    is_negated,
    object_after,
    scope_of,
    sides,
    sides_between,
    standard_after,
)
from numnlg.accuracy.result_tables.claims.tally import Judge, Outcome, tally
from numnlg.accuracy.result_tables.clauses import Clause, is_verb
from numnlg.accuracy.result_tables.layout import Lines
from numnlg.accuracy.result_tables.scope import Contest, value
from numnlg.accuracy.result_tables.tokens import LIGHT, Mention, Token

COMPARING = ("rival_verb", "comparative", "change_verb", "change_noun")
_CLEARLY_LARGE = 0.05


def _is_passive(clause: Clause, index: int) -> bool:
    tokens = clause.tokens
    by = tokens.after(index, "adverb")
    participle = tokens[index].has("rival_verb") and tokens[index].word.endswith(("ed", "en", "ne"))
    return participle and tokens.at(by).has("=by") and not tokens.at(by + 1).has("number")


def standard_of(clause: Clause, index: int) -> range | None:
    """The phrase that holds what the word at `index` compares with."""
    tokens = clause.tokens
    if tokens[index].has("rival_verb"):
        marker = tokens.after(index, "adverb") if _is_passive(clause, index) else index
        return object_after(clause, marker) or standard_after(clause, index)
    if phrase := standard_after(clause, index):
        return phrase
    # "improves CRF", "cuts the error rate of CRF"
    direct = object_after(clause, index)
    transitive = tokens[index].has("change_verb") and is_verb(tokens, index)
    return direct if transitive and tokens.part(direct.start, direct.stop).has("competitor") else None


def _is_comparison(clause: Clause, index: int) -> bool:
    tokens = clause.tokens
    token, after = tokens[index], tokens.next(index, "determiner", "adverb")
    suffers_from = (
        tokens.at(index + 1).has("=from")
        and not tokens.at(index + 2).has("number", "bound", "mention")
        and token.has("worse")
    )
    purpose = tokens.at(index - 1).has("=to") and not tokens.at(index - 2).has("verb", "quantifier")
    if (
        purpose
        or suffers_from
        or (token.has("bound") and after.has("number", "result") and not tokens.part(index).has("competitor"))
    ):
        return False
    if token.has("contribution") and tokens.at(index + 1).has("=to") and not token.has("change_noun"):
        return False
    if token.has("rival_verb") and after.has("=behind"):
        return False
    if token.has("rival_verb"):
        needs_object = token.has("bound", "winning_verb", "noun", "change_noun", "=behind")
        return not needs_object or (not after.has("number") and tokens.part(index, index + 5).has("mention", "pronoun"))
    if token.has("change_verb") and is_verb(tokens, index):
        # "helps to improve" and "gains an improvement" are left to the second word, "helps most" to the largest gain.
        return not tokens.next(index, "=to", "determiner", "adverb").has(
            "change_verb", "change_noun", "superlative", "amount"
        )
    if token.has("comparative"):
        describes = tokens.at(index + 1).has("change_noun", "gap", "competitor") or tokens.at(index - 1).has("=the")
        return not describes and (index > clause.verb or tokens.has("standard"))
    repeats = any(is_verb(tokens, i) and tokens[i].has("rival_verb") for i in range(index))
    return (
        token.has("change_noun") and not repeats and not tokens.part(index - 3, index).has("superlative", "comparative")
    )


def _sides(clause: Clause, index: int) -> Sides | None:
    tokens = clause.tokens
    if tokens[index].has("change_verb", "change_noun") and (between := sides_between(clause)):
        return between
    found = sides(clause, standard_of(clause, index), scope_of(tokens, index))
    if found and found.implied:
        unexplained = any(
            token.mention and token.mention not in found.own for token in tokens[index:] if token.has("competitor")
        )
        presupposed = index < clause.verb and tokens.previous(index, "modifier", "result", "metric").has(
            "=the"
        )  # "The gains are small" claims no gain.
        if tokens[index].has("rival_verb", "difficulty", "amount") or unexplained or presupposed:
            return None
    return found


def _is_cost(clause: Clause, mention: Mention) -> bool:
    measure = clause.layout.lines[mention.axis][min(mention.lines)].measure if mention.lines else None
    return measure is not None and measure.kind in ("size", "time")


def _alone(clause: Clause, only: Token, found: Sides, direction: str, judge: Judge) -> Claim | None:
    """The contradiction of `A is the only system that beats B`, if another does too."""
    layout, axis = clause.layout, clause.layout.system_axis
    named = Lines().union(*(mention.wider for mention in found.links))
    others = layout.everything[axis] - layout.unrivalled - named
    if not clause.tokens.part(0, clause.tokens.find("rival_verb", "comparative")).has("setting", "place_name"):
        rest = replace(found, own=(Mention(axis, others, others, "system"),))
        cases = [relevant(layout, case, direction) for case in rest.cases(layout)]
        claim = tally(clause, only, "comparison", cases, judge, found.links)
        if claim.verdict == "supported":
            return replace(
                claim, verdict="contradicted", category="word", explanation=f"another does too: {claim.explanation}"
            )
    return None


def _verify(clause: Clause, index: int, direction: str) -> Claim:
    tokens, layout, token = clause.tokens, clause.layout, clause.tokens[index]
    found = _sides(clause, index)
    if not found:
        return undecided(token, "comparison", "the checker cannot link both sides to the table")
    if _is_passive(clause, index) != found.swapped:
        direction = OPPOSITE[direction]
    negated = is_negated(tokens, index)
    denies_any = negated and any(each.word.startswith("any ") for each in tokens[index:])
    vague = found.implied and found.rivals[0].is_rival
    or_equal = tokens.has("parity") and tokens.has("=or")
    denies_degree = negated and tokens.part(index - 3, index + 3).has("degree")

    def judge(contest: Contest) -> Outcome:
        sign = sign_of(layout, direction, contest.own[0])
        holds = contest.holds(sign)
        if (
            holds is False
            and vague
            and any(sign * (value(own) - value(rival)) > 0 for own in contest.own[:1] for rival in contest.rivals)
        ):
            holds = None
        own, rival = contest.decisive(sign)
        if denies_any:
            rival = min(contest.rivals, key=lambda cell: sign * value(cell))
            holds = sign * (value(own) - value(rival)) > 0
        if denies_degree and holds and abs(value(own) - value(rival)) <= _CLEARLY_LARGE * abs(value(rival)):
            holds = None  # The table cannot say whether a small difference is "significant" or "much".
        return Outcome(holds or None if or_equal else holds, (own, rival))

    if tokens.next(index, *LIGHT).has("goodness") or token.has("rival_verb"):
        # In "better results with more parameters", the parameters are not what is better.
        scores = [
            [mention for mention in tier if not _is_cost(clause, mention) or tokens.has("=in", "=intermsof", "=on")]
            for tier in found.context
        ]
        found = replace(found, context=scores)
    all_cases = found.cases(layout)
    cases = [relevant(layout, case, direction) for case in all_cases]
    if all_cases and not any(cases) and direction not in ("better", "worse"):
        return undecided(token, "comparison", "the table does not measure this", "not_checkable")
    claim = tally(clause, token, "comparison", cases, judge, found.links, negated=negated)
    only = tokens.find("=only")
    alone = only < index and (tokens.at(only - 1).has("=the") or (only == 0 and tokens.at(1).has("competitor")))
    if alone and claim.verdict == "supported" and not negated and not found.implied and found.own[0].is_system:
        return _alone(clause, tokens[only], found, direction, judge) or claim
    return claim


def _merits(clause: Clause) -> Iterator[Claim]:
    """`Attention is useful` compares with the system that lacks it, if the table has one."""
    for index in clause.tokens.where("merit"):
        if clause.tokens.previous(index, "adverb", "negation", "=to").has("state") and clause.subject:
            found = sides(clause, None)
            if found and found.implied and not found.rivals[0].is_rival:
                yield _verify(clause, index, "better")


def comparisons(clause: Clause) -> Iterator[Claim]:
    tokens = clause.tokens
    yield from _merits(clause)
    for index in tokens.where(*COMPARING):
        about_results = clause.subject or tokens.has("mention", "result") or tokens[index].has("rival_verb")
        if about_results and _is_comparison(clause, index) and (direction := measured_direction(tokens, index)):
            yield _verify(clause, index, direction)
