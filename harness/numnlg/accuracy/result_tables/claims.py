"""What a text can claim about a table, as data. Rows and columns count from 0, without the headers."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Literal, get_args

from numnlg.errors import InputError

Direction = Literal["better", "worse", "higher", "lower"]
Extent = Literal["unsaid", "all", "most", "some"]
"""In how many of the compared cells a claim is said to hold."""
Bound = Literal["exact", "about", "above", "below"]
Over = Literal["each", "max", "min", "mean"]
"""Which of several numbers is meant."""
How = Literal["absolute", "relative", "ratio"]


@dataclass(frozen=True)
class Cells:
    """Where these rows cross these columns."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]


@dataclass(frozen=True)
class Amount:
    """A number as the text gives it."""

    value: float
    decimals: int = 0
    percent: bool = False
    scale: float = 1.0
    """1e6 for `6.3M`."""
    signed: bool = False
    bound: Bound = "exact"


@dataclass(frozen=True, kw_only=True)
class About:
    """What every claim about cells has."""

    own: Cells
    part: int = 0
    """Which number of a cell is meant: 1 for the spread in `71.2 ± 0.3`, or for `b` in `a/b`."""


@dataclass(frozen=True, kw_only=True)
class Against(About):
    """A claim that holds its cells against others, which share either their rows or their columns."""

    rival: Cells
    strongest: bool = False
    """Whether only the best of the rivals is meant, as in "the strongest baseline"."""


@dataclass(frozen=True, kw_only=True)
class Value(About):
    """A reaches 82.4; the baselines stay below 80; the best of them scores 79.1."""

    amount: Amount
    over: Over = "each"
    strongest: bool = False


@dataclass(frozen=True, kw_only=True)
class Gap(Against):
    """By 2.3 points; by up to 40%; twice as fast."""

    amount: Amount
    how: How = "absolute"
    over: Over = "each"


@dataclass(frozen=True, kw_only=True)
class Compare(Against):
    """A outperforms B; A does not have higher recall."""

    direction: Direction
    extent: Extent = "unsaid"
    negated: bool = False


@dataclass(frozen=True, kw_only=True)
class Parity(Against):
    """A is on a par with B, or, if `exact`, ties with it."""

    exact: bool = False
    negated: bool = False


@dataclass(frozen=True, kw_only=True)
class Rank(Against):
    """A is the best; B has the second lowest recall."""

    direction: Direction
    place: int = 1
    extent: Extent = "unsaid"
    negated: bool = False
    praised: bool = False
    """Whether the place is offered as an achievement."""


@dataclass(frozen=True, kw_only=True)
class Count(Against):
    """A beats B on four of the data sets."""

    direction: Direction
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Trend(Against):
    """The score rises with the number of layers. The series runs through the rivals, and ends at the own line."""

    direction: Direction
    extent: Extent = "unsaid"


@dataclass(frozen=True, kw_only=True)
class LargestGain(Against):
    """A gains most over B on these lines, of all that measure the same."""

    direction: Direction
    least: bool = False


@dataclass(frozen=True, kw_only=True)
class Significant(Against):
    """The difference is statistically significant."""

    negated: bool = False


@dataclass(frozen=True)
class TableNumber:
    """Table 3 shows."""

    number: int


@dataclass(frozen=True)
class UnknownName:
    """A system, data set or metric that the table lacks is said to have one of its results."""

    amount: Amount | None = None


@dataclass(frozen=True)
class Outside:
    """A factual claim about something that the table does not hold."""


@dataclass(frozen=True)
class Unread:
    """A claim about the table that none of the other kinds expresses."""


Claim = (
    Value
    | Gap
    | Compare
    | Parity
    | Rank
    | Count
    | Trend
    | LargestGain
    | Significant
    | TableNumber
    | UnknownName
    | Outside
    | Unread
)
_KINDS = {kind.__name__: kind for kind in get_args(Claim)}


def to_json(claim: Claim) -> dict[str, Any]:
    """
    >>> to_json(TableNumber(3))
    {'kind': 'TableNumber', 'number': 3}
    """
    return {"kind": type(claim).__name__, **asdict(claim)}


@cache
def _validator(kind: str) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(_KINDS[kind])


def from_json(fields: object) -> Claim:
    """The claim that `to_json` wrote. Raises `InputError` for anything else."""
    if not isinstance(fields, dict) or str(fields.get("kind")) not in _KINDS:
        raise InputError(f'A claim is an object whose "kind" is one of {", ".join(_KINDS)}.')
    try:
        return _validator(fields["kind"]).validate_python(fields)
    except ValueError as error:
        raise InputError(f"This is no claim of the kind {fields['kind']}: {error}") from error
