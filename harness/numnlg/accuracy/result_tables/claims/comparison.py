"""A outperforms B; A is better than B; B is beaten by A; A improves F1; there is a gain over B."""

from collections.abc import Iterator
from dataclasses import replace

from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.sides import Sides, is_negated, object_after, sides, standard_after
from numnlg.accuracy.result_tables.claims.tally import OPPOSITE, Outcome, direction_of, relevant, sign_of, tally
from numnlg.accuracy.result_tables.clauses import LIGHT, Clause, is_verb
from numnlg.accuracy.result_tables.scope import Contest
from numnlg.accuracy.result_tables.tokens import Tokens

COMPARING = ("rival_verb", "comparative", "change_verb", "change_noun")
_MEASURED = ("metric", "result", "measure", "place_name")
_DEGREES = ("significance", "=much", "=substantially", "=considerably", "=far", "=substantial", "=noticeable", "=large")
_QUALITY = {"higher": "better", "lower": "worse"}


def measured_direction(tokens: Tokens, index: int) -> str | None:
    """The direction of a comparing word, or None if it measures something other than results (`a larger corpus`)."""
    token = tokens[index]
    direction = direction_of(token)
    following = tokens.at(
        tokens.after(index, *LIGHT, "=its", "=their", "=in", "=of", "=numberof", "caption_word", "=or", "parity")
    )
    if token.has("comparative", "superlative", "change_verb") and tokens.at(tokens.after(index, *LIGHT)).has("unknown"):
        return None
    if direction in _QUALITY:
        if (
            following.has("=performance", "=performances", "=quality", "=results")
            or tokens.part(0, index).has("=performance", "=performs", "=perform")
            and not tokens.has("metric")
        ):
            return _QUALITY[direction]
        if token.has("=more", "=less", "=most", "=least", "=fewer", "=fewest") and not following.has(
            "metric", "measure"
        ):
            return None
        if (
            token.has("comparative", "superlative")
            and following.has("system", "setting", "gap", "change_noun")
            and not following.has("result")
        ):
            return None
        if token.has("=larger", "=smaller", "=bigger", "=largest", "=smallest", "=biggest") and not tokens.has(
            *_MEASURED, "digits"
        ):
            return "heavier" if direction == "higher" else "lighter"
    return direction


def standard_of(clause: Clause, index: int) -> tuple[range | None, bool]:
    """The phrase that holds what the word at `index` compares with, and whether the sentence is passive."""
    tokens = clause.tokens
    token = tokens[index]
    following = tokens.after(index, "adverb")
    if token.has("rival_verb"):
        passive = tokens.at(following).has("=by") and token.word.endswith(("ed", "en", "ne"))
        if passive and not tokens.at(following + 1).has("number"):
            return object_after(clause, following), True
        phrase = object_after(clause, index)
        return (phrase if phrase else standard_after(clause, index)), False
    if phrase := standard_after(clause, index):
        return phrase, False
    if token.has("change_verb"):
        # "improves CRF", "cuts the error rate of CRF"
        direct = object_after(clause, index)
        if tokens.part(direct.start, direct.stop).has("competitor") and index >= clause.verb:
            return direct, False
    source = tokens.find("=from", start=index)
    if tokens.at(source + 1).has("competitor") and tokens.at(source + 2).has("=to", "edge", "=.", "place", "=,"):
        return range(source + 1, source + 2), False
    return None, False


def scope_of(tokens: Tokens, index: int) -> range:
    """The part of the clause that belongs to one of several comparing words: `higher P but lower R`."""
    others = [i for i, token in enumerate(tokens) if i != index and token.has("comparative", "superlative", "parity")]
    separators = [i for i, token in enumerate(tokens) if token.has("separator")]
    previous = max((i for i in others if i < index), default=None)
    following = min((i for i in others if i > index), default=None)
    start = max((i for i in separators if previous is not None and previous < i < index), default=0)
    end = max((i for i in separators if following is not None and index + 1 < i < following), default=len(tokens))
    return range(start, end)


def _is_comparison(clause: Clause, index: int) -> bool:
    tokens = clause.tokens
    token, before = tokens[index], tokens.at(index - 1)
    after = tokens.at(tokens.after(index, "determiner", "adverb"))
    if (
        not token.has(*COMPARING)
        or (token.has("bound") and after.has("number", "result"))
        or before.has("=to")
        and not tokens.at(index - 2).has("=able", "=leads", "=helps", "verb")
    ):
        return False
    if token.has("rival_verb"):
        return not (token.has("=above", "=below", "=behind") and not after.has("mention", "=that", "=those"))
    if token.has("change_verb") and is_verb(tokens, index):
        # "achieves a 2% improvement" is left to the noun, and "helps improve" to the second verb.
        return not after.has("change_verb", "=to") or tokens.at(index + 2).has("number")
    if token.has("comparative"):
        return not tokens.at(index + 1).has("change_noun", "gap") and (
            index > clause.verb or clause.verb == len(tokens)
        )
    repeats = any(is_verb(tokens, i) and tokens[i].has("rival_verb", "change_verb") for i in range(index))
    return (
        token.has("change_noun") and not repeats and not tokens.part(index - 3, index).has("superlative", "comparative")
    )


def comparison_sides(clause: Clause, index: int) -> tuple[Sides | None, bool]:
    phrase, passive = standard_of(clause, index)
    found = sides(clause, phrase, scope_of(clause.tokens, index))
    token = clause.tokens[index]
    if found and found.implied and (token.has("rival_verb") or clause.tokens.part(index).has("competitor")):
        return None, passive
    return found, passive


def _verify(clause: Clause, index: int, direction: str) -> Claim:
    tokens, layout = clause.tokens, clause.layout
    token = tokens[index]
    found, passive = comparison_sides(clause, index)
    if not found:
        return undecided(token, "comparison", "the checker cannot link both sides to the table")
    if passive != found.swapped:
        direction = OPPOSITE[direction]
    negated = is_negated(tokens, index)
    or_equal = tokens.has("parity") and tokens.has("=or")
    if negated and tokens.part(index - 3, index + 3).has(*_DEGREES):
        return undecided(token, "comparison", "the table cannot say whether the difference is large enough to count")

    def judge(contest: Contest) -> Outcome:
        sign = sign_of(layout, direction, contest.own[0])
        holds = contest.holds(sign, ties=or_equal)
        return Outcome(None if or_equal and not holds else holds, contest.decisive(sign))

    all_cases = found.cases(layout)
    cases = [relevant(layout, case, direction) for case in all_cases]
    if all_cases and not any(cases) and direction not in ("better", "worse"):
        return undecided(token, "comparison", "the table does not measure this", "not_checkable")
    if (
        found.implied
        and token.has("comparative", "change_noun")
        and not (index > clause.verb and tokens[clause.verb].has("attain", "state"))
    ):
        found = replace(found, own=tuple(replace(own, sure=False) for own in found.own))
    return tally(clause, token, "comparison", cases, judge, found.links, negated=negated)


def comparisons(clause: Clause) -> Iterator[Claim]:
    for index in range(len(clause.tokens)):
        if _is_comparison(clause, index) and (direction := measured_direction(clause.tokens, index)):
            if clause.subject or clause.tokens.has("mention", "result") or clause.tokens[index].has("rival_verb"):
                yield _verify(clause, index, direction)
