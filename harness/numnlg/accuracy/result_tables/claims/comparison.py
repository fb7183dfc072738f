"""A outperforms B; A is better than B; B is beaten by A; A improves F1; there is a gain over B."""

from collections.abc import Iterator
from dataclasses import replace

from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.directions import OPPOSITE, measured_direction, relevant, sign_of
from numnlg.accuracy.result_tables.claims.sides import (
    Sides,
    claims_to_be_alone,
    is_negated,
    is_softened,
    object_after,
    scope_of,
    sides,
    sides_between,
    standard_after,
    with_itself,
)
from numnlg.accuracy.result_tables.claims.tally import Judge, Outcome, tally
from numnlg.accuracy.result_tables.clauses import Clause, is_verb
from numnlg.accuracy.result_tables.layout import Lines
from numnlg.accuracy.result_tables.scope import Contest, value
from numnlg.accuracy.result_tables.tokens import EDGE, LIGHT, STRANGE, Mention, Token, Tokens, systems

COMPARING = ("rival_verb", "comparative", "change_verb", "change_noun")
_CAUSES = (*STRANGE, "place_name")
_OPENERS = ("link", "separator", "=that", "pointer", "unit")
_AMOUNTS = ("degree", "bound", "number", "gap")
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


def _has_another_sense(tokens: Tokens, index: int) -> bool:
    """`to improve` as a purpose, `suffers from`, `contributes to`, `exceeds 90` and `20 or fewer`."""
    token, next_word = tokens[index], tokens.at(index + 1)
    purpose = tokens.at(index - 1).has("=to") and not tokens.at(index - 2).has("verb", "quantifier")
    suffers = (
        token.has("worse") and next_word.has("=from") and not tokens.at(index + 2).has("number", "bound", "mention")
    )
    contributes = token.has("contribution") and next_word.has("=to") and not token.has("change_noun")
    bounds = token.has("bound") and tokens.next(index, "determiner", "adverb").has("number", "result")
    open_ended = tokens.at(index - 1).has("=or") and tokens.previous(index - 1, "unit").text[-1:].isdigit()
    return purpose or suffers or contributes or open_ended or (bounds and not tokens.part(index).has("competitor"))


def _is_only_spoken_of(clause: Clause, index: int) -> bool:
    """Whether a gain is not claimed: `loses its lead`, `the gain vanishes`, `a gain of -1`, `the advantage of size`."""
    tokens = clause.tokens
    definite = tokens.previous(index, "modifier", "result", "metric").has("=the", "possessive", "pointer")
    governor = tokens.at(clause.verb)
    affirmed = governor.has("state", "attain", "reporting") and not tokens.has("negation", "comparative")
    complement = tokens.next(index + 1, "determiner") if tokens.at(index + 1).has("=of") else EDGE
    negative = tokens.at(index - 1).has("=negative") or (complement.number and complement.number.value < 0)
    a_trait = tokens[index].word.removeprefix("dis").startswith("advantage") and (
        complement.has("unknown") or (complement.has("competitor") and not tokens.has("standard"))
    )
    return (definite and not affirmed) or bool(negative and tokens[index].has("better")) or a_trait


def _is_comparison(clause: Clause, index: int) -> bool:
    tokens = clause.tokens
    token, after = tokens[index], tokens.next(index, "determiner", "adverb")
    if _has_another_sense(tokens, index):
        return False
    if token.has("rival_verb"):
        needs_object = token.has("bound", "winning_verb", "noun", "change_noun", "=behind")
        has_object = not after.has("number") and tokens.part(index, index + 5).has("mention", "pronoun")
        return not after.has("=behind") and (has_object or not needs_object)
    if token.has("change_verb") and is_verb(tokens, index):
        # "helps to improve" and "gains an improvement" are left to the second word, "helps most" to the largest gain.
        second = tokens.next(index, "=to", "determiner", "adverb")
        return not second.has("change_verb", "change_noun", "superlative", "amount")
    if token.has("comparative"):
        describes = tokens.at(index + 1).has("change_noun", "gap", "competitor") or tokens.at(index - 1).has("=the")
        in_subject = index < clause.verb < tokens.find("standard", start=index) and after.has("system")
        head = tokens.next(tokens.part(0, clause.verb).last("=,"), *LIGHT, *_OPENERS, "metric", "result", "possessive")
        describes |= index > clause.verb and head.has("change_noun", "gap")  # "the gain is higher on Web"
        return not describes and not in_subject and (index > clause.verb or tokens.has("standard"))
    repeats = any(is_verb(tokens, i) and tokens[i].has("rival_verb") for i in range(index))
    graded = tokens.part(index - 3, index).has("superlative", "comparative")
    return token.has("change_noun") and not (repeats or graded or _is_only_spoken_of(clause, index))


def _sides(clause: Clause, index: int) -> Sides | None:
    tokens = clause.tokens
    if tokens[index].has("change_verb", "change_noun") and (between := sides_between(clause)):
        return between
    actor = tokens.previous(index, "adverb")
    finite = tokens[index].has("rival_verb") and tokens[index].word.endswith("s")
    if finite and index > clause.verb and actor.has("competitor") and actor.mention not in clause.subject:
        return None  # "… by more than B beats C"
    found = sides(clause, standard_of(clause, index), scope_of(tokens, index))
    if not (found and found.implied):
        return found
    unexplained = any(mention not in found.own for mention in systems(tokens.part(index)))
    # "The gains are small" claims no gain.
    presupposed = index < clause.verb and tokens.previous(index, "modifier", "result", "metric").has("=the")
    # "A improves with longer inputs" compares A with itself.
    cause = tokens.after(index, "adverb")
    with_cause = tokens.at(cause).has("=with", "=from", "=as") and tokens.next(cause, *LIGHT, "comparative").has(
        *_CAUSES
    )
    # "A needs more memory" is clear where there is only one other system.
    one_rival = tokens.at(index + 1).has("metric") and len(found.rivals[0].lines) == 1
    needs_rival = tokens[index].has("rival_verb", "difficulty") or (tokens[index].has("amount") and not one_rival)
    return None if needs_rival or unexplained or presupposed or with_cause else found


def _without_costs(clause: Clause, index: int, found: Sides) -> Sides:
    """In `better results with more parameters`, the parameters are not what is better."""
    tokens, lines = clause.tokens, clause.layout.lines

    def is_cost(mention: Mention) -> bool:
        measure = lines[mention.axis][min(mention.lines)].measure if mention.lines else None
        return measure is not None and measure.kind in ("size", "time")

    about_quality = tokens.next(index, *LIGHT).has("goodness") or tokens[index].has("rival_verb")
    if not about_quality or tokens.has("=in", "=intermsof", "=on"):
        return found
    return replace(found, context=[[mention for mention in tier if not is_cost(mention)] for tier in found.context])


def _judge(clause: Clause, index: int, found: Sides, direction: str) -> Judge:
    tokens, negated = clause.tokens, is_negated(clause.tokens, index)
    vague = found.implied and found.rivals[0].is_rival
    or_equal = tokens.has("parity") and tokens.has("=or")
    denies_any = negated and any(token.word.startswith("any ") for token in tokens[index:])
    denies_degree = negated and tokens.part(index - 3, index + 3).has("degree")
    after_by = (tokens.next(by, "determiner", "modifier") for by in tokens.where("=by") if by > index)
    denies_amount = negated and any(token.has(*_AMOUNTS) for token in after_by)

    def judge(contest: Contest) -> Outcome:
        sign = sign_of(clause.layout, direction, contest.own[0])
        (own, rival), holds = contest.decisive(sign), contest.holds(sign)
        easiest = min(contest.rivals, key=lambda cell: sign * value(cell))
        if denies_any:
            rival, holds = easiest, sign * (value(own) - value(easiest)) > 0
        elif holds is False and vague and sign * (value(contest.own[0]) - value(easiest)) > 0:
            holds = None
        if denies_amount and holds:
            holds = None  # "A does not win by much" grants that it wins.
        if denies_degree and holds and abs(value(own) - value(rival)) <= _CLEARLY_LARGE * abs(value(rival)):
            holds = None  # The table cannot say whether a small difference is "significant" or "much".
        return Outcome(holds or None if or_equal else holds, (own, rival))

    return judge


def _alone(clause: Clause, only: Token, found: Sides, direction: str, judge: Judge) -> Claim | None:
    """The contradiction of `A is the only system that beats B`, if another does too."""
    layout, axis = clause.layout, clause.layout.system_axis
    named = Lines().union(*(mention.wider for mention in found.links))
    others = layout.competing - named
    if not clause.tokens.part(0, clause.tokens.find("rival_verb", "comparative")).has("setting", "place_name"):
        rest = replace(found, own=(Mention(axis, others, others, "system"),))
        cases = rest.relevant_cases(layout, direction)
        claim = tally(clause, only, "comparison", cases, judge, found.links)
        if claim.verdict == "supported":
            return replace(
                claim, verdict="contradicted", category="word", explanation=f"another does too: {claim.explanation}"
            )
    return None


def _holds_otherwise(clause: Clause, index: int, found: Sides, direction: str) -> bool:
    """Whether `A is worse on Web` holds against another system than the likely one, or against A's other results."""
    layout, rival, negated = clause.layout, found.rivals[0], is_negated(clause.tokens, index)
    if not rival.is_rival:
        return False

    def verdict(reading: Sides) -> str:
        cases = reading.relevant_cases(layout, direction)
        judge = _judge(clause, index, reading, direction)
        return tally(clause, clause.tokens[index], "comparison", cases, judge, (), negated=negated).verdict

    if verdict(replace(found, rivals=(replace(rival, lines=layout.competing, role="others"),))) != "contradicted":
        return True
    reading = with_itself(clause, found)
    return reading is not None and verdict(reading) == "supported"


def _verify(clause: Clause, index: int, direction: str) -> Claim:
    tokens, layout, token = clause.tokens, clause.layout, clause.tokens[index]
    found = _sides(clause, index)
    if not found:
        return undecided(token, "comparison", "the checker cannot link both sides to the table")
    if is_softened(tokens, index):
        return undecided(token, "comparison", "the claim is hedged")
    if _is_passive(clause, index) != found.swapped:
        direction = OPPOSITE[direction]
    found, negated = _without_costs(clause, index, found), is_negated(tokens, index)
    judge = _judge(clause, index, found, direction)
    all_cases = found.cases(layout)
    cases = [relevant(layout, case, direction) for case in all_cases]
    if all_cases and not any(cases) and direction not in ("better", "worse"):
        return undecided(token, "comparison", "the table does not measure this", "not_checkable")
    claim = tally(clause, token, "comparison", cases, judge, found.links, negated=negated)
    if claim.verdict == "contradicted" and found.implied and _holds_otherwise(clause, index, found, direction):
        return undecided(token, "comparison", f"{claim.explanation}, but the text does not say what it compares with")
    alone = claims_to_be_alone(tokens, index)
    if alone and claim.verdict == "supported" and not negated and not found.implied and found.own[0].is_system:
        return _alone(clause, tokens[tokens.find("=only")], found, direction, judge) or claim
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
