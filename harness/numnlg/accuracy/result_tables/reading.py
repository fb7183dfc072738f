"""What a reader makes of a text: for the words of each claim, what they may mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from numnlg.accuracy.result_tables.claims import Claim
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.tables import Axis


@dataclass(frozen=True)
class Wording:
    """Of the sentence that a claim stands in."""

    named: Mapping[Axis, Mapping[int, float]]
    """For each line, the share of its header that the sentence has."""
    length: int
    foreign: int
    """The words that fit no header, and that the reader does not know."""
    groups: bool
    """Whether it speaks of a group, as "of the three" does."""
    points: bool
    """Whether it points back, as "there" does."""


@dataclass(frozen=True)
class Reading:
    start: int
    end: int
    alternatives: tuple[tuple[Claim, float], ...]
    """With their probabilities, the likeliest first. The rest is "none of these"."""
    sentence: tuple[int, int] = (0, 0)
    doubt: str = ""
    """Why the claim may fail here without being false, so that it is never accused."""
    chance: float = 1.0
    """That the words carry a claim at all."""
    wording: Wording | None = None


class Reader(Protocol):
    signature: str

    def read(self, text: str, table: Schema) -> list[Reading]: ...
