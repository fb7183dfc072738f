"""A cell, and the number in it."""

import math
import re
from dataclasses import dataclass

_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"
_LEADING = re.compile(
    rf"""[\s*†‡§¶∗⋆(\[$↑↓]*+
    (?P<bound><=|>=|[≤≥<>~≈∼])?\s*+
    (?P<digits>[-+]?\ ?(?>{_NUMBER})(?:[eE][-+]?[0-9]{{1,3}})?+)
    (?![.,][0-9])
    (?:\ ?(?P<unit>%|(?:[kKmMBG]|[x×]|ms|s|sec|min|h)(?![A-Za-z])))?+
    (?![A-Za-z]|-[A-Za-z])""",
    re.VERBOSE,
)
_SPREAD = re.compile(rf"\s*+\(?(?:±|\+/?-)\s*+({_NUMBER})")
_FURTHER = re.compile(rf"(?<![0-9.])[-+]?(?:{_NUMBER})")
_OVERLONG = re.compile(r"[0-9,]{100}")
_SCALES = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "G": 1e9}
_MARKS = "*†‡§¶∗⋆"
_MINUS = str.maketrans("−–‐‑", "----")


@dataclass(frozen=True)
class Cell:
    """One value of a table. `row` and `column` count from 0, without the headers."""

    row: int
    column: int
    text: str
    number: float | None = None
    """The leading number as printed: 6.32 for `6.32M`. None for dashes, `n/a` and words."""
    digits: str = ""
    """That number's own characters: `71.20` for `71.20 ± 0.3`."""
    unit: str = ""
    bound: str = ""
    """A sign such as `≤` before the number."""
    spread: float | None = None
    """The number after `±`."""
    further: tuple[float, ...] = ()
    """Other numbers in the cell: 68.8 for `86.9 (68.8)`."""
    marks: str = ""
    """Significance marks such as `*†`."""

    @property
    def value(self) -> float | None:
        """The number to compare by: 6,320,000 for `6.32M`."""
        return None if self.number is None else self.number * _SCALES.get(self.unit, 1)

    @property
    def decimals(self) -> int:
        """How many decimal places the number is given to."""
        mantissa, _, exponent = self.digits.lower().partition("e")
        return max(0, len(mantissa.partition(".")[2]) - int(exponent or 0))

    @property
    def is_blank(self) -> bool:
        """Whether the cell only says that there is no value."""
        return self.text.lower() in {"n/a", "na", "n.a.", "nr", "nan"} or not any(map(str.isalnum, self.text))

    @property
    def is_unread(self) -> bool:
        """Whether the cell has digits that gave no number."""
        return self.number is None and any(map(str.isdigit, self.text))


def _to_float(digits: str) -> float:
    return float(digits.replace(",", ""))


def parse_cell(text: str, row: int = 0, column: int = 0) -> Cell:
    """Read a cell as papers print it. Never fails: a cell without a leading number has `number` None.

    >>> cell = parse_cell("90.9 ± 0.9*")
    >>> cell.number, cell.spread, cell.marks
    (90.9, 0.9, '*')
    """
    text = text.strip()
    plain = text.translate(_MINUS)
    leading = _LEADING.match(plain)
    digits = leading["digits"].replace(" ", "") if leading else ""
    if not leading or _OVERLONG.search(plain) or not math.isfinite(_to_float(digits) * max(_SCALES.values())):
        return Cell(row, column, text)
    spread = _SPREAD.match(plain, leading.end())
    return Cell(
        row,
        column,
        text,
        number=_to_float(digits),
        digits=digits,
        unit=leading["unit"] or "",
        bound=leading["bound"] or "",
        spread=_to_float(spread[1]) if spread else None,
        further=tuple(map(_to_float, _FURTHER.findall(plain, (spread or leading).end()))),
        marks="".join(character for character in text if character in _MARKS),
    )
