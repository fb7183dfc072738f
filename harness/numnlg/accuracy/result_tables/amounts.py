"""Whether a number in a text fits a number from the table. All tolerances for numbers are here."""

from enum import IntEnum

from numnlg.accuracy.result_tables.claims import Amount

_EPSILON = 1e-9
_FAR = 2.5
"""A rough number fails once it is off by this many times what would have held."""


class Outcome(IntEnum):
    FAILS = -1
    UNCLEAR = 0
    HOLDS = 1


def fit(amount: Amount, actual: float, *, rounding: float = 0.0, roughly: float = 0.03) -> Outcome:
    """`rounding` is how far off `actual` may itself be, and `roughly` the share that "about" allows.

    >>> [fit(Amount(stated, 1), 82.46).name for stated in (82.5, 82.4, 82.3)]
    ['HOLDS', 'UNCLEAR', 'FAILS']
    """
    stated, unit = amount.value, 10.0 ** -min(amount.decimals, 30)
    slack = _EPSILON * max(1.0, abs(stated))
    if amount.bound in ("above", "below"):
        excess = (actual - stated) * (1 if amount.bound == "above" else -1)
        near = excess >= -max(unit / 2, rounding)
        return Outcome.HOLDS if excess >= -slack else Outcome.UNCLEAR if near else Outcome.FAILS
    miss = abs(actual - stated) - slack
    if amount.bound == "about":
        allowed = max(unit * (0.5 if abs(stated) < 5 * unit else 1), roughly * abs(stated))
        return Outcome.HOLDS if miss <= allowed else Outcome.UNCLEAR if miss <= _FAR * allowed else Outcome.FAILS
    if miss <= unit / 2:
        return Outcome.HOLDS
    cut_off = 0 < abs(actual) - abs(stated) < unit - slack
    return Outcome.UNCLEAR if cut_off or miss <= rounding else Outcome.FAILS


def conversions(amount: Amount, printed: float, scale: float, *, is_fraction: bool) -> list[float]:
    """The factors by which a text may restate a printed number: as it is, as a percentage, or in other multiples.

    `scale` is what the printed number's suffix multiplies it by.
    """
    factors = [1.0]
    if is_fraction:
        is_percentage = amount.percent or abs(amount.value) > 1
        factors = [100.0 if is_percentage else 1.0] if amount.bound in ("above", "below") else [1.0, 100.0]
    if scale != amount.scale and (scale < 1 or (scale == 1) != (printed < amount.scale)):
        factors = [scale / amount.scale] if amount.bound in ("above", "below") else [*factors, scale / amount.scale]
    return factors
