"""Each clause's subject and settings, including those that it takes from what was said before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from numnlg.accuracy.result_tables.clauses import Clause, foreign_words, split_clauses, verb_of
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.tokens import LIGHT, STRANGE, Mention, Token, Tokens, our_systems, settings, systems

Mentions = tuple[Mention, ...]

_MOST_CARRIED = 8
_OPENERS = ("link", "adverb", "separator", "=that")


@dataclass(frozen=True)
class Topic:
    """What a sentence leaves for the next one, or a line for the bullets under it."""

    subject: Mentions = ()
    settings: Mentions = ()
    binding: bool = False
    """Whether the settings surely still hold, because the sentence did nothing but introduce them."""


@dataclass(frozen=True)
class _Front:
    """The words before the predicate."""

    words: Tokens
    """Without the two below, and without asides such as `unlike CRF`."""
    standard: Mentions
    field: Mention | None


def _is_apposition(rest: Tokens) -> bool:
    """Whether these words are as in `A, with no access to B, wins`."""
    return (
        rest.at(0).has("agent", "=a", "=an", "unknown")
        and rest.has("=,")
        and not rest.part(rest.find("=,")).has("competitor")
    )


def _read_front(tokens: Tokens) -> _Front:
    verb = verb_of(tokens)
    front = tokens.part(0, verb if verb < len(tokens) else tokens.find("digits"))
    kept: list[Token] = []
    asides: dict[str, list[Token]] = {"standard": [], "among": [], "aside": [], "exception": []}
    aside = None
    for index, token in enumerate(front):
        if token.has("=like") and not systems(front.part(front.find("=,", start=index))):
            aside = None  # "Models like A win" has no other subject.
        elif token.has("replacement"):
            aside = "standard"
        elif token.has("=with", "=by") and front.part(0, index).has("replacement"):
            aside = None
        elif token.has(*asides) and not token.has("place"):
            aside = next(kind for kind in asides if token.has(kind))
        elif (
            token.has("=,")
            and not aside
            and front.at(index - 1).has("competitor")
            and _is_apposition(front.part(index + 1))
        ):
            aside = "aside"
        elif token.has("=,"):
            # The commas in "Compared with A, B and C, D wins" are inside the aside until the last.
            rest = front.part(index + 1)
            aside = aside if rest.at(0).has("competitor", "=and") and rest.part(rest.find("=and")).has("=,") else None
        elif front.at(index - 1).has("competitor") and token.has("competitor", "pronoun"):
            aside = None
        (asides[aside] if aside else kept).append(token)
    return _Front(Tokens(kept), systems(asides["standard"]), next(iter(systems(asides["among"])), None))


def _bare_settings(front: Tokens) -> Mentions:
    """Names from the other axis that stand where a subject does: `Web is harder than News`."""
    governed, bare = False, []
    for token in front:
        governed = token.has("preposition") or (governed and not token.has("=,"))
        if token.mention and token.mention.role == "setting" and not governed:
            bare.append(token.mention)
    return () if front.has("pronoun", "metric", "result", "=:", "ours") else tuple(bare)


def _strange_subject(front: Tokens) -> Tokens:
    words = front.part(front.after(front.last("=,"), *_OPENERS))
    words = words.part(0, words.find("place", "=(", "condition"))
    return words if words.has(*STRANGE) and not words.has("pronoun") else Tokens()


def _strange_agent(tokens: Tokens) -> Tokens:
    """The words after `is achieved by`, where they name nothing in the table."""
    by = tokens.find("=by")
    words = tokens.part(by + 1, tokens.find("place", "=,", "=.", "=(", "=with", start=by))
    return words if tokens.at(by - 1).has("attain") and words.has(*STRANGE) and not words.has("mention") else Tokens()


def _unsure(subject: Mentions) -> Mentions:
    return tuple(replace(mention, sure=False) for mention in subject)


def _named_subject(front: Tokens) -> Mentions:
    """In `With GloVe, CRF wins` the subject is in the last phrase, and in `A, B and C win` in all of them."""
    last = front.part(front.last("=,") + 1)
    introduced = front.next(-1, *_OPENERS).has("preposition", "condition", "addition")
    return (systems(last) if introduced and not last.has("=and") else ()) or systems(front)


def _agent(tokens: Tokens) -> Mentions:
    """The system after the verb in `F1 rises with GloVe` and `the best score is reached by CRF`."""
    rest = tokens.part(verb_of(tokens))
    rest = rest.part(0, rest.find("standard", "rival_verb", "digits"))
    for index, token in enumerate(rest):
        if token.has("agent") and rest.next(index, *LIGHT, "addition", "removal", "authors", "=of").has("competitor"):
            return systems(rest.part(index))
    return ()


def _subject(tokens: Tokens, front: Tokens, known: Mentions, layout: Layout, *, continues: bool) -> Mentions:
    """`known` is the last subject. `continues` says that a clause may leave it out: in mid-sentence, or in a bullet."""
    ours = (our_systems(layout),)
    named = _named_subject(front)
    bare = _bare_settings(front) if tokens.has("verb", "rival_verb", "change_verb") else ()
    if any(mention.sure for mention in named):
        named = tuple(mention for mention in named if mention.sure or not mention.ordinary)
    elif bare and front.previous(len(front), "system", "adverb").mention in bare:
        return bare[-1:]
    if named:
        conjunction = front.last("=and")
        half_linked = (
            len(named) == 1
            and conjunction > 0
            and front.part(conjunction - 1, conjunction + 3).has("unknown", "modifier")
            and not front.part(conjunction).has("=,")
        )
        # Nobody knows what "distilling A into B" makes of them.
        unknown_action = len(named) > 1 and any(
            token.has("unknown") and token.word.endswith("ing") for token in front[:2]
        )
        if tokens.part(len(front)).has("culmination") or front.part(0, front.find("competitor")).has("=final"):
            # A system's "final" result may be that of one of its extensions.
            named = tuple(replace(mention, lines=mention.wider) for mention in named)
        return _unsure(named) if half_linked or unknown_action else named
    if front.has("pronoun"):
        the_model = front[front.find("pronoun")].word.startswith("the ")
        return known or (ours if the_model else ())
    if bare:
        return bare
    if _strange_subject(front):
        return ()
    if agent := _agent(tokens):
        return agent
    if front.has("authors", "=our"):
        # "We observe a drop" says neither whose nor from what.
        observes = front.has("reporting") and tokens.has("change_noun") and not tokens.has("=our", "standard")
        return _unsure(ours) if observes or front.has("condition", "addition", "removal") else ours
    has_verb = verb_of(tokens) < len(tokens)
    about_something_else = front.has("superlative", "change_noun", "gap") if has_verb else tokens[0].has("=:")
    about_something_else |= any(
        new.axis == old.axis and new.lines.isdisjoint(old.wider) for new in settings(front) for old in known
    )
    return known if continues and not about_something_else else _unsure(known)


def _antecedent(previous: Clause, relative: Tokens) -> Mentions:
    """What `which` stands for."""
    word = previous.tokens.previous(len(previous.tokens), "=,", "=)")
    if word.has("place_name") and relative.part(0, relative.find("rival_verb", "standard")).has("competitor"):
        return _unsure(previous.subject)  # "… Web, which has its winner in B"
    return systems([word]) or (() if word.has("unknown", "system") else previous.subject)


def _points_back(tokens: Tokens) -> bool:
    """Whether it says `on this data set` or the like."""
    return any(
        (token.has("place") and tokens.at(i + 1).has("pointer") and tokens.at(i + 2).has("setting"))
        or (token.has("=same") and tokens.at(i + 1).has("setting"))
        or (token.has("=here", "=there") and not tokens.at(i + 1).has("state"))
        for i, token in enumerate(tokens)
    )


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
    fronts = [_read_front(part) for part in parts]
    fronted = (*heading.settings, *(last.settings if last.binding else ()))
    carried = tuple(mention for mention in last.settings if mention.role == "setting")
    known, doubt, field = heading.subject or last.subject, "", None
    if len(parts) > 1 and parts[0][0].has("concession"):
        # "Although it is small, A wins" looks ahead for its subject.
        known = _named_subject(fronts[1].words) or known
    previous: Clause | None = None
    for part, front in zip(parts, fronts, strict=True):
        relative = part.next(-1, "=,").has("relative")
        continues = bool(previous or heading.subject or part[0].has("concession"))
        subject = _subject(part, front.words, known, layout, continues=continues)
        if relative and previous and not systems(front.words):
            subject = previous.subject if part.has("=its") else _antecedent(previous, part)
        elif (
            previous and previous.tokens[0].has("condition") and front.words.has("authors") and not systems(front.words)
        ):
            subject = previous.subject  # "When A is added, we gain" is about A.
        field = front.field or field
        clause = Clause(
            layout,
            part,
            subject,
            stranger=Tokens()
            if any(own.sure for own in subject)
            else _strange_subject(front.words) or _strange_agent(part),
            inherited=(*carried, *fronted) if _points_back(part) else fronted,
            standard=front.standard or (_compared_with(previous, subject) if previous else ()),
            earlier=known,
            field=field,
            outside_doubt=doubt,
        )
        if previous and (relative or (part[0].has("=,") and not front.words.has("competitor", "=and"))):
            # "A reaches 80 on Web, beating B" stays on Web.
            inherited = (*settings(previous.tokens), *previous.inherited)[:_MOST_CARRIED]
            clause = replace(clause, inherited=inherited, outside_doubt=previous.doubt)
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
        subject = subjects[0] if len(set(subjects)) == 1 else _unsure(subjects[0])
    else:
        subject = named if len(named) == 1 else () if named else _unsure(last.subject)
    says_more = tokens.has("competitor", "pointer_noun", "digits", "pronoun", "metric")
    introduces = len(settings(tokens)) == 1 and not says_more
    return Topic(subject, settings(tokens)[:_MOST_CARRIED] or (last.settings if last.binding else ()), introduces)


def topic_below(clauses: Sequence[Clause], outer: Topic) -> Topic:
    """What a heading, or a line that ends in a colon, hands to the lines under it."""
    tokens = Tokens(token for clause in clauses for token in clause.tokens)
    named = systems(tokens)
    subject = named if len(named) == 1 else clauses[-1].subject if named else outer.subject
    return Topic(subject, (*settings(tokens), *outer.settings)[:_MOST_CARRIED])
