"""A is the best; the lowest error is that of B; A ranks second; C is the runner-up; A leads, followed by B."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from numnlg.accuracy.numbers import write_like
from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.directions import measured_direction, sign_of
from numnlg.accuracy.result_tables.claims.sides import Sides, exceptions, is_negated, is_softened, scope_of, with_itself
from numnlg.accuracy.result_tables.claims.tally import Outcome, tally
from numnlg.accuracy.result_tables.clauses import Clause, is_verb, verb_of
from numnlg.accuracy.result_tables.layout import Lines
from numnlg.accuracy.result_tables.scope import Contest, value
from numnlg.accuracy.result_tables.tokens import LIGHT, STRANGE, Mention, Token, Tokens, settings, systems

_AFTER_SUPERLATIVE = (
    *("noun", "mention", "measure", "preposition", "separator", "state", "link", "quantifier", "number", "condition"),
    *("edge", "=.", "=(", "=)", "=:"),
)


def _only_refers(tokens: Tokens, index: int) -> bool:
    """Whether a superlative claims no rank: `our best model`, `beats the best`, `one of the best`, `top 5`."""
    governor, following = tokens.previous(index, *LIGHT), tokens.next(index, *LIGHT, "caption_word")
    counted = following.has("number") or tokens.at(index + 1).has("number")
    return (
        tokens.at(index - 1).has("=at", "=our", "earlier")
        or governor.has("rival_verb", "standard", "=to", "=of", "=from", "=for", "unknown")
        or tokens.previous(index, "determiner").has("among", "=one")
        or (tokens[index].word.startswith("top") and (following.has("name_part") or counted))
    )


def _superlative(tokens: Tokens, index: int) -> tuple[int, str] | None:
    before, following = tokens.at(index - 1), tokens.next(index, *LIGHT, "caption_word")
    if _only_refers(tokens, index) or not following.has(*_AFTER_SUPERLATIVE) or following.has("change_noun", "gap"):
        return None
    place = int(before.number.value) if before.number and before.has("ordinal") else 1
    direction = measured_direction(tokens, index)
    return (place, direction) if direction else None


def _in_the_table(tokens: Tokens, index: int) -> bool:
    return tokens.at(index + 1).has("=in") and tokens.next(index + 1, "determiner").has("=table")


def _place(clause: Clause, index: int) -> tuple[int, str] | None:
    """The rank and the direction that the word at `index` states, if it states any."""
    tokens = clause.tokens
    token, before, following = tokens[index], tokens.previous(index, *LIGHT), tokens.next(index, *LIGHT)
    if token.has("superlative"):
        return _superlative(tokens, index)
    if token.word.startswith("peak") and following.has("=at") and not tokens.part(index).has("competitor"):
        return None  # "A peaks at the third epoch" compares A with itself.
    if token.has("winning_verb") and is_verb(tokens, index) and not following.has("competitor", "=by", "=over"):
        return 1, "better"
    if token.has("record") and before.has("attain", "=is", "=are") and not following.has("system", *STRANGE):
        return 1, "better"
    if token.has("next_best") and not token.has("=closest", "=nearest"):
        return 2, "better"
    verb = tokens.previous(index, "determiner", "=in", "=close")
    if not (verb.has("placing") or following.has("=place", "=position")):
        return None
    if verb.has("state") and (
        tokens.at(index + 1).has("system", "pointer_noun", "=trainedon", "=trainedwith", "verb")
        or _in_the_table(tokens, index)
    ):
        return None  # "is the last system", "is first trained on", "comes first in the table"
    if token.number and token.has("ordinal") and not following.has("superlative", "=to", "system", "unknown"):
        return int(token.number.value), "better"
    return (1, "worse") if token.has("=last") else None


def _holders(clause: Clause, index: int) -> tuple[Mention, ...]:
    """Who is said to have the rank: the subject, or the system in `the best is A` and `… is achieved by A`."""
    tokens, scope = clause.tokens, scope_of(clause.tokens, index)
    stop = min(scope.stop, tokens.find("among", "standard", "exception", "aside", start=max(index, clause.verb)))
    named_before = systems(tokens.part(scope.start, index))
    if tokens.part(0, index).has("authors") and tokens.at(clause.verb).has("presenting"):
        return ()
    if index < clause.verb:
        compares = tokens.at(clause.verb).has("rival_verb", "change_verb")
        return () if named_before or compares else systems(tokens.part(min(clause.verb, tokens.find("=:")), stop))
    graded = tokens.where("superlative")
    if tokens.has("respectively") and len(graded) == len(clause.subject) > 1 and index in graded:
        return (clause.subject[graded.index(index)],)
    after = tokens.part(tokens.find("agent", "=is", start=index), stop)
    named = tuple(mention for mention in systems(after) if not mention.is_rival)
    variant = any(one.lines & own.wider and one.lines != own.lines for one in named for own in clause.subject)
    if named and (variant or not named_before):
        return named
    return (named_before if scope.start else ()) or clause.subject


def _has_unknown_field(tokens: Tokens) -> bool:
    """`Among the shallow models`, `of those that need no labels`, `in its class`."""
    partitives = (index for index in tokens.where("=of") if tokens.previous(index, "system").has("superlative"))
    for index in (*tokens.where("among"), *partitives):
        phrase = tokens.part(index + 1, tokens.find("=,", "place", start=index))
        if phrase.part(0, verb_of(phrase)).has(*STRANGE, "=that", "=with", "removal"):
            return True
    return any(tokens.at(i - 1).has("=in", "=of") and tokens.at(i + 1).has("kind") for i in tokens.where("possessive"))


def _names_its_rivals(clause: Clause) -> bool:
    """`Between A and B`, `for the baselines`, `the best of the rest`, `the best in 2020`: not all systems compete."""
    tokens = clause.tokens
    for index in tokens.where("competitor", "year"):
        token, governor = tokens[index], tokens.previous(index, *LIGHT)
        opens = tokens.before(index, *LIGHT) == 0 and governor.has("=of", "=for", "=between", "among")
        listed = tokens.at(index + 1).has("=and") or (token.mention and token.mention.role == "baselines")
        rest = governor.has("=of") and token.word.endswith(("rest", "others")) and not token.word.startswith("all")
        if (opens and listed and not clause.field) or rest or (token.has("year") and governor.has("=in")):
            return True
    return False


def _field(clause: Clause, index: int, holders: tuple[Mention, ...] = ()) -> Mention:
    """Among whom the rank holds."""
    tokens, layout = clause.tokens, clause.layout
    among = tokens.next(tokens.find("among", "standard", start=clause.verb), *LIGHT, "every")
    noun = tokens.after(index, *LIGHT)
    # "the best extractive method"
    family = tokens.at(noun) if index > clause.verb else among
    named = next(iter(systems([among, family])), clause.field)
    if named and len(named.wider) > 1:
        lines = named.wider - layout.unrivalled - (layout.ours if tokens.at(noun + 1).has("baselines") else Lines())
        return replace(named, lines=lines, role="others", each=True)
    lines = layout.competing
    # Of a cited system, "the state of the art" and "which is the best" say what was so before this paper.
    earlier = (tokens[index].has("record") and all(own.lines <= layout.cited for own in holders)) or tokens.next(
        -1, "=,"
    ).has("relative")
    if tokens.at(noun).has("baselines", "contender") or (
        earlier and holders and all(own.lines.isdisjoint(layout.ours) for own in holders)
    ):
        lines -= layout.ours
    restricted = tokens.at(noun).has("system") and tokens.at(noun + 1).has(*STRANGE, "modifier", "=that", "=without")
    of_a_kind = tokens.at(index + 1).has("subset") and tokens.at(noun).has("system")
    sure = not (restricted or of_a_kind or _has_unknown_field(tokens) or _names_its_rivals(clause))
    return Mention(layout.system_axis, lines, lines, "others", sure=sure, each=True)


def _verify(clause: Clause, at: Token, found: Sides, place: int, direction: str, *, negated: bool = False) -> Claim:
    layout = clause.layout
    true_places = set()

    def judge(contest: Contest) -> Outcome:
        sign = sign_of(layout, direction, contest.own[0])
        own, leader = replace(contest, polarity=sign).decisive(sign)
        ahead = [cell for cell in contest.rivals if sign * (value(cell) - value(own)) > 0]
        tied = sum(value(cell) == value(own) for cell in contest.rivals)
        true_places.add(len(ahead) + 1)
        return Outcome(
            len(ahead) < place <= len(ahead) + 1 + tied, (own, *(ahead if place > 1 and ahead else [leader]))
        )

    cases = found.relevant_cases(layout, direction)
    claim = tally(clause, at, "rank", cases, judge, found.links, negated=negated)
    if claim.verdict == "contradicted" and claim.operation == "rank" and len(true_places) == 1 and place > 1:
        correction = write_like(min(true_places), at.number) if at.number else None
        return replace(
            claim,
            category="number",
            correction=correction,
            explanation=f"its rank is {min(true_places)}: {claim.explanation}",
        )
    return claim


def _contenders(clause: Clause, index: int) -> list[Sides]:
    """`A is best on News and B on Web` has two; `A has its best score on News` is a contest between settings."""
    tokens, scope = clause.tokens, scope_of(clause.tokens, index)
    without = exceptions(tokens)
    own = tuple(mention for mention in _holders(clause, index) if mention.lines and not mention.ablated)
    named = [mention for mention in settings(tokens.part(scope.start, scope.stop)) if mention not in (*own, *without)]
    if tokens.at(index - 1).has("=its", "=their"):
        places = tuple(mention for mention in named if mention.role == "setting")
        context = [own, [mention for mention in named if mention not in places]]
        return [Sides(places, (_field(clause, index),), context)] if places and own else []
    if not own:
        return []
    field = (_field(clause, index, own),)
    start = max(index, clause.verb)
    cuts = [
        cut
        for cut in range(start, len(tokens))
        if tokens[cut].has("separator") and tokens.next(cut, "separator", "=by").has("competitor")
        if settings(tokens.part(start, cut)) and settings(tokens.part(cut))
    ]
    if cuts:
        parts = (tokens.part(*ends) for ends in pairwise([0, *cuts, len(tokens)]))
        return [
            Sides(systems(part)[:1] or own, field, [settings(part), clause.inherited])
            for part in parts
            if len(part) > 1
        ]
    if tokens.has("respectively") and len(named) == len(own) > 1:
        return [Sides((one,), field, [[place], clause.inherited]) for one, place in zip(own, named, strict=True)]
    fronted = [mention for mention in settings(tokens.part(0, clause.verb)) if mention not in (*own, *without)]
    return [Sides(own, field, [named, fronted, clause.inherited], without)]


def _may_mean_itself(clause: Clause, index: int, found: Sides, stated: tuple[int, str]) -> bool:
    """Whether `A performs best on News` is true in the sense that News is where A does best."""
    tokens = clause.tokens
    preposition = tokens.after(index, "adverb")
    adverbial = tokens.at(preposition).has("place", "agent") and tokens.next(preposition, "=the").has("place_name")
    adverbial |= tokens[0].has("=where")
    plainly_first = tokens.previous(index, *LIGHT).has("placing") and stated[1] == "better"
    if not (tokens[index].has("superlative") and adverbial) or plainly_first or tokens.has("among"):
        return False
    reading = with_itself(clause, found)
    return reading is not None and _verify(clause, tokens[index], reading, *stated).verdict == "supported"


def _judged(clause: Clause, index: int, at: Token, found: Sides, stated: tuple[int, str]) -> Claim:
    if is_softened(clause.tokens, index):
        return undecided(at, "rank", "the claim is hedged")
    negated = is_negated(clause.tokens, max(index, clause.verb + 2))
    claim = _verify(clause, at, found, *stated, negated=negated)
    if claim.verdict == "contradicted" and not negated and _may_mean_itself(clause, index, found, stated):
        return undecided(at, "rank", f"{claim.explanation}, but the text may compare the system with itself")
    return claim


def _misleads(clause: Clause, claim: Claim, direction: str) -> bool:
    """Whether the largest error, or the like, is offered as an achievement."""
    largest_error = direction == "higher" and all(clause.layout.kind(cell) == "lower" for cell in claim.cells)
    return (
        claim.verdict == "supported"
        and largest_error
        and clause.tokens.has("praise")
        and not clause.tokens.has("negation", "worse")
    )


def ranks(clause: Clause) -> Iterator[Claim]:
    tokens = clause.tokens
    for index in tokens.where("superlative", "winning_verb", "record", "next_best", "ordinal", "=last"):
        if not (stated := _place(clause, index)):
            continue
        at = tokens[index - 1] if tokens.at(index - 1).has("ordinal") else tokens[index]
        claims = [_judged(clause, index, at, found, stated) for found in _contenders(clause, index)]
        if claims:
            claim = next((claim for claim in claims if claim.verdict == "contradicted"), claims[0])
            if _misleads(clause, claim, stated[1]):
                explanation = f"true, but no achievement, since lower is better: {claim.explanation}"
                claim = replace(claim, verdict="contradicted", category="context", explanation=explanation)
            yield claim
        elif index > clause.verb:
            yield undecided(at, "rank", "the checker cannot tell which row or column this is about")


def followers(clause: Clause, previous: Clause | None) -> Iterator[Claim]:
    """`…, followed by B and C` gives them the places after the one that the clause before gave."""
    tokens = clause.tokens
    index = tokens.find("=followedby")
    leader = previous if index < 3 else clause
    if index == len(tokens) or not leader:
        return
    places = ((i, _place(leader, i)) for i in range(len(leader.tokens)))
    first, (place, direction) = next(((i, found) for i, found in places if found), (-1, (0, "")))
    named = [token for token in tokens[index:] if token.mention and token.mention.role == "system"]
    context = [settings(tokens), settings(leader.tokens), leader.inherited]
    for offset, token in enumerate(named if first >= 0 else (), len(leader.subject) or 1):
        claim = _verify(
            clause, token, Sides(systems([token]), (_field(leader, first),), context), place + offset, direction
        )
        yield replace(claim, at=tokens[index], category="word") if claim.verdict == "contradicted" else claim
