"""The grammar of comparison: who is compared with whom, and in what."""

from dataclasses import dataclass, replace

from numnlg.accuracy.result_tables.clauses import Clause, is_verb
from numnlg.accuracy.result_tables.layout import Layout, Lines
from numnlg.accuracy.result_tables.scope import Case, Tiers, cases
from numnlg.accuracy.result_tables.tokens import LIGHT, Mention, Tokens, mentions, settings, systems

_ENDS_OBJECT = ("place", "exception", "condition", "comparative", "agent", "=as", "aside", "digits")
_MOST_PAIRS = 24
_FEW_SYSTEMS = 3


@dataclass(frozen=True)
class Sides:
    own: tuple[Mention, ...]
    rivals: tuple[Mention, ...]
    context: Tiers
    without: tuple[Mention, ...] = ()
    implied: bool = False
    """Whether the text leaves the rivals unsaid."""
    swapped: bool = False
    """Whether `own` lacks the component that the text speaks of, so that it should do the opposite."""

    @property
    def links(self) -> tuple[Mention, ...]:
        return (*self.own, *self.rivals)

    def cases(self, layout: Layout) -> list[Case]:
        pairs = [(own, rival) for own in self.own for rival in self.rivals if rival.is_rival or rival.axis == own.axis]
        together = Lines().union(*(own.lines for own in self.own))
        found = []
        for own, rival in pairs[:_MOST_PAIRS]:
            if rival.is_rival and len(self.own) > 1 and own.axis == rival.axis:
                rival = replace(rival, lines=rival.lines - together)
            mine = replace(own, lines=own.lines - rival.lines) if own.is_rival and rival.role != "others" else own
            found += cases(layout, mine, rival, self.context, self.without)
        return found


def is_negated(tokens: Tokens, index: int) -> bool:
    before = tokens.part(0, index)
    return before.part(before.last("=,", "=(")).has("negation")


def exceptions(tokens: Tokens) -> tuple[Mention, ...]:
    start = tokens.find("exception")
    return mentions(tokens.part(start, tokens.find("verb", "rival_verb", "=,", start=start)))


def scope_of(tokens: Tokens, index: int) -> range:
    """The part of the clause that belongs to one of several comparing words: `higher precision and lower recall`."""
    others = [i for i, token in enumerate(tokens) if i != index and token.has("comparative", "superlative", "parity")]
    separators = [i for i, token in enumerate(tokens) if token.has("separator")]
    previous = max((i for i in others if i < index), default=index)
    following = min((i for i in others if i > index), default=index)
    start = max((i for i in separators if previous < i < index), default=0)
    return range(start, max((i for i in separators if index + 1 < i < following), default=len(tokens)))


def object_after(clause: Clause, marker: int) -> range:
    """Where the phrase is that follows `than`, `outperforms` or the like."""
    tokens = clause.tokens
    end = marker + 1 + (tokens.at(marker + 1).has("place", "agent", "removal") and tokens[marker].has("standard"))
    depth = 0
    while end < len(tokens):
        token = tokens[end]
        depth += token.has("=(") - token.has("=)")
        # "that of B", "the models using B" and "those on Web" go on.
        unnamed = tokens.at(end - 1).has("pointer", "system", "pronoun", "goodness")
        described = unnamed and token.has("agent", "place", "removal")
        finite = is_verb(tokens, end) and not token.word.endswith(("ed", "does", "do"))
        closed = token.has("=,") and marker < clause.verb
        if depth <= 0 and (finite or closed or (token.has(*_ENDS_OBJECT) and not described)):
            break
        end += 1
    return range(marker + 1, end)


def _marks_standard(tokens: Tokens, start: int, index: int) -> bool:
    """`than` and its like; the second `as`; `times` in `six times that of`; `of` in `within a point of`."""
    token = tokens[index]
    if token.has("=as"):
        return tokens.part(start, index).has("=as")
    if token.has("times", "factor"):
        return tokens.at(index + 1).has("=that", "=those", "=the", "competitor")
    return token.has("standard") or (token.has("=of") and tokens.part(index - 4, index).has("=within"))


def standard_after(clause: Clause, index: int) -> range | None:
    """The phrase after the first `than`, `over` or `compared with` from `index`, if it is no bound such as `over 2`."""
    tokens = clause.tokens
    for marker in (i for i in range(index + 1, len(tokens)) if _marks_standard(tokens, index, i)):
        following = tokens.after(marker, *LIGHT)
        if tokens.at(following).has("digits"):
            # "higher than the 80.1 of CRF"
            owner = tokens.after(following, "unit", "metric", "result", "=of", "attain", "agent")
            if tokens.at(owner).has("competitor") and tokens.at(owner - 1).has("=of", "=by", "=for"):
                return range(owner, owner + 1)
        elif tokens.at(following).has("competitor") or not tokens[marker].has("place"):
            return object_after(clause, marker)
    return None


def implied_rival(layout: Layout, own: Mention) -> Mention:
    """What a system improves on where the text does not say: the one that it extends, or else the baselines."""
    axis = layout.system_axis
    lines = own.lines if own.axis == axis else Lines()
    if bases := Lines().union(*map(layout.bases, sorted(lines)[:_MOST_PAIRS])) - lines:
        return Mention(axis, bases, bases, "system")
    if len(other := layout.everything[axis] - layout.unrivalled - lines) == 1:
        return Mention(axis, other, other, "system")
    others = layout.baselines - lines or layout.everything[axis] - layout.unrivalled - lines
    sure = bool(layout.baselines or lines & layout.ours) or len(others) <= _FEW_SYSTEMS
    return Mention(axis, others, others, "baseline", sure=sure)


def _contrasts(one: Mention, other: Mention) -> bool:
    return one.axis == other.axis and one.lines.isdisjoint(other.lines)


def _between_settings(clause: Clause, inside: Tokens, outer: list[list[Mention]]) -> Sides | None:
    """`better on News than on Web`, `higher precision than recall`."""
    contrasted = tuple(mention for mention in settings(inside) if any(_contrasts(mention, other) for other in outer[0]))
    own = tuple(other for other in outer[0] if any(_contrasts(mention, other) for mention in contrasted))
    system = [mention for mention in clause.subject if mention.is_system and mention.sure]
    context = [system, *([mention for mention in tier if mention not in own] for tier in outer)]
    return Sides(own, contrasted, context) if own else None


def sides(clause: Clause, phrase: range | None, scope: range | None = None) -> Sides | None:
    """The two sides of a comparison whose standard is in `phrase`. `scope` is the part of the clause about it."""
    tokens = clause.tokens
    inside = tokens.part(phrase.start, phrase.stop) if phrase else Tokens()
    without = exceptions(tokens)
    near = (tokens[i] for i in scope or range(len(tokens)) if not (phrase and i in phrase))
    tiers = (settings(near), settings(tokens.part(0, clause.verb)), clause.inherited)
    outer = [[mention for mention in tier if mention not in without] for tier in tiers]
    rivals = systems(inside)
    if not rivals and inside.has("pronoun") and not inside.has("possessive"):
        rivals = clause.earlier if clause.earlier != clause.subject else clause.standard
    if phrase and not rivals:
        return _between_settings(clause, inside, outer)
    rivals = rivals or clause.standard
    own = tuple(mention for mention in clause.subject if mention not in rivals and mention.lines)
    if not own or not all(rival.lines for rival in rivals):
        return None
    if tokens.part(0, clause.verb).has("negation"):
        own = tuple(replace(mention, each=False) for mention in own)  # "None of them" is about the best of them.
    context = [[mention for mention in tier if mention not in own] for tier in (settings(inside), *outer)]
    ablated = all(mention.ablated for mention in own)
    if not rivals and not own[0].is_system:
        return None
    if not rivals:
        return Sides(own, (implied_rival(clause.layout, own[0]),), context, without, implied=True, swapped=ablated)
    mixed = len({mention.ablated for mention in (*own, *rivals)}) > 1
    return None if mixed and ablated else Sides(own, rivals, context, without, swapped=ablated)


def sides_between(clause: Clause) -> Sides | None:
    """`between A and B` and `from A to B`: B is the one that gains or drops."""
    tokens = clause.tokens
    start = tokens.find("=between", "=from")
    first, second = tokens.at(start + 1).mention, tokens.at(start + 3).mention
    if not (first and second and tokens.at(start + 2).has("=and", "=to") and _contrasts(first, second)):
        return None
    named = (*mentions(tokens), *(() if first.is_system else clause.subject))
    rest = [mention for mention in named if mention not in (first, second) and mention.sure]
    return Sides((second,), (first,), [rest, clause.inherited])
