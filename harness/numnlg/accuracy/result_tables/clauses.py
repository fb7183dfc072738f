"""Stage 2, first half: sentences become clauses, each with its subject and the settings that reach it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.tokens import Mention, Token, Tokens, mentions, settings, systems

PREDICATES = ("attain", "state", "rival_verb", "change_verb", "winning_verb", "=matches", "=ties", "=equals")
LIGHT = ("determiner", "modifier", "adverb")
"""Words that change nothing about what a phrase refers to."""

_LONGEST_CLAUSE = 80
_LONGEST_SUBJECT = 10


@dataclass(frozen=True)
class Clause:
    layout: Layout
    tokens: Tokens
    subject: tuple[Mention, ...] = ()
    stranger: Tokens = Tokens()
    """The subject's words, where they name nothing in the table."""
    inherited: tuple[Mention, ...] = ()
    """Settings from outside the clause that hold in it: `On Web, …`, or the heading above a bullet."""
    standard: tuple[Mention, ...] = ()
    """What it is compared with, if it names nothing itself: `Compared with CRF, …`."""
    earlier: tuple[Mention, ...] = ()
    """The subject of the clause before, which `it` may mean as an object."""
    outside_doubt: str = ""

    @cached_property
    def verb(self) -> int:
        return verb_of(self.tokens)

    @cached_property
    def foreign(self) -> Tokens:
        """A data set, metric or condition that the clause names and the table lacks."""
        return foreign_words(self.tokens, self.layout)

    @property
    def doubt(self) -> str:
        """Why a mismatch with the table would prove nothing; empty if it would."""
        if self.foreign:
            return f"the table does not say which cells '{' '.join(token.text for token in self.foreign)}' means"
        return "the claim is hedged" if self.tokens.has("hedge") else self.outside_doubt


def is_verb(tokens: Tokens, index: int) -> bool:
    """Whether a word that can be a verb is one here: not in `the gains` or `F1 scores of`."""
    token, before, after = tokens.at(index), tokens.at(index - 1), tokens.at(index + 1)
    if not token.has(*PREDICATES) or before.has("determiner", "=our", "=its", "=their"):
        return False
    if token.has("noun", "change_noun", "average"):
        as_noun = before.has(
            "modifier", "metric", "measure", "superlative", "comparative", "preposition", "verb", "unit"
        )
        return not (after.has("=of", "state") or (as_noun and not after.has("number", "bound", "=from", "=to", "=by")))
    return True


def verb_of(tokens: Tokens) -> int:
    return next((index for index in range(len(tokens)) if is_verb(tokens, index)), len(tokens))


def _is_foreign_measure(token: Token, layout: Layout) -> bool:
    from numnlg.accuracy.result_tables.lexicon import TERMS

    term = next((TERMS[tag[1:]] for tag in token.tags if tag[1:] in TERMS and tag[0] == "="), None)
    return term is not None and term not in layout.caption_measures


def foreign_words(tokens: Tokens, layout: Layout) -> Tokens:
    for index, token in enumerate(tokens):
        if token.has("measure") and not token.has("result") and _is_foreign_measure(token, layout):
            return tokens.part(index, index + 1)
        if token.has("place", "condition", "exception"):
            start = tokens.after(index, *LIGHT, "every", "pointer", "number", "authors")
            end = tokens.after(start - 1, "unknown", "name_part", "caption_word", "year")
            phrase = tokens.part(start, end)
            if phrase.has("unknown") and not tokens.at(end).has("mention"):
                return phrase
    return Tokens()


def _starts_clause(tokens: Tokens, index: int) -> bool:
    """Whether a predicate, with or without a subject, follows the comma or conjunction at `index`."""
    first = tokens.after(index, "adverb", "separator", "negation", "=thereby")
    if is_verb(tokens, first) or tokens.at(first).has("=followedby"):
        return not (tokens[first].has("noun", "change_noun") and tokens.at(first + 1).has("separator", "edge", "=."))
    if tokens[index].has("=,") and tokens.at(tokens.after(first - 1, *LIGHT, "number", "unit", "bound", "metric")).has(
        "comparative", "change_noun", "rival_verb"
    ):
        return not tokens.at(index - 1).has("metric", "result") or tokens.part(0, index).has("number")
    listed = tokens[index].has("=,") and tokens.at(index + 1).has("=and")
    for ahead in range(first, min(len(tokens), first + _LONGEST_SUBJECT)):
        token = tokens[ahead]
        if is_verb(tokens, ahead):
            return not (token.word.endswith("ed") and tokens.at(ahead + 1).has("=by")) and not token.word.endswith(
                "ing"
            )
        if token.has("link", "number", "=that", "=(") or (token.has("separator") and not listed):
            return False
    return False


def split_clauses(tokens: Tokens) -> Iterator[Tokens]:
    start, depth, has_verb = 0, 0, False
    for index, token in enumerate(tokens):
        depth = max(0, depth + token.has("=(") - token.has("=)"))
        before = tokens.at(tokens.before(index, "adverb"))
        boundary = index - start >= _LONGEST_CLAUSE
        if depth == 0 and index > start:
            reported = token.has("=that") and (
                before.has("reporting")
                or (
                    has_verb and not before.has("standard", "=to", "=with", "=as", "rival_verb", "system", "competitor")
                )
            )
            opened = has_verb or tokens[start].has("link") or tokens.part(start, index).has("presenting")
            linked = token.has("link") and not (token.has("reason") and token.has("verb") and not before.has("=,"))
            boundary |= linked or reported or (has_verb and token.has("=:"))
            if token.has("separator") and opened and not before.has("separator"):
                closes = (
                    token.has("=,")
                    and has_verb
                    and tokens[start].has("=although", "=though", "=while", "=eventhough")
                    and start == 0
                )
                boundary |= (
                    closes and not tokens.part(index + 1, index + 4).has("=and", "respectively")
                ) or _starts_clause(tokens, index)
        if boundary:
            yield tokens.part(start, index)
            start, has_verb = index, False
        has_verb |= is_verb(tokens, index) and not token.has("link")
    if start < len(tokens):
        yield tokens.part(start)


def _front(tokens: Tokens) -> tuple[Tokens, tuple[Mention, ...]]:
    """The words before the predicate without their asides, and the standard of `Compared with CRF, …`."""
    end = min(verb_of(tokens), tokens.find("digits")) if verb_of(tokens) == len(tokens) else verb_of(tokens)
    kept: list[Token] = []
    standard: list[Mention] = []
    aside = None
    for index, token in enumerate(tokens[:end]):
        if token.has("standard", "among", "aside", "exception") and not token.has("place"):
            aside = token
        elif token.has("=,") or (
            aside and tokens.at(index - 1).has("competitor") and token.has("competitor", "pronoun")
        ):
            aside = None
        if not aside:
            kept.append(token)
        elif aside.has("standard") and token.mention and token.mention.is_system:
            standard.append(token.mention)
    return Tokens(kept), tuple(standard)


def _bare_settings(front: Tokens) -> tuple[Mention, ...]:
    """Names from the other axis that stand where a subject does: `Web is harder than News`."""
    governed, bare = False, []
    for token in front:
        governed = token.has("preposition") or (governed and not token.has("=,"))
        if token.mention and token.mention.role == "setting" and not governed:
            bare.append(token.mention)
    return tuple(bare)


def _strange_subject(front: Tokens) -> Tokens:
    comma = max((index for index, token in enumerate(front) if token.has("=,")), default=-1)
    words = front.part(front.after(comma, "link", "adverb", "separator", "=that"))
    words = words.part(0, words.find("place"))
    return words if words.has("unknown", "name_part", "caption_word") and not words.has("pronoun") else Tokens()


@dataclass(frozen=True)
class Topic:
    """What a sentence leaves for the next one, or a line for the bullets under it."""

    subject: tuple[Mention, ...] = ()
    settings: tuple[Mention, ...] = ()
    binding: bool = False
    """Whether the settings surely still hold, because the sentence did nothing but introduce them."""


def _unsure(subject: tuple[Mention, ...]) -> tuple[Mention, ...]:
    return tuple(replace(mention, sure=False) for mention in subject)


def _subject(front: Tokens, last: Topic, heading: Topic, layout: Layout, *, opening: bool) -> tuple[Mention, ...]:
    comma = max((index for index, token in enumerate(front) if token.has("=,")), default=-1)
    named = systems(front)
    if named:
        # In `With GloVe, CRF wins` and `For CRF, F1 is low`, the last phrase with a system has the subject.
        listed = front.part(comma + 1).has("=and") or not front.at(front.after(-1, "link", "adverb", "=,")).has(
            "preposition", "condition", "addition"
        )
        return named if listed else systems(front.part(comma + 1)) or named
    if front.has("pronoun"):
        ours = Mention(layout.system_axis, layout.ours, layout.ours, "system", sure=False)
        return (
            heading.subject
            if opening and heading.subject
            else last.subject or ((ours,) if front[front.find("pronoun")].word.startswith("the ") else ())
        )
    if _strange_subject(front):
        return ()
    if front.has("authors"):
        return (
            Mention(
                layout.system_axis,
                layout.ours,
                layout.ours,
                "system",
                sure=not front.has("condition", "addition", "removal"),
            ),
        )
    if opening and heading.subject:
        return heading.subject
    elided = not opening and not front.has("noun", "mention", "superlative", "change_noun")
    return last.subject if elided or (not opening and front.has("pointer")) else _unsure(last.subject)


def read_clauses(
    tokens: Tokens, layout: Layout, last: Topic, heading: Topic
) -> Iterator[tuple[Clause, tuple[Mention, ...]]]:
    """Each clause, with the settings that were named before it and may or may not still hold."""
    fronted, doubt = heading.settings, ""
    previous: Clause | None = None
    main = last
    carried = last.settings
    if last.binding:
        fronted = (*fronted, *last.settings)
    for part in split_clauses(tokens):
        front, standard = _front(part)
        relative = part[0].has("relative") or (len(part) > 1 and part[0].has("=,") and part[1].has("relative"))
        subject = _subject(front, main, heading, layout, opening=previous is None)
        if relative and previous and not systems(front):
            antecedent = previous.tokens.at(previous.tokens.before(len(previous.tokens), "=,", "=)"))
            subject = systems([antecedent]) or (() if antecedent.has("unknown", "system") else previous.subject)
        if bare := _bare_settings(front):
            subject = (
                subject
                if systems(front)
                or front.has("pronoun", "metric", "result", "=:")
                or not part.has("verb", "rival_verb")
                else bare
            )
        inherited = fronted
        if any(
            token.has("place") and part.at(i + 1).has("pointer", "=the") and part.at(i + 2).has("setting", "=same")
            for i, token in enumerate(part)
        ) or part.has("=here", "=there"):
            inherited = (*carried, *fronted) if not part.has("=thereis") else fronted
        continues = previous is not None and (relative or (part[0].has("=,") and not front.has("competitor", "=and")))
        if previous and continues:
            inherited = (*settings(previous.tokens), *previous.inherited)
        clause = Clause(
            layout,
            part,
            subject,
            Tokens() if subject else _strange_subject(front),
            inherited,
            standard or (previous.standard if previous and subject == previous.subject else ()),
            main.subject,
            previous.doubt if previous and continues else doubt,
        )
        yield clause, carried
        if front.has("=,") or clause.verb == len(part):
            lead = front.part(0, front.find("competitor"))
            fronted = (*settings(lead), *fronted)
            doubt = doubt or (clause.doubt if foreign_words(lead, layout) else "")
        carried = (*settings(part), *carried)[:_LONGEST_SUBJECT]
        if not relative and (subject or clause.stranger) and not (part.has("reporting") and not systems(front)):
            main = Topic(subject)
        previous = clause


def topic_after(clauses: list[Clause], last: Topic) -> Topic:
    tokens = Tokens(token for clause in clauses for token in clause.tokens)
    spoken = [
        clause
        for clause in clauses
        if systems(clause.tokens.part(0, clause.verb)) or clause.stranger or clause.tokens.has("pronoun")
    ]
    named = systems(tokens)
    subject = spoken[0].subject if spoken else named if len(named) == 1 else () if named else _unsure(last.subject)
    if len({clause.subject for clause in spoken if not clause.tokens[0].has("relative")}) > 1:
        subject = _unsure(subject)
    introduces = (
        bool(mentions(tokens))
        and not tokens.has("competitor", "pointer_noun", "digits", "pronoun")
        and len(settings(tokens)) == 1
    )
    return Topic(subject, settings(tokens)[:_LONGEST_SUBJECT] or last.settings, introduces and not tokens.has("metric"))
