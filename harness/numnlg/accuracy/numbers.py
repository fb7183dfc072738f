"""Numbers in running text: digits, words and ordinals, also when a tokeniser has pulled them apart."""

import math
import re
from dataclasses import dataclass
from typing import Literal

Form = Literal["digits", "word", "ordinal"]

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

_TENS_VALUES = {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | _TENS_VALUES
ORDINALS = {word: value for value, word in enumerate(_SMALL_ORDINALS.split(), 1)} | {
    word[:-1] + "ieth": value for word, value in _TENS_VALUES.items()
}
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9}

_DIGIT_WORD = "|".join(_SMALL.split()[1:10])
_LAST_WORD = "|".join([*_SMALL.split()[1:10], *_SMALL_ORDINALS.split()[:9]])
_BELOW_100 = rf"(?:{'|'.join(_TENS_VALUES)})(?:\ ?-\ ?|\ )(?:{_LAST_WORD})\b|(?:{'|'.join([*CARDINALS, *ORDINALS])})\b"
_NUMBER = re.compile(
    rf"""
    (?<![^\W_])
    (?:
        (?<![0-9]\.)
        (?P<sign>(?<![\w)\]%+\-−–])(?<![0-9]\ )[-+−–])?
        (?P<digits>
            [0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?
            | [0-9]++(?:\.[0-9]++|\ \.\ [0-9]++(?![^\W\d_]{{2}}|\ \.\ [0-9]))?
            | (?<![.)\]])\.[0-9]++
        )
        (?P<exponent>e[-+]?[0-9]{{1,2}}(?![0-9]))?
        (?>(?P<ordinal>st|nd|rd|th)\b
          |(?P<scale>[kmb]\b|\ (?:thousand|million|billion)\b)
          |(?P<times>\ ?[x×](?!\ ?[0-9]|\w)))?
        (?![^\W_]|\.[0-9])
        | (?P<words>(?:(?:{_DIGIT_WORD})\ hundred\b(?:\ (?:and\ )?(?:{_BELOW_100}))?|{_BELOW_100}))
    )
    (?P<percent>\ ?\\?%|\ per\ ?cent\b)?
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    """The span of the number with its sign and its suffix (`3rd`, `12M`, `2x`), but without a percent sign."""
    value: float
    """As printed, with its sign: 6.32 for `6.32M`."""
    form: Form = "digits"
    decimals: int = 0
    signed: bool = False
    percent: bool = False
    times: bool = False
    """Whether it is a factor, as in `2.5x`."""
    scale: float = 1.0
    """What a suffix multiplies it by: 1e6 for `6.32M` and for `6 million`."""


def _from_words(match: re.Match[str]) -> Number:
    words = re.findall("[a-z]+", match["words"].casefold().replace("ı", "i").replace("i̇", "i"))
    value = 0
    for word in words:
        value = value * 100 if word == "hundred" else value + CARDINALS.get(word, ORDINALS.get(word, 0))
    form: Form = "ordinal" if words[-1] in ORDINALS else "word"
    return Number(match.start(), match.end("words"), value, form, percent=bool(match["percent"]))


def _from_digits(match: re.Match[str]) -> Number:
    digits = match["digits"].replace(" ", "").replace(",", "")
    exponent = match["exponent"] or "e0"
    return Number(
        match.start(),
        match.start("percent") if match["percent"] else match.end(),
        float(digits + exponent) * (1 if match["sign"] in (None, "+") else -1),
        "ordinal" if match["ordinal"] else "digits",
        decimals=max(0, len(digits.partition(".")[2]) - int(exponent[1:])),
        signed=bool(match["sign"]),
        percent=bool(match["percent"]),
        times=bool(match["times"]),
        scale=_SCALES.get((match["scale"] or "").strip().casefold(), 1.0),
    )


def read_numbers(text: str) -> list[Number]:
    """Every number in the text, in order. Digits that touch letters (`F1`, `word2vec`) are not numbers.

    A hyphen after a word or a number is no minus sign, so `98-90` is two numbers and `GloVe-300` holds 300: whether
    a number is part of a name, a year or a citation is for the caller to say.

    >>> [number.value for number in read_numbers("F1 rose by 2 . 5 % to 85.3, the twenty-first of 1,240 (−0.5)")]
    [2.5, 85.3, 21, 1240.0, -0.5]
    """
    numbers = (_from_words(match) if match["words"] else _from_digits(match) for match in _NUMBER.finditer(text))
    return [number for number in numbers if math.isfinite(number.value * number.scale)]


def write_like(value: int, number: Number) -> str:
    """A whole number in the form of another, for a correction.

    >>> write_like(3, read_numbers("second")[0]), write_like(22, read_numbers("second")[0])
    ('third', '22nd')
    """
    words = {"word": CARDINALS, "ordinal": ORDINALS, "digits": {}}[number.form]
    if word := next((word for word, meaning in words.items() if meaning == value), None):
        return word
    if number.form != "ordinal":
        return str(value)
    return f"{value}{'th' if 10 < value % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"
