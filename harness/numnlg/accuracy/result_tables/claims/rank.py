"""A is the best; the lowest error is that of B; A ranks second; C is the runner-up; A leads, followed by B."""

from collections.abc import Iterator
from dataclasses import replace

from numnlg.accuracy.numbers import write_like
from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.comparison import measured_direction, scope_of
from numnlg.accuracy.result_tables.claims.sides import Sides, is_negated
from numnlg.accuracy.result_tables.claims.tally import Outcome, exceptions, relevant, sign_of, tally
from numnlg.accuracy.result_tables.clauses import LIGHT, Clause, is_verb
from numnlg.accuracy.result_tables.scope import Contest, value
from numnlg.accuracy.result_tables.tokens import Mention, Token, Tokens, settings, systems

_RANKING = (
    "=rank",
    "=ranks",
    "=ranked",
    "=ranking",
    "=comes",
    "=came",
    "=come",
    "=places",
    "=placed",
    "=finishes",
    "=finished",
    "=is",
    "=was",
)
_AFTER_SUPERLATIVE = (
    "noun",
    "mention",
    "measure",
    "preposition",
    "edge",
    "separator",
    "=.",
    "=(",
    "=:",
    "state",
    "link",
    "quantifier",
    "number",
    "condition",
)


def _place(clause: Clause, index: int) -> tuple[int, str] | None:
    """The rank and the direction that the word at `index` states, if it states any."""
    tokens = clause.tokens
    token, before = tokens[index], tokens.at(tokens.before(index, "determiner", "=in"))
    following = tokens.at(tokens.after(index, *LIGHT, "caption_word"))
    if token.has("superlative"):
        if tokens.at(index - 1).has("=at", "=our", "=its", "=their", "earlier") or not following.has(
            *_AFTER_SUPERLATIVE
        ):
            return None
        if following.has("change_noun", "gap") or tokens.at(index + 1).has("digits") and token.has("=top"):
            return None
        direction = measured_direction(tokens, index)
        ordinal = tokens.at(index - 1).number if tokens.at(index - 1).has("ordinal") else None
        return (int(ordinal.value) if ordinal else 1, direction) if direction else None
    if token.has("winning_verb") and is_verb(tokens, index) and not following.has("competitor", "=by", "=over"):
        return 1, "better"
    if token.has("record") and tokens.at(tokens.before(index, *LIGHT)).has("attain", "state"):
        return 1, "better"
    if token.has("next_best") and not token.has("=closest", "=nearest"):
        return 2, "better"
    placed = before.has(*_RANKING) or tokens.at(index + 1).has("=place", "=position")
    if (
        placed
        and token.number
        and token.has("ordinal")
        and not tokens.at(index + 1).has("superlative", "=to", "system", "unknown")
    ):
        return int(token.number.value), "better"
    return (1, "worse") if placed and token.has("=last") else None


def _holder(clause: Clause, index: int, scope: range) -> tuple[Mention, ...]:
    """Who is said to have the rank: the subject, or the system in `the best is A` and `… is achieved by A`."""
    tokens = clause.tokens
    stop = tokens.find("among", "standard", "exception", "aside", start=max(index, clause.verb))
    if index < clause.verb:
        later = systems(tokens.part(min(clause.verb, tokens.find("=:")), stop))
        if later and not systems(tokens.part(0, index)) and not tokens.at(clause.verb).has("rival_verb", "change_verb"):
            return later
        return ()
    local = systems(tokens.part(scope.start, index)) if scope.start else ()
    using = tokens.find("=with", "=using", "=when", "=by", start=index)
    named = systems(tokens.part(using, stop))
    if named and not systems(tokens.part(0, index)):
        return named
    if named and any(one.lines & own.wider and one.lines != own.lines for one in named for own in clause.subject):
        return named
    return local or clause.subject


def _field(clause: Clause, index: int) -> Mention:
    """Among whom the rank holds."""
    tokens, layout = clause.tokens, clause.layout
    among = tokens.at(tokens.after(tokens.find("among", "standard"), *LIGHT, "every"))
    noun = tokens.at(tokens.after(index, *LIGHT))
    lines = layout.everything[layout.system_axis] - layout.unrivalled
    if among.mention and among.mention.is_system and len(among.mention.wider) > 1:
        return replace(among.mention, lines=among.mention.wider, role="others", each=True)
    if noun.has("baselines") or (noun.mention and noun.mention.is_rival):
        lines -= layout.ours
    narrowed = tokens.has("among") and not among.has("system", "pronoun", "mention", "edge", "=,", "=.")
    return Mention(layout.system_axis, lines, lines, "others", sure=not narrowed, each=True)


def verify_rank(clause: Clause, at: Token, found: Sides, place: int, direction: str, *, negated: bool = False) -> Claim:
    layout = clause.layout
    ranks = set()

    def judge(contest: Contest) -> Outcome:
        sign = sign_of(layout, direction, contest.own[0])
        own, leader = contest.decisive(sign)
        ahead = [cell for cell in contest.rivals if sign * (value(cell) - value(own)) > 0]
        tied = sum(value(cell) == value(own) for cell in contest.rivals)
        ranks.add(len(ahead) + 1)
        holds = len(ahead) < place <= len(ahead) + 1 + tied
        return Outcome(holds, (own, *(ahead if place > 1 and ahead else [leader])))

    cases = [relevant(layout, case, direction) for case in found.cases(layout)]
    claim = tally(clause, at, "rank", cases, judge, found.links, negated=negated)
    if claim.verdict == "contradicted" and claim.operation == "rank" and len(ranks) == 1 and at.number:
        return replace(
            claim,
            correction=write_like(min(ranks), at.number),
            explanation=f"its rank is {min(ranks)}: {claim.explanation}",
        )
    return claim


def _misleads(clause: Clause, index: int, claim: Claim, direction: str) -> bool:
    """Whether the largest error, or the like, is offered as an achievement."""
    return (
        claim.verdict == "supported"
        and direction == "higher"
        and all(clause.layout.kind(cell) == "lower" for cell in claim.cells)
        and clause.tokens.has("praise")
        and not is_negated(clause.tokens, index)
    )


def _context(clause: Clause, scope: range, own: tuple[Mention, ...]) -> list[list[Mention]]:
    tokens = clause.tokens
    left_out = (*own, *exceptions(tokens))
    tiers = (settings(tokens.part(scope.start, scope.stop)), settings(tokens.part(0, clause.verb)), clause.inherited)
    return [[mention for mention in tier if mention not in left_out] for tier in tiers]


def _paired(
    clause: Clause, own: tuple[Mention, ...], tiers: list[list[Mention]], index: int
) -> list[tuple[tuple[Mention, ...], list[list[Mention]]]]:
    """`A is best on News and B on Web` is two claims."""
    tokens = clause.tokens
    start = max(index, clause.verb)
    cuts = [
        i
        for i in range(start, len(tokens))
        if tokens[i].has("separator")
        and tokens.at(tokens.after(i, "separator", "=by")).has("competitor")
        and settings(tokens.part(start, i))
        and settings(tokens.part(i))
    ]
    if not cuts:
        return [(own, tiers)]
    parts = [tokens.part(a, b) for a, b in zip([0, *cuts], [*cuts, len(tokens)], strict=True)]
    return [
        (systems(part)[:1] or own, [list(settings(part)), list(clause.inherited)]) for part in parts if len(part) > 1
    ]


def ranks(clause: Clause) -> Iterator[Claim]:
    tokens = clause.tokens
    for index, token in enumerate(tokens):
        if not (stated := _place(clause, index)):
            continue
        place, direction = stated
        scope = scope_of(tokens, index)
        own = tuple(mention for mention in _holder(clause, index, scope) if mention.lines and not mention.ablated)
        at = tokens[index - 1] if tokens.at(index - 1).has("ordinal") else token
        if not own:
            if index > clause.verb:
                yield undecided(at, "rank", "the checker cannot tell which row or column this is about")
            continue
        claims = []
        for holders, tiers in _paired(clause, own, _context(clause, scope, own), index):
            found = Sides(holders, (_field(clause, index),), tiers, exceptions(tokens))
            claims.append(
                verify_rank(
                    clause, at, found, place, direction, negated=is_negated(tokens, max(index, clause.verb + 2))
                )
            )
        claim = next((claim for claim in claims if claim.verdict == "contradicted"), claims[0])
        if _misleads(clause, index, claim, direction):
            explanation = f"true, but no achievement, since lower is better: {claim.explanation}"
            claim = replace(claim, verdict="contradicted", category="context", explanation=explanation)
        yield claim


def followers(clause: Clause, previous: Clause | None) -> Iterator[Claim]:
    """`…, followed by B and C` gives them the places after the one that the clause before gave."""
    tokens = clause.tokens
    index = tokens.find("=followedby")
    leader = previous if index < 3 else clause
    if index == len(tokens) or not leader:
        return
    stated = next((found for i in range(len(leader.tokens)) if (found := _place(leader, i))), None)
    if not stated:
        return
    field = _field(leader, 0)
    context = [settings(tokens), settings(leader.tokens), leader.inherited]
    for offset, token in enumerate(Tokens(each for each in tokens[index:] if each.has("competitor")), 1):
        if token.mention and not token.mention.is_rival:
            claim = verify_rank(
                clause, token, Sides((token.mention,), (field,), context), stated[0] + offset, stated[1]
            )
            yield replace(claim, at=tokens[index]) if claim.verdict == "contradicted" else claim
