"""A claim as the reader predicts it and as the corpus labels it: a kind, two sets of cells, and a few choices."""

from dataclasses import replace
from typing import Any, NamedTuple, cast

from numnlg.accuracy.numbers import Number, read_numbers
from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.claims import Amount, Cells, Claim

_DIRECTIONS = ("better", "worse", "higher", "lower")
_Kinds = dict[str, tuple[type, dict[str, Any]]]


def _directed(kind: type, *names: str, **fields: Any) -> _Kinds:
    return {name: (kind, {"direction": way, **fields}) for name, way in zip(names, _DIRECTIONS, strict=False)}


_KINDS: _Kinds = {
    "v": (claims.Value, {}),
    "gap": (claims.Gap, {"how": "absolute"}),
    "rel": (claims.Gap, {"how": "relative"}),
    "times": (claims.Gap, {"how": "ratio"}),
    **_directed(claims.Count, "wins", "losses"),
    **_directed(claims.Compare, *_DIRECTIONS),
    **_directed(claims.Rank, "best", "worst", "highest", "lowest"),
    **_directed(claims.Trend, "improves", "degrades", "rises", "falls"),
    **_directed(claims.LargestGain, "mostgain", "mostdrop"),
    **_directed(claims.LargestGain, "leastgain", "leastdrop", least=True),
    "close": (claims.Parity, {}),
    "tie": (claims.Parity, {"exact": True}),
    "sig": (claims.Significant, {}),
    "name": (claims.UnknownName, {}),
    "x": (claims.Outside, {}),
    "?": (claims.Unread, {}),
}
KINDS = tuple(_KINDS)
WITH_CELLS = frozenset(name for name, (kind, _) in _KINDS.items() if issubclass(kind, claims.About))
WITH_RIVAL = frozenset(name for name, (kind, _) in _KINDS.items() if issubclass(kind, claims.Against))
_FIELDS = {name: frozenset(cast(Any, kind).__dataclass_fields__) for name, (kind, _) in _KINDS.items()}
WITH_AMOUNT = frozenset(name for name in WITH_CELLS if "amount" in _FIELDS[name])

CHOICES: dict[str, dict[str, Any]] = {
    "bound": {"exact": "exact", "about": "about", "above": "above", "below": "below"},
    "over": {"each": "each", "max": "max", "min": "min", "mean": "mean"},
    "strongest": {"any": False, "top": True},
    "extent": {"unsaid": "unsaid", "all": "all", "most": "most", "some": "some"},
    "negated": {"asserted": False, "not": True},
    "place": {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4},
    "part": {"p1": 0, "p2": 1, "p3": 2},
}
"""For each field of a claim, its flags in the notation and their values. The first is the default."""
APPLIES = {
    name: tuple(
        (name in WITH_AMOUNT if choice == "bound" else choice in fields)
        and (choice != "strongest" or kind not in (claims.Rank, claims.Trend, claims.Significant))
        for choice in CHOICES
    )
    for (name, fields), (kind, _) in zip(_FIELDS.items(), _KINDS.values(), strict=True)
}
"""For each kind, which of the choices it has."""
_VALUES = [tuple(flags.values()) for flags in CHOICES.values()]
_FACTORS = {"twice": 2, "doubl": 2, "tripl": 3, "thrice": 3, "quadrupl": 4, "half": 0.5, "halv": 0.5}
_FOLDS = {"twofold": 2, "threefold": 3, "fourfold": 4, "fivefold": 5, "tenfold": 10}


class Form(NamedTuple):
    kind: str
    own: Cells | None = None
    rival: Cells | None = None
    choices: tuple[int, ...] = (0,) * len(CHOICES)
    """An index into each of `CHOICES`."""


def amount_of(number: Number) -> Amount:
    return Amount(number.value, number.decimals, number.percent, number.scale, number.signed)


def amount_in(words: str) -> Amount | None:
    """
    >>> amount_in("2.50%").decimals, amount_in("triples").value, amount_in("best")
    (2, 3, None)
    """
    if numbers := read_numbers(words):
        return amount_of(numbers[0])
    factor = next((value for stem, value in (_FACTORS | _FOLDS).items() if words.casefold().startswith(stem)), None)
    return None if factor is None else Amount(factor, bound="about")


def claim_of(form: Form, amount: Amount | None) -> Claim:
    """`amount` is the number in the words that carry the claim."""
    kind, fields = _KINDS[form.kind]
    if form.kind in WITH_AMOUNT and amount is None:
        return claims.Unread()
    chosen = {
        choice: values[index]
        for choice, values, index, applies in zip(CHOICES, _VALUES, form.choices, APPLIES[form.kind], strict=True)
        if applies and index
    }
    if amount and form.kind in WITH_AMOUNT:
        chosen["amount"] = replace(amount, bound=chosen.pop("bound")) if "bound" in chosen else amount
    sides = {side: cells for side, cells in (("own", form.own), ("rival", form.rival)) if cells}
    return kind(**fields, **chosen, **sides)
