"""What a reader makes of a text: for the words of each claim, what they may mean."""

from dataclasses import dataclass
from typing import Protocol

from numnlg.accuracy.result_tables.claims import Claim
from numnlg.accuracy.result_tables.schema import Schema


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


class Reader(Protocol):
    signature: str

    def read(self, text: str, table: Schema) -> list[Reading]: ...
