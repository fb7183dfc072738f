"""A cell, and the number in it."""

import re
from dataclasses import dataclass

from numnlg.tables.scripts import RAISED_DIGITS, RAISED_LETTERS

_SECONDS = {
    1e-9: "ns",
    1e-6: "µs μs us",
    1e-3: "ms msec msecs millisecond milliseconds",
    1: "s sec secs second seconds",
    60: "min mins minute minutes",
    3600: "h hr hrs hour hours",
    86_400: "d day days",
    604_800: "wk week weeks",
}
TIME_UNITS = {name: float(seconds) for seconds, names in _SECONDS.items() for name in names.split()}
SIZE_UNITS = {
    "bytes": 1.0,
    **{f"{prefix}{b}": 1000.0**power for power, prefix in enumerate("KMGTP", 1) for b in "Bb"},
    **{f"{prefix}iB": 1024.0**power for power, prefix in enumerate("KMGTP", 1)},
    **{"kB": 1e3, "kb": 1e3, "mb": 1e6, "gb": 1e9},
}
_COUNTS = {1e3: "k K thousand", 1e6: "m M million mil", 1e9: "b B G bn billion", 1e12: "T trillion", 1: "% x ×"}
_SCALES = {name: scale for scale, names in _COUNTS.items() for name in names.split()} | TIME_UNITS | SIZE_UNITS
_UNIT = rf"%|(?:{'|'.join(sorted(_SCALES, key=len, reverse=True))})(?![A-Za-z])"

_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"
# Text that was copied from a PDF has `5.3×10−6` and `1.3⋅107`. Without a point or a sign, `3×100` is two numbers.
_POWER = rf"""\ ?[×x*∗⋅·]\ ?10(?:(?P<raised>[⁺⁻]?[{RAISED_DIGITS}]{{1,3}})
    |\ ?(?:\^|\*\*)[{{(]?(?P<typed>[-+]?[0-9]{{1,3}})[)}}]?
    |(?P<flat>-[0-9]{{1,2}}|(?:(?<=[⋅·]10)|(?<=\.[0-9].10)|(?<=\.[0-9]{{2}}.10))[1-9][0-9]?)(?![0-9]))"""
_LEADING = re.compile(
    rf"""[\s*†‡§¶∗⋆(\[$€£↑↓▲▼∙•{RAISED_DIGITS}{RAISED_LETTERS}]*+
    (?P<bound><=|>=|[≤≥<>~≈∼≪≫])?\s*+
    (?P<digits>[-+]?\ ?(?>{_NUMBER})(?:[eE][-+]?[0-9]{{1,3}})?+)
    (?![.,][0-9]|,\ [0-9]{{3}}(?![0-9.]))
    (?:(?P<power>{_POWER})|\ ?(?P<unit>{_UNIT}))?+
    (?![A-Za-z]|-[A-Za-z])""",
    re.VERBOSE,
)
_SPREAD = re.compile(rf"[\s*†‡§¶∗⋆]*+\(?(?:±|\+/?-)\s*+((?:{_NUMBER})(?:[eE][-+]?[0-9]{{1,2}})?)")
_AFTER_SPREAD = re.compile(rf"\)?(?:(?P<power>{_POWER})|\ ?(?P<unit>{_UNIT}))", re.VERBOSE)
_DURATION = re.compile(rf"({_NUMBER}) ?({'|'.join(sorted(TIME_UNITS, key=len, reverse=True))}|m)(?![A-Za-z]) ?")
_CLOCK = re.compile(r"[0-9]{1,3}(?::[0-5][0-9]){1,2}(?:\.[0-9]+)?")
_BARE_POWER = re.compile(rf"^(?=10(?:⁻[{RAISED_DIGITS}]|\^))")
_SPACED_THOUSANDS = re.compile(r"^[-+]?[1-9][0-9]{0,2}(?:(?:['’][0-9]{3})+|, 0[0-9]{2}(?:, [0-9]{3})*)(?![0-9])")
_FURTHER = re.compile(rf"(?<![0-9.])[-+]?(?:{_NUMBER})")
_OVERLONG = re.compile(r"[0-9,]{100}")
_MARKS = f"*†‡§¶∗⋆{RAISED_DIGITS}{RAISED_LETTERS}"
_MINUS = str.maketrans("−–‐‑", "----")
_LOWERED = str.maketrans(f"⁺⁻{RAISED_DIGITS}", "+-0123456789")
_LARGEST = 1e290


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
    """Such as `%`, `M`, `min`, `GB` or `×10⁷`."""
    bound: str = ""
    """A sign such as `≤` before the number."""
    spread: float | None = None
    """The number after `±`."""
    further: tuple[float, ...] = ()
    """Other numbers in the cell: 68.8 for `86.9 (68.8)`. Last, what a power of ten comes to: 0.021 for `2.1×10⁻²`."""
    marks: str = ""
    """Significance and footnote marks, such as `*†¹`."""
    value: float | None = None
    """The number to compare by: 6,320,000 for `6.32M`. Times are in seconds, and sizes in bytes."""

    @property
    def decimals(self) -> int:
        """How many decimal places the number is given to."""
        mantissa, _, exponent = self.digits.lower().partition("e")
        return max(0, len(mantissa.partition(".")[2]) - int(exponent or 0))

    @property
    def is_blank(self) -> bool:
        """Whether the cell only says that there is no value."""
        return self.text.lower() in {"n/a", "na", "n.a.", "nr", "nan"} or not any(map(str.isalnum, self.text))


def _to_float(digits: str) -> float:
    return float(digits.replace(",", ""))


def _scale(found: re.Match[str]) -> float:
    if not found["power"]:
        return _SCALES.get(found["unit"], 1)
    return float(f"1e{(found['raised'] or found['typed'] or found['flat']).translate(_LOWERED)}")


def _seconds(text: str) -> float | None:
    """Of a time in several parts, such as `2h 30m` or `1:02:30`."""
    if _CLOCK.fullmatch(text):
        return float(sum(float(part) * 60**place for place, part in enumerate(reversed(text.split(":")))))
    parts = _DURATION.findall(text)
    if len(parts) < 2 or _DURATION.sub("", text).strip(f"~∼≈ {_MARKS}"):
        return None
    return sum(_to_float(number) * TIME_UNITS.get(unit, 60) for number, unit in parts)


def parse_cell(text: str, row: int = 0, column: int = 0) -> Cell:
    """Read a cell as papers print it. Never fails: a cell without a leading number has `number` None.

    >>> cell = parse_cell("90.9 ± 0.9*")
    >>> cell.number, cell.spread, cell.marks
    (90.9, 0.9, '*')
    """
    text = text.strip()
    plain = _SPACED_THOUSANDS.sub(lambda number: re.sub("['’, ]", "", number[0]), text.translate(_MINUS))
    plain = _BARE_POWER.sub("1×", plain)
    if _OVERLONG.search(plain) or not (leading := _LEADING.match(plain)):
        return Cell(row, column, text)
    digits = leading["digits"].replace(" ", "")
    spread = _SPREAD.match(plain, leading.end())
    # In `2.1 ± 0.3 ms` the unit is that of both numbers.
    shared = spread and not (leading["unit"] or leading["power"]) and _AFTER_SPREAD.match(plain, spread.end())
    measured = shared or leading
    value = _seconds(plain) or _to_float(digits)
    if value == _to_float(digits) and _scale(measured) != 1:
        # Rounded, so that 350 ms and 0.35 s are equal.
        value = float(f"{value * _scale(measured):.15g}")
    if not abs(value) < _LARGEST or not abs(_to_float(digits)) < _LARGEST:
        return Cell(row, column, text)
    further = tuple(map(_to_float, _FURTHER.findall(plain, (shared or spread or leading).end())))
    unmarked = plain.replace(measured["power"] or "", "")
    return Cell(
        row,
        column,
        text,
        number=_to_float(digits),
        digits=digits,
        unit=measured["unit"] or (measured["power"] or "").replace(" ", ""),
        bound=leading["bound"] or "",
        spread=_to_float(spread[1]) if spread else None,
        further=(*further, value) if measured["power"] else further,
        marks="".join(character for character in unmarked if character in _MARKS),
        value=value,
    )
