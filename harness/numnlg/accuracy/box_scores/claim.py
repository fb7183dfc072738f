"""A claim: a few words of a sentence, and what the box score says of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from numnlg.accuracy.box_scores.box_score import Line
from numnlg.accuracy.box_scores.sentence import Sentence
from numnlg.accuracy.findings import Category, Kind
from numnlg.accuracy.numbers import write_like

Cells = tuple[tuple[int, int], ...]
Evidence = Mapping[str, str | float]


@dataclass(frozen=True)
class Contradiction:
    """A claim that the box score shows to be false."""

    words: range
    category: Category
    explanation: str
    cells: Cells
    correction: str | None = None
    kind: Kind = "inferred"
    weight: float = 1.0
    """How much it counts against a reading of the sentence. Taking a name to be wrong counts 1."""


@dataclass(frozen=True)
class OpenClaim:
    """A claim that the box score cannot decide."""

    words: range
    category: Category
    topic: str
    explanation: str
    evidence: Evidence = field(default_factory=dict)
    """Features for the learned model, which weighs them separately for each topic."""
    doubtful: bool = False
    """Whether the box score makes it unlikely. The model weighs this across topics, so rare ones gain from it."""
    cells: Cells = ()


Claim = Contradiction | OpenClaim


def at(position: int) -> range:
    return range(position, position + 1)


def cells(lines: Iterable[Line], *columns: str) -> Cells:
    return tuple(line.cell(column) for line in lines for column in columns)


def check_number(
    sentence: Sentence,
    position: int,
    actual: int,
    explanation: str,
    source: Cells,
    *,
    stated: float | None = None,
    weight: float = 1.0,
) -> list[Contradiction]:
    """A contradiction unless the word here gives the actual value. `stated` is the value of a word such as `pair`."""
    if (sentence.value(position) if stated is None else stated) == actual:
        return []
    number = sentence.words[position].number
    correction = write_like(actual, number) if number else str(actual)
    kind: Kind = "descriptive" if len(source) == 1 else "inferred"
    return [Contradiction(at(position), "number", explanation, source, correction, kind, weight)]
