"""Whom a clause is about: the systems before its verb, or the ones that a pronoun or a gap stands for."""

from dataclasses import dataclass, replace

from numnlg.accuracy.result_tables.clauses import Clause, verb_of
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.references import modified
from numnlg.accuracy.result_tables.tokens import (
    LIGHT,
    STRANGE,
    Mention,
    Mentions,
    Token,
    Tokens,
    our_systems,
    settings,
    systems,
)

_OPENERS = ("link", "adverb", "separator", "=that")


@dataclass(frozen=True)
class Front:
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


def read_front(tokens: Tokens) -> Front:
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
    return Front(Tokens(kept), systems(asides["standard"]), next(iter(systems(asides["among"])), None))


def _bare_settings(front: Tokens) -> Mentions:
    """Names from the other axis that stand where a subject does: `Web is harder than News`."""
    governed, bare = False, []
    for token in front:
        governed = token.has("preposition") or (governed and not token.has("=,"))
        if token.mention and token.mention.role == "setting" and not governed:
            bare.append(token.mention)
    return () if front.has("pronoun", "metric", "result", "=:", "ours") else tuple(bare)


def strange_subject(front: Tokens) -> Tokens:
    words = front.part(front.after(front.last("=,"), *_OPENERS))
    words = words.part(0, words.find("place", "=(", "condition"))
    return words if words.has(*STRANGE) and not words.has("pronoun") else Tokens()


def strange_agent(tokens: Tokens) -> Tokens:
    """The words after `is achieved by`, where they name nothing in the table."""
    by = tokens.find("=by")
    words = tokens.part(by + 1, tokens.find("place", "=,", "=.", "=(", "=with", start=by))
    return words if tokens.at(by - 1).has("attain") and words.has(*STRANGE) and not words.has("mention") else Tokens()


def unsure(subject: Mentions) -> Mentions:
    return tuple(replace(mention, sure=False) for mention in subject)


def _with_component(system: Mention, component: Mention, layout: Layout) -> Mention:
    shared = system.wider & component.lines
    if shared and not component.ablated:
        return replace(system, lines=shared, wider=shared)
    return modified(system, component, layout) or replace(system, sure=False)


def named_subject(front: Tokens, layout: Layout) -> Mentions:
    """`With GloVe, CRF wins` is about a variant of the last phrase, and `A, B and C win` about all of them."""
    comma = front.last("=,")
    last, opening = front.part(comma + 1), front.next(-1, *_OPENERS)
    if not (opening.has("preposition", "condition", "addition") and systems(last) and not last.has("=and")):
        return systems(front)
    named, components = systems(last), systems(front.part(0, comma))
    equips = front.part(0, min(comma, front.find("competitor"))).has("=with", "addition", "removal")
    if equips and len(named) == len(components) == 1 and named[0].role == components[0].role == "system":
        return (_with_component(named[0], components[0], layout),)
    return named


def _agent(tokens: Tokens) -> Mentions:
    """The system after the verb in `F1 rises with GloVe` and `the best score is reached by CRF`."""
    rest = tokens.part(verb_of(tokens))
    rest = rest.part(0, rest.find("standard", "rival_verb", "digits"))
    for index, token in enumerate(rest):
        if token.has("agent") and rest.next(index, *LIGHT, "addition", "removal", "authors", "=of").has("competitor"):
            return systems(rest.part(index))
    return ()


def subject_of(tokens: Tokens, front: Tokens, known: Mentions, layout: Layout, *, continues: bool) -> Mentions:
    """`known` is the last subject. `continues` says that a clause may leave it out: in mid-sentence, or in a bullet."""
    ours = (our_systems(layout),)
    named = named_subject(front, layout)
    bare = _bare_settings(front) if tokens.has("verb", "rival_verb", "change_verb") else ()
    if any(mention.sure for mention in named):
        certain = {mention.lines for mention in named if mention.sure}
        named = tuple(own for own in named if own.sure or not (own.ordinary or own.lines in certain))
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
            token.has("derivative", "=combining") or (token.has("unknown") and token.word.endswith("ing"))
            for token in front[:2]
        )
        if tokens.part(len(front)).has("culmination") or front.part(0, front.find("competitor")).has("=final"):
            # A system's "final" result may be that of one of its extensions.
            named = tuple(replace(mention, lines=mention.wider) for mention in named)
        return unsure(named) if half_linked or unknown_action else named
    if front.has("pronoun"):
        if front.has("=theformer", "=thelatter"):
            return known[front.has("=thelatter") :][:1] if len(known) == 2 else unsure(known)
        the_model = front[front.find("pronoun")].word.startswith("the ")
        return known or (ours if the_model else ())
    if bare:
        return bare
    if strange_subject(front):
        return ()
    if agent := _agent(tokens):
        return agent
    if front.has("authors", "=our"):
        # "We observe a drop" says neither whose nor from what.
        observes = front.has("reporting") and tokens.has("change_noun") and not tokens.has("=our", "standard")
        return unsure(ours) if observes or front.has("condition", "addition", "removal") else ours
    has_verb = verb_of(tokens) < len(tokens)
    about_something_else = front.has("superlative", "change_noun", "gap") if has_verb else tokens[0].has("=:")
    about_something_else |= any(
        new.axis == old.axis and new.lines.isdisjoint(old.wider) for new in settings(front) for old in known
    )
    return known if continues and not about_something_else else unsure(known)


def as_equipped(subject: Mentions, tokens: Tokens) -> Mentions:
    """`BiLSTM reaches 79.4 on Web with GloVe` is about the row `BiLSTM + GloVe`."""
    for index in tokens.where("competitor") if len(tokens.where("digits")) < 2 else ():
        component, joint = tokens[index].mention, tokens.before(index, *LIGHT)
        equips = tokens.at(joint).has("=with", "=given", "=when", "addition")
        another_system = tokens.at(joint - 1).has("parity", "system", "pointer", "competitor")
        if not (component and component.partial and equips) or component.ablated or another_system:
            continue
        hosts = [own for own in subject if own != component]
        if len(hosts) == 1 and (lines := component.lines & (hosts[0].wider - hosts[0].lines)):
            return (replace(hosts[0], lines=lines, wider=lines),)
    return subject


def as_removed(subject: Mentions, tokens: Tokens) -> Mentions:
    """In `Gating helps: F1 drops without it`, the second clause is about the system that lacks it."""
    own_words = tokens.part(0, tokens.find("standard", start=verb_of(tokens)))
    if not any(tokens.is_removed(index) for index in own_words.where("pronoun")):
        return subject
    return tuple(replace(own, ablated=False) if own.ablated else replace(own, sure=False) for own in subject)


def antecedent(previous: Clause, relative: Tokens) -> Mentions:
    """What `which` stands for."""
    word = previous.tokens.previous(len(previous.tokens), "=,", "=)")
    if word.has("place_name") and relative.part(0, relative.find("rival_verb", "standard")).has("competitor"):
        return unsure(previous.subject)  # "… Web, which has its winner in B"
    return systems([word]) or (() if word.has("unknown", "system") else previous.subject)
