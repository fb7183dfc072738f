"""Each clause's subject and settings, including those that it takes from what was said before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from numnlg.accuracy.result_tables.clauses import Clause, foreign_words, split_clauses
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.subjects import (
    antecedent,
    as_equipped,
    as_removed,
    named_subject,
    read_front,
    strange_agent,
    strange_subject,
    subject_of,
    unsure,
)
from numnlg.accuracy.result_tables.tokens import Mentions, Tokens, settings, systems

_MOST_CARRIED = 8


@dataclass(frozen=True)
class Topic:
    """What a sentence leaves for the next one, or a line for the bullets under it."""

    subject: Mentions = ()
    settings: Mentions = ()
    binding: bool = False
    """Whether the settings surely still hold, because the sentence did nothing but introduce them."""


def _points_back(tokens: Tokens) -> bool:
    """Whether it says `on this data set` or the like."""
    return any(
        (token.has("place") and tokens.at(i + 1).has("pointer") and tokens.at(i + 2).has("setting"))
        or (token.has("=same") and tokens.at(i + 1).has("setting"))
        or (token.has("=here", "=there") and not tokens.at(i + 1).has("state"))
        for i, token in enumerate(tokens)
    )


def _points_away(tokens: Tokens) -> bool:
    """Whether it says `elsewhere` or `on the other sets`, or sets `overall` against the clause before."""
    others = any(tokens.next(index, "determiner").has("=other", "=remaining", "=rest") for index in tokens.where("=on"))
    return others or tokens.has("=elsewhere") or (tokens[0].has("contrast") and tokens.has("=overall", "=average"))


def _is_there(tokens: Tokens) -> bool:
    """`… on Web, where A wins`, `Web is where A wins`"""
    return tokens[0].has("=where") and not tokens.has("place_name")


def _is_not_asserted(tokens: Tokens, previous: Clause) -> bool:
    """Whether it follows `there is no evidence`, `one might think` or `earlier work found`."""
    hearsay = previous.tokens.has("reporting", "presenting") and any(
        own.is_rival for own in systems(previous.tokens)[:1]
    )
    return tokens[0].has("=that") and (hearsay or previous.tokens.has("negation", "hedge"))


def _compared_with(previous: Clause, subject: Mentions) -> Mentions:
    """The rivals that a clause leaves for the next: `A beats B on News but loses on Web`."""
    if previous.tokens.has("reporting") and not previous.tokens.has("rival_verb", "comparative"):
        return previous.standard if previous.tokens.has("standard") else ()
    if subject != previous.subject:
        return (
            tuple(mention for mention in previous.subject if mention not in subject)
            if set(subject) < set(previous.subject)
            else ()
        )
    after = previous.tokens.part(previous.tokens.find("rival_verb", "standard"))
    return tuple(mention for mention in systems(after) if mention not in subject) or previous.standard


def read_clauses(tokens: Tokens, layout: Layout, last: Topic, heading: Topic) -> Iterator[tuple[Clause, Mentions]]:
    """Each clause, with the settings that were named before it and may or may not still hold."""
    parts = list(split_clauses(tokens))
    fronts = [read_front(part) for part in parts]
    fronted = (*heading.settings, *(last.settings if last.binding else ()))
    carried = tuple(mention for mention in last.settings if mention.role == "setting")
    known, doubt, field = heading.subject or last.subject, "", None
    if len(parts) > 1 and parts[0][0].has("concession"):
        # "Although it is small, A wins" looks ahead for its subject.
        known = named_subject(fronts[1].words, layout) or known
    previous: Clause | None = None
    for part, front in zip(parts, fronts, strict=True):
        relative = part.next(-1, "=,").has("relative")
        continues = bool(previous or heading.subject or part[0].has("concession"))
        subject = subject_of(part, front.words, known, layout, continues=continues)
        if relative and previous and not systems(front.words):
            subject = previous.subject if part.has("=its") else antecedent(previous, part)
        elif (
            previous and previous.tokens[0].has("condition") and front.words.has("authors") and not systems(front.words)
        ):
            subject = previous.subject  # "When A is added, we gain" is about A.
        field = front.field or field
        clause = Clause(
            layout,
            part,
            as_equipped(as_removed(subject, part), part),
            stranger=Tokens()
            if any(own.sure for own in subject)
            else strange_subject(front.words) or strange_agent(part),
            inherited=(*carried, *fronted) if _points_back(part) else () if _points_away(part) else fronted,
            standard=front.standard or (_compared_with(previous, subject) if previous else ()),
            earlier=known,
            field=field,
            outside_doubt=doubt,
        )
        if previous and (
            relative or _is_there(part) or (part[0].has("=,") and not front.words.has("competitor", "=and"))
        ):
            # "A reaches 80 on Web, beating B" stays on Web.
            inherited = (*settings(previous.tokens), *previous.inherited)[:_MOST_CARRIED]
            clause = replace(clause, inherited=inherited, outside_doubt=previous.doubt)
        if previous and _is_not_asserted(part, previous):
            clause = replace(clause, outside_doubt="the text does not assert it")
        yield clause, carried
        if front.words.has("=,") or clause.verb == len(part):
            lead = front.words.part(0, front.words.find("competitor"))
            fronted = (*settings(lead), *fronted)[:_MOST_CARRIED]
            doubt = doubt or (clause.doubt if foreign_words(lead, layout) else "")
        carried = (*settings(part), *carried)[:_MOST_CARRIED]
        reports = part.has("reporting") and not systems(front.words)
        if (subject or clause.stranger) and not relative and not reports:
            known = subject
        previous = clause


def topic_after(clauses: Sequence[Clause], last: Topic) -> Topic:
    tokens = Tokens(token for clause in clauses for token in clause.tokens)
    subjects = [
        clause.subject
        for clause in clauses
        if clause.stranger or clause.tokens.part(0, clause.verb).has("competitor", "pronoun")
        if not clause.tokens.next(-1, "=,").has("relative")
    ]
    named = systems(tokens)
    if subjects:
        subject = subjects[0] if len(set(subjects)) == 1 else unsure(subjects[0])
    else:
        subject = named if len(named) == 1 else () if named else unsure(last.subject)
    says_more = tokens.has("competitor", "pointer_noun", "digits", "pronoun", "metric")
    introduces = len(settings(tokens)) == 1 and not says_more
    return Topic(subject, settings(tokens)[:_MOST_CARRIED] or (last.settings if last.binding else ()), introduces)


def topic_below(clauses: Sequence[Clause], outer: Topic) -> Topic:
    """What a heading, or a line that ends in a colon, hands to the lines under it."""
    tokens = Tokens(token for clause in clauses for token in clause.tokens)
    named = systems(tokens)
    subject = named if len(named) == 1 else clauses[-1].subject if named else outer.subject
    return Topic(subject, (*settings(tokens), *outer.settings)[:_MOST_CARRIED])
