"""Stage 2: a sentence's tokens are cut into clauses, each with one predicate."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.tokens import LIGHT, STRANGE, Mention, Token, Tokens

_PREDICATES = (
    *("attain", "state", "rival_verb", "change_verb", "winning_verb", "unlisted_verb"),
    *("=match", "=matches", "=ties", "=equals"),
)
_BEFORE_NOUN = (
    "modifier",
    "superlative",
    "comparative",
    "preposition",
    "attain",
    "unit",
    "pointer",
    "quantifier",
    "number",
)
_BEFORE_METRIC = ("comparative", "superlative", "change_verb", "digits", "unit", "=in", "=on", "=at", "=intermsof")
_LONGEST_CLAUSE = 80
_LONGEST_SUBJECT = 10


@dataclass(frozen=True)
class Clause:
    layout: Layout
    tokens: Tokens
    subject: tuple[Mention, ...] = ()
    stranger: Tokens = Tokens()  # noqa: RUF009 (a tuple)
    """The subject's words, where they name nothing in the table."""
    inherited: tuple[Mention, ...] = ()
    """Settings from outside the clause that hold in it: `On Web, …`, or the heading above a bullet."""
    standard: tuple[Mention, ...] = ()
    """What it is compared with, if it names nothing itself: `Compared with CRF, …`."""
    earlier: tuple[Mention, ...] = ()
    """The subject of the clause before, which `it` may mean as an object."""
    field: Mention | None = None
    """The systems that its superlatives range over: `Among the baselines, …`."""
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
        """Why comparing the clause with the table would prove nothing; empty if it would."""
        if self.foreign:
            return f"the table does not say which cells '{' '.join(token.text for token in self.foreign)}' means"
        return "the claim is hedged" if self.tokens.has("hedge") else self.outside_doubt


def is_verb(tokens: Tokens, index: int) -> bool:
    """Whether a word that can be a verb is one here: not in `the gains` or `F1 scores of`."""
    token, before, after = tokens.at(index), tokens.at(index - 1), tokens.at(index + 1)
    if not token.has(*_PREDICATES) or before.has("determiner", "possessive"):
        return False
    if token.word.endswith("ing") and tokens.next(index, "determiner").has("=number", "=size", "=amount"):
        return False
    if token.has("=ranging") or (token.has("=averaged") and after.has("place", "=over")):
        return False
    if not token.has("noun", "change_noun", "average"):
        return True
    if after.has("=of", "state") or (before.has(*_BEFORE_NOUN) and not before.has("adverb")):
        return False
    if before.has("metric", "measure", "result", "place_name", *STRANGE):
        # "accuracy drops", but "the F1 scores" and "achieves F1 gains"
        moves = (
            token.has("change_verb") and token.word.endswith("s") and not tokens.part(index - 4, index).has("attain")
        )
        return moves or tokens.next(index, "bound").has("digits")
    return True


def verb_of(tokens: Tokens) -> int:
    return next((index for index in tokens.where(*_PREDICATES) if is_verb(tokens, index)), len(tokens))


def _is_foreign_measure(tokens: Tokens, index: int, layout: Layout) -> bool:
    token = tokens[index]
    if not token.measure or token.has("result") or token.measure in layout.caption.measures or not layout.has_measures:
        return False
    start = index - 2 if tokens.at(index - 2).has("=number") else index  # "the number of errors"
    compared = tokens.previous(start, *LIGHT, "unknown").has(*_BEFORE_METRIC)
    return compared or tokens.at(index + 1).has("state", "result") or tokens.next(index, "=of").has("digits")


def _is_name(token: Token) -> bool:
    return token.has("unknown") and not (token.text.isalpha() and token.text.islower())


def _is_a_quality(phrase: Tokens) -> bool:
    return len(phrase) == 1 and phrase[0].word.endswith(("ity", "ness", "ency"))


def _foreign_condition(tokens: Tokens, index: int, layout: Layout) -> Tokens:
    """The unknown words after `when`, `without` or `except`, or after `on` and `for` if they name a setting."""
    start = tokens.after(index, *LIGHT, "every", "pointer", "number", "authors", "pronoun")
    end = tokens.after(start - 1, *STRANGE, "year")
    phrase, noun = tokens.part(start, end), tokens.at(end)
    in_caption = any(word.has("caption_word") and not word.text.islower() for word in phrase)
    if in_caption or noun.has("mention") or not phrase.has("unknown"):
        return Tokens()
    if not tokens[index].has("place"):
        return phrase
    if tokens[index].has("=intermsof", "=regarding") or (tokens[index].has("=in") and _is_a_quality(phrase)):
        return phrase
    fronted = noun.has("=,") and index < verb_of(tokens)
    setting = tokens[index].has("=on") or noun.has("setting") or fronted or any(map(_is_name, phrase))
    return phrase if setting and layout.has_settings and not tokens.at(index + 1).has("pointer") else Tokens()


def _picks_by_value(tokens: Tokens, index: int) -> bool:
    """`At 80% sparsity` picks rows by their cells in a column."""
    return tokens.at(index + 1).has("digits") and tokens.next(index + 1, "unit").has("place_name", "metric")


def foreign_words(tokens: Tokens, layout: Layout) -> Tokens:
    depth = 0
    for index in tokens.where("=(", "=)", "measure", "place", "condition", "exception"):
        token = tokens[index]
        depth += token.has("=(") - token.has("=)")
        if _is_foreign_measure(tokens, index, layout):
            return tokens.part(index, index + 1)
        if token.has("=at") and _picks_by_value(tokens, index) and index < verb_of(tokens):
            return tokens.part(index + 1, tokens.find("mention", start=index) + 1)
        in_passing = depth > 0 or tokens.at(index - 1).has("=even", "=especially")
        restricts = token.has("place", "condition", "exception") and not in_passing
        if restricts and (phrase := _foreign_condition(tokens, index, layout)):
            return phrase
    return Tokens()


def _subject_and_verb_follow(tokens: Tokens, index: int, first: int) -> bool:
    comma = tokens[index].has("=,")
    listed, paired = comma and tokens.at(index + 1).has("=and"), False
    for ahead, token in enumerate(tokens[first : first + _LONGEST_SUBJECT], first):
        before, after = tokens.at(ahead - 1), tokens.at(ahead + 1)
        if is_verb(tokens, ahead):
            participle = token.word.endswith("ing") or (token.word.endswith("ed") and after.has("=by"))
            return not participle and (listed or not paired or not token.word.endswith("s"))
        # ", A and B are …" is one subject.
        joins = comma and token.has("=and") and before.has("mention") and after.has("mention")
        paired |= joins
        if token.has("link", "digits", "=that") or (token.has("separator") and not (listed or joins)):
            return False
    return False


def _starts_clause(tokens: Tokens, index: int) -> bool:
    """Whether a predicate, with or without a subject, follows the comma or conjunction at `index`."""
    first = tokens.after(index, "adverb", "separator", "negation")
    if is_verb(tokens, first) or tokens.at(first).has("=followedby"):
        return not (tokens[first].has("noun", "change_noun") and tokens.at(first + 1).has("separator", "edge", "=."))
    # "…, 2 points higher than B"
    head = tokens.next(first - 1, *LIGHT, "number", "unit", "bound", "metric")
    if tokens[index].has("=,") and head.has("comparative", "change_noun", "rival_verb"):
        return not tokens.at(index - 1).has("metric", "result") or tokens.part(0, index).has("number")
    return _subject_and_verb_follow(tokens, index, first)


def _is_boundary(tokens: Tokens, start: int, index: int, *, has_verb: bool) -> bool:
    """Whether the clause that began at `start` ends before `index`."""
    token, before = tokens[index], tokens.previous(index, "adverb")
    if token.has("link"):
        return before.has("=,") or not token.has("verb")
    if token.has("=that"):
        pronoun = before.has("preposition", "rival_verb", "times", "factor", "parity", "system", "competitor")
        return before.has("reporting") or (has_verb and not pronoun)
    if token.has("=:"):
        return has_verb
    if not token.has("separator") or tokens.at(index - 1).has("separator"):
        return False
    opening, so_far = tokens[start], tokens.part(start, index)
    in_list = tokens.part(index, index + 4).has("=and", "respectively")
    if start == 0 and opening.has("concession") and token.has("=,") and not in_list:
        return True
    if opening.has("=as") and so_far.has("change_verb") and not so_far.has("competitor"):
        return False  # "As the depth grows, accuracy rises" is one trend.
    if not has_verb and token.has("=and") and before.has("mention") and tokens.next(index, *LIGHT).has("mention"):
        return False  # "While A and B are close" has one subject.
    opened = has_verb or opening.has("link") or so_far.has("presenting", "change_verb")
    return opened and _starts_clause(tokens, index)


def split_clauses(tokens: Tokens) -> Iterator[Tokens]:
    start, depth, has_verb = 0, 0, False
    for index, token in enumerate(tokens):
        depth = max(0, depth + token.has("=(") - token.has("=)"))
        may_end = depth == 0 and index > start and token.has("link", "separator", "=that", "=:")
        if index - start >= _LONGEST_CLAUSE or (may_end and _is_boundary(tokens, start, index, has_verb=has_verb)):
            yield tokens.part(start, index)
            start, has_verb = index, False
        has_verb = has_verb or (token.has(*_PREDICATES) and is_verb(tokens, index) and not token.has("link"))
    if start < len(tokens):
        yield tokens.part(start)
