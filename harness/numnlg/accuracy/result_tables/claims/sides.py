"""The grammar of comparison: who is compared with whom, and in what."""

from dataclasses import dataclass, replace

from numnlg.accuracy.result_tables.claims.directions import relevant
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
        together = Lines().union(*(own.lines | own.wider for own in self.own))
        found = []
        for own, rival in pairs[:_MOST_PAIRS]:
            if rival.is_rival and len(self.own) > 1 and own.axis == rival.axis:
                rival = replace(rival, lines=rival.lines - together)
            mine = replace(own, lines=own.lines - rival.lines) if own.is_rival and rival.role != "others" else own
            found += cases(layout, mine, rival, self.context, self.without)
        return found

    def relevant_cases(self, layout: Layout, direction: str) -> list[Case]:
        return [relevant(layout, case, direction) for case in self.cases(layout)]


def is_negated(tokens: Tokens, index: int) -> bool:
    before = tokens.part(0, index)
    return before.part(before.last("=,", "=(")).has("negation")


def is_softened(tokens: Tokens, index: int) -> bool:
    """Whether the word stops short of its claim: `nearly beats`, `almost the best`, `first or second`."""
    before, after = tokens.before(index, "determiner"), tokens.after(index, "result")
    choices = ("superlative", "next_best", "ordinal")
    either = (tokens.at(after).has("=or") and tokens.next(after, "determiner").has(*choices, "parity", "bound")) or (
        tokens.at(before).has("=or") and tokens.at(before - 1).has(*choices)
    )
    return tokens.at(before).has("=nearly", "=almost", "=near") or (either and tokens[index].has(*choices))


def claims_to_be_alone(tokens: Tokens, index: int) -> bool:
    """`the only system that …` and `only A …`, but not `with only two layers`."""
    only = tokens.find("=only")
    return only < index and (tokens.at(only - 1).has("=the") or tokens.at(only + 1).has("competitor"))


def exceptions(tokens: Tokens) -> tuple[Mention, ...]:
    """What the claim leaves out: `except B`, `unlike on Web`, `outside Web`, `and not on Web`."""
    start = tokens.find("exception")
    named = mentions(tokens.part(start, tokens.find("verb", "rival_verb", "=,", start=start)))
    set_aside = (
        tokens[index]
        for index in tokens.where("place_name")
        if tokens.previous(index, "determiner", "place").has("set_aside", "=incontrastto", "=ratherthan")
        or tokens.at(index + 1).has("=aside")
    )
    return (*named, *mentions(set_aside))


def _turn(tokens: Tokens, start: int, end: int) -> int | None:
    """The last conjunction between two places, or else the preposition in `higher F1 at a lower latency`."""
    separators = [i for i in tokens.where("separator") if start < i < end]
    joint = tokens.before(end, *LIGHT)
    own_metric = tokens.at(joint).has("=at", "=with", "=using") and tokens.at(end + 1).has("metric", "measure")
    return max(separators, default=joint if own_metric and start < joint else None)


def scope_of(tokens: Tokens, index: int) -> range:
    """The part of the clause that belongs to one of several comparing words: `higher precision and lower recall`."""
    others = [i for i in tokens.where("comparative", "superlative", "parity", "next_best") if i != index]
    previous = max((i for i in others if i < index), default=index)
    following = min((i for i in others if i > index), default=index)
    start = _turn(tokens, previous, index)
    return range(start or 0, _turn(tokens, index + 1, following) or len(tokens))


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
    if len(other := layout.competing - lines) == 1:
        return Mention(axis, other, other, "system")
    others = layout.baselines - lines or layout.competing - lines
    sure = bool(layout.baselines or lines & layout.ours) or len(others) <= _FEW_SYSTEMS
    return Mention(axis, others, others, "baseline", sure=sure)


def _contrasts(one: Mention, other: Mention) -> bool:
    return one.axis == other.axis and one.lines.isdisjoint(other.lines)


def _between_settings(clause: Clause, inside: Tokens, outer: list[list[Mention]]) -> Sides | None:
    """`better on News than on Web`, `higher precision than recall`."""
    contrasted = tuple(mention for mention in settings(inside) if any(_contrasts(mention, other) for other in outer[0]))
    own = tuple(other for other in outer[0] if any(_contrasts(mention, other) for mention in contrasted))
    system = [mention for mention in clause.subject if mention.is_system and mention.sure]
    if any(mention.ablated for mention in system) or clause.tokens.has("usefulness"):
        return None  # What a component is worth in two settings is a matter of gains, not of scores.
    context = [system, *([mention for mention in tier if mention not in own] for tier in outer)]
    return Sides(own, contrasted, context) if own else None


def _has_own_settings(clause: Clause, phrase: range) -> bool:
    """`A on News beats B on Web`, `the recall of A is above the precision of B`: the sides are in different lines."""
    tokens = clause.tokens
    first = tokens.find("competitor")
    start = first - 2 if tokens.at(first - 1).has("=of") else first
    mine = settings(tokens.part(start, min(first + 3, clause.verb)))
    theirs = settings(tokens.part(phrase.start, phrase.stop + 3))
    return any(_contrasts(one, other) and other not in mine for one in mine for other in theirs)


def _are_stacked(layout: Layout, one: Mention, other: Mention) -> bool:
    """Whether both are rows such as `+ X`, which may add up, so that a later row's score is not its part's worth."""
    lines = layout.lines[one.axis]
    named = one.lines | other.lines if one.axis == other.axis else Lines()
    return bool(named) and all(lines[i].labels and lines[i].labels[-1].words[0] == "+" for i in named)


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
    if phrase and _has_own_settings(clause, phrase):
        return None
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
    if tokens.has("usefulness") and _are_stacked(clause.layout, own[0], rivals[0]):
        return None
    mixed = len({mention.ablated for mention in (*own, *rivals)}) > 1
    return None if mixed and ablated else Sides(own, rivals, context, without, swapped=ablated)


def with_itself(clause: Clause, found: Sides) -> Sides | None:
    """The other reading of `A does worst on Web`: Web against A's other results."""
    named = [mention for tier in found.context for mention in tier]
    places = tuple(dict.fromkeys(mention for mention in named if mention.role == "setting"))
    if not places or not all(own.is_system for own in found.own):
        return None
    everything = clause.layout.everything[places[0].axis]
    others = Mention(places[0].axis, everything, everything, "others", each=True)
    return Sides(places[:1], (others,), [found.own, [mention for mention in named if mention.role == "metric"]])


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
