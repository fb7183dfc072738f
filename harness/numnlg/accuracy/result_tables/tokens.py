"""What linking makes of a sentence: words with their tags, numbers, and mentions of the table's lines."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from numnlg.accuracy.numbers import Number
from numnlg.accuracy.result_tables.layout import Layout, Lines
from numnlg.accuracy.result_tables.lexicon import Term
from numnlg.tables import Axis

Role = Literal["system", "setting", "metric", "others", "baselines", "baseline", "best_rival"]
"""The last four are rivals, whose lines depend on the system that they are compared with."""


@dataclass(frozen=True)
class Mention:
    """Words that point at some rows or some columns."""

    axis: Axis
    lines: Lines
    wider: Lines
    """Also the lines whose header only contains the name, as `BiLSTM + GloVe` contains `BiLSTM`."""
    role: Role
    sure: bool = True
    """Whether the link is good enough to rest an accusation on."""
    partial: bool = False
    """Whether the words are only a part of the header."""
    ordinary: bool = False
    """Whether that part is an ordinary word, which the text may use for something else."""
    each: bool = False
    """Whether it means every one of its lines (`all baselines`) rather than one of them (`our model`)."""
    ablated: bool = False
    """Whether its lines are the opposite of what the text names: they lack a component, or have one that it removes."""

    @property
    def is_rival(self) -> bool:
        return self.role in ("others", "baselines", "baseline", "best_rival")

    @property
    def is_system(self) -> bool:
        return self.role not in ("setting", "metric")


Mentions = tuple[Mention, ...]


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str
    tags: frozenset[str] = frozenset()
    """Those of the word lists; `=word` for the word itself; `number`, `mention` and the like for what it is."""
    mention: Mention | None = None
    number: Number | None = None
    measure: Term | None = None
    """The metric that it names, where no header does."""

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    @property
    def word(self) -> str:
        return self.text.casefold()


LIGHT = ("determiner", "modifier", "adverb")
"""Words that change nothing about what a phrase refers to."""
UNITS = ("unit", "metric", "measure", "result")
"""Words that may follow a number."""
STRANGE = ("unknown", "caption_word", "name_part")
"""Words that are neither in a header nor in a word list."""

EDGE = Token(0, 0, "", frozenset({"edge"}))
"""What lies before the first token and after the last."""


def our_systems(layout: Layout) -> Mention:
    return Mention(layout.system_axis, layout.ours, layout.ours, "system")


def mention_token(start: int, end: int, text: str, mention: Mention) -> Token:
    kind = "competitor" if mention.is_system else "metric" if mention.role == "metric" else "place_name"
    return Token(start, end, text, frozenset({"mention", kind}), mention)


class Tokens(tuple[Token, ...]):
    """A run of tokens that can be read past its ends."""

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset().union(*[token.tags for token in self])

    def where(self, *tags: str) -> list[int]:
        """The indexes of the tokens that have one of these tags."""
        return [index for index, token in enumerate(self) if not token.tags.isdisjoint(tags)] if self.has(*tags) else []

    def at(self, index: int) -> Token:
        return self[index] if 0 <= index < len(self) else EDGE

    def part(self, start: int, end: int | None = None) -> "Tokens":
        return Tokens(self[max(0, start) : end if end is None else max(0, end)])

    def after(self, index: int, *skipped: str) -> int:
        """The next index whose token has none of these tags."""
        index += 1
        while index < len(self) and not self[index].tags.isdisjoint(skipped):
            index += 1
        return index

    def before(self, index: int, *skipped: str) -> int:
        index -= 1
        while 0 <= index < len(self) and not self[index].tags.isdisjoint(skipped):
            index -= 1
        return index

    def find(self, *tags: str, start: int = 0) -> int:
        """The first index from `start` whose token has one of these tags, or the length."""
        index = max(0, start)
        while index < len(self) and self[index].tags.isdisjoint(tags):
            index += 1
        return min(index, len(self))

    def next(self, index: int, *skipped: str) -> Token:
        """The first token after `index` that has none of these tags."""
        return self.at(self.after(index, *skipped))

    def previous(self, index: int, *skipped: str) -> Token:
        return self.at(self.before(index, *skipped))

    def last(self, *tags: str) -> int:
        """The last index whose token has one of these tags, or -1."""
        return max(self.where(*tags), default=-1)

    def only(self, *tags: str) -> bool:
        """Whether every token has one of these tags."""
        return all(token.has(*tags) for token in self)

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def is_removed(self, index: int) -> bool:
        """Whether the token is as in `without X`, `with no X` or `X is left out`."""
        before = self.before(index, *LIGHT, "=of")
        governor = self.at(before)
        denies = governor.has("=no") and not self.at(before - 1).has("=with", "=using", "attain")
        if governor.has("removal") and not (denies or governor.has("exception")):
            return True
        participle = self.after(index, "state", "noun", *STRANGE)
        active = self.at(participle).has("change_verb") and not self.at(participle - 1).has("state")
        return self.at(participle).has("removed") and not active


def mentions(tokens: Iterable[Token]) -> tuple[Mention, ...]:
    return tuple(token.mention for token in tokens if token.mention)


def systems(tokens: Iterable[Token]) -> tuple[Mention, ...]:
    return tuple(mention for mention in mentions(tokens) if mention.is_system)


def settings(tokens: Iterable[Token]) -> tuple[Mention, ...]:
    """The mentions of data sets, metrics and whatever else is not a system."""
    return tuple(mention for mention in mentions(tokens) if not mention.is_system)
