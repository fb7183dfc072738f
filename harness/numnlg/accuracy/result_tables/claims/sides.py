"""The grammar of comparison: who is compared with whom, and in what."""

from dataclasses import dataclass, replace

from numnlg.accuracy.result_tables.claims.tally import exceptions
from numnlg.accuracy.result_tables.clauses import LIGHT, Clause, is_verb
from numnlg.accuracy.result_tables.layout import Layout, Lines
from numnlg.accuracy.result_tables.scope import Case, Tiers, cases
from numnlg.accuracy.result_tables.tokens import Mention, Tokens, mentions, settings, systems

_ENDS_OBJECT = ("place", "exception", "condition", "comparative", "=by", "=with", "=using", "=as", "=from", "aside")
_MOST_PAIRS = 24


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
            found += cases(layout, own, rival, self.context, self.without)
        return found


def is_negated(tokens: Tokens, index: int) -> bool:
    start = max((i for i in range(index) if tokens[i].has("=,", "=(")), default=0)
    return any(token.has("negation") for token in tokens[start:index])


def object_after(clause: Clause, marker: int) -> range:
    """Where the phrase is that follows `than`, `outperforms` or the like."""
    tokens = clause.tokens
    start = end = marker + 1
    if tokens.at(start).has("place") and not tokens[marker].has("rival_verb", "change_verb"):
        end += 1
    while end < len(tokens) and not (
        tokens[end].has(*_ENDS_OBJECT) and not tokens.at(end - 1).has("=that", "=those", "=it")
    ):
        if is_verb(tokens, end) and not tokens[end].word.endswith(("ed", "does", "do")):
            break
        if tokens[end].has("=,") and marker < clause.verb:
            break
        end += 1
    # "… A by 2 points and B by 3", "… A on News and B on Web" name further rivals, but with settings of their own.
    return range(start, end)


def implied_rival(layout: Layout, own: Mention) -> Mention:
    """What a system improves on where the text does not say: the one that it extends, or else the baselines."""
    axis = layout.system_axis
    lines = own.lines if own.axis == axis else Lines()
    if bases := Lines().union(*map(layout.bases, sorted(lines)[:_MOST_PAIRS])) - lines:
        return Mention(axis, bases, bases, "system")
    lines = layout.baselines - own.lines or layout.everything[axis] - layout.unrivalled
    return Mention(axis, lines, lines, "baseline", sure=bool(own.lines & layout.ours) or len(lines) <= 2)


def sides(clause: Clause, phrase: range | None, scope: range | None = None) -> Sides | None:
    """The two sides of a comparison whose standard is in `phrase`. `scope` is the part of the clause about it."""
    tokens, layout = clause.tokens, clause.layout
    inside = tokens.part(phrase.start, phrase.stop) if phrase else Tokens()
    without = exceptions(tokens)
    near = [i for i in scope or range(len(tokens)) if not (phrase and i in phrase)]
    rest = [mention for mention in mentions(tokens[i] for i in near) if mention not in without]
    front = tokens.part(0, clause.verb)
    outer = [[m for m in rest if not m.is_system], [m for m in settings(front) if m not in without], clause.inherited]
    rivals = systems(inside) or (clause.earlier if inside.has("pronoun") and not inside.has("=its", "=their") else ())
    own = clause.subject
    if phrase and not rivals:
        # The contrast lies between settings: "better on News than on Web", "higher precision than recall".
        contrasted = [m for m in settings(inside) if any(_contrasts(m, other) for other in outer[0])]
        if not contrasted:
            return None
        mine = tuple(other for other in outer[0] if any(_contrasts(m, other) for m in contrasted))
        context = [[m for m in own if m.is_system and m.sure], *([m for m in tier if m not in mine] for tier in outer)]
        return Sides(mine, tuple(contrasted), context, without)
    rivals = rivals or clause.standard
    own = tuple(mention for mention in own if mention not in rivals and mention.lines)
    if not own or not all(rival.lines for rival in rivals):
        return None
    context = [[m for m in tier if m not in own] for tier in (settings(inside), *outer)]
    ablated = all(mention.ablated for mention in own)
    if rivals:
        if ablated and not all(rival.ablated for rival in rivals):
            return None
        if any(token.has("unknown") for token in inside[: inside.find("competitor")]):
            rivals = tuple(replace(rival, sure=False) for rival in rivals)
        return Sides(own, rivals, context, without, swapped=ablated)
    return Sides(own, (implied_rival(layout, own[0]),), context, without, implied=True, swapped=ablated)


def _contrasts(one: Mention, other: Mention) -> bool:
    return one.axis == other.axis and one.lines.isdisjoint(other.lines)


def standard_after(clause: Clause, index: int, *markers: str) -> range | None:
    """The phrase after the first `than`, `over` or `compared with` from `index`, if it is no bound such as `over 2`."""
    tokens = clause.tokens
    for marker in range(index + 1, len(tokens)):
        if tokens[marker].has("standard", *markers):
            following = tokens.at(tokens.after(marker, *LIGHT))
            counted = following.has("digits") and not tokens.part(marker, marker + 6).has("competitor")
            if not counted and not (tokens[marker].has("place") and not following.has("competitor")):
                return object_after(clause, marker)
    return None
