"""The parts of a human study, as the store keeps them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from numnlg.accuracy.findings import Finding
from numnlg.tables import Table

StudyKind = Literal["validation", "facts", "best-worst"]
KINDS: tuple[StudyKind, ...] = get_args(StudyKind)
GAMES = "accuracy-task"
"""The data set of the studies on box scores."""
Span = tuple[int, int]


@dataclass(frozen=True)
class Study:
    id: int
    name: str
    kind: StudyKind
    dataset: str
    split: str
    seed: int
    raters_per_table: int
    withheld_share: float
    """Of each rater's texts, the share that comes without the checker's findings."""
    allowed_misses: int
    """How many attention questions a rater may get wrong and still count."""
    checker: str | None
    """The version of the checker whose findings are validated."""
    pilot: bool
    """A trial, whose results never reach the board."""
    created_at: datetime.datetime
    closed_at: datetime.datetime | None = None


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...]
    right: int


@dataclass(frozen=True)
class StudyTable:
    example_id: str
    table: Table
    date: datetime.date | None = None
    """Of a game."""
    links: Mapping[str, str] = field(default_factory=dict)
    question: Question | None = None


@dataclass(frozen=True)
class StudyText:
    id: int
    example_id: str
    system_id: int | None
    """None for the texts of the accuracy task, which are not on the board."""
    system: str
    text: str
    words: tuple[Span, ...] = ()
    """The character span of everything that a rater can mark."""
    sentences: tuple[Span, ...] = ()
    """Each sentence's first word and the word after its last, as positions in `words`."""
    findings: tuple[Finding, ...] = ()
    """Whole words within one sentence, none overlapping."""


@dataclass(frozen=True)
class Rater:
    name: str
    key: str = field(repr=False)
    """The secret in the rater's link."""


@dataclass(frozen=True)
class Item:
    """One thing that one rater is asked."""

    rater: str
    position: int
    example_id: str
    texts: tuple[int, ...]
    """One text, the two of a pair in the order shown, or none for an attention question."""
    sentence: int | None = None
    pre_annotated: bool = False


@dataclass(frozen=True)
class SavedAnswer:
    rater: str
    position: int
    revision: int
    answer: Mapping[str, Any]
    seconds: float | None
    saved_at: datetime.datetime
