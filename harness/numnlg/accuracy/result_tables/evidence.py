"""What speaks for and against a claim, as the numbers that the decision weighs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.claims import Claim
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.verify import Result

Verified = tuple[Reading, Sequence[Result]]
"""A reading, with the result of each of its alternatives."""

_FAMILIES = (claims.Value, claims.Gap, claims.Count, claims.Compare, claims.Rank, claims.UnknownName)
WITH_NUMBER = (claims.Value, claims.Gap, claims.Count)
_EXCLUSIVE = 0.95


class Case(NamedTuple):
    """The alternatives of one reading that have one outcome: their total chance, and the likeliest of them."""

    chance: float = 0.0
    likeliest: float = 0.0
    claim: Claim = claims.Unread()
    result: Result = Result(Outcome.UNCLEAR)


class Cases(NamedTuple):
    holds: Case
    unclear: Case
    fails: Case

    @property
    def chance(self) -> float:
        return sum(case.chance for case in self)


def cases(reading: Reading, results: Sequence[Result]) -> Cases:
    found = dict.fromkeys((Outcome.HOLDS, Outcome.UNCLEAR, Outcome.FAILS), Case())
    for (claim, chance), result in zip(reading.alternatives, results, strict=True):
        case = found[result.outcome]
        likeliest = case[1:] if case.likeliest >= chance else (chance, claim, result)
        found[result.outcome] = Case(case.chance + chance, *likeliest)
    return Cases(*found.values())


def subject_of(claim: Claim) -> object:
    """What a claim is about, whatever it says of that."""
    return type(claim), *(getattr(claim, field, None) for field in ("own", "rival", "part", "over", "how"))


def _one_number_each(verified: Sequence[Verified]) -> Iterator[Verified]:
    """A sentence seldom gives two numbers for one thing, so what one number fits is unlikely to be meant by another."""
    taken: dict[object, float] = defaultdict(float)
    for reading, results in verified:
        for (claim, chance), result in zip(reading.alternatives, results, strict=True):
            if result.outcome == Outcome.HOLDS and digits(claim):
                key = reading.sentence, subject_of(claim)
                taken[key] = max(taken[key], chance)
    for reading, results in verified:
        left = [
            1 - _EXCLUSIVE * taken.get((reading.sentence, subject_of(claim)), 0)
            if result.outcome == Outcome.FAILS and digits(claim)
            else 1
            for (claim, _), result in zip(reading.alternatives, results, strict=True)
        ]
        if min(left) < 1:
            pairs = list(zip(reading.alternatives, left, strict=True))
            total = 1 - sum(chance * (1 - share) for (_, chance), share in pairs)
            reading = replace(reading, alternatives=tuple((claim, p * share / total) for (claim, p), share in pairs))
        yield reading, results


def digits(claim: Claim) -> int:
    """How many significant digits an exact number has, and so how unlikely it is to fit by chance."""
    if not isinstance(claim, WITH_NUMBER) or claim.amount.bound != "exact":
        return 0
    return len(f"{abs(claim.amount.value):.{min(claim.amount.decimals, 12)}f}".replace(".", "").lstrip("0"))


def _surroundings(readings: Sequence[Reading], found: Sequence[Cases]) -> list[list[float]]:
    """For each claim, how few others its sentence and its text have, and how they fare.

    Where the others hold, the sentence was read rightly; where many plainly fail, the writer is often wrong.
    """
    fates = np.array([(1, each.holds.chance, each.fails.chance**4) for each in found]).reshape(-1, 3)
    fates[[isinstance(reading.alternatives[0][0], claims.TableNumber) for reading in readings]] = 0
    in_sentence: dict[tuple[int, int], np.ndarray] = defaultdict(lambda: np.zeros(3))
    for reading, fate in zip(readings, fates, strict=True):
        in_sentence[reading.sentence] += fate
    in_text = fates.sum(0)
    others = (
        (in_sentence[reading.sentence] - fate, in_text - fate) for reading, fate in zip(readings, fates, strict=True)
    )
    return [[each / (count + 1) for count, *fared in pair for each in (1, *fared)] for pair in others]


def _log(chance: float, floor: float) -> float:
    return math.log(max(0.0, chance) + floor) / 3


def _evidence(found: Cases, around: Sequence[float]) -> np.ndarray:
    holds, unclear, fails = found
    claim = fails.claim if fails.chance > holds.chance else holds.claim
    logs = [_log(holds.chance, 1e-5), _log(holds.chance, 0.01), _log(fails.chance, 0.01)]
    rest = [_log(unclear.chance, 0.01), _log(1 - found.chance, 0.02), _log(1 - fails.chance, 0.003)]
    chances = [*logs, *rest, holds.chance, fails.chance, fails.likeliest]
    families = [isinstance(claim, family) for family in _FAMILIES]
    return np.array(
        [
            1,
            *chances,
            *(each * isinstance(claim, WITH_NUMBER) for each in chances),
            *(each * min(digits(claim), 4) / 4 for each in (1, *logs)),
            *around,
            *(each * rest[-1] for each in around),
            *families,
            *(each * fails.chance for each in (*around, *families)),
        ],
        float,
    )


def weighed(verified: Sequence[Verified]) -> list[tuple[Cases, np.ndarray]]:
    """The cases of each claim of a text, and its evidence."""
    found = [cases(*each) for each in _one_number_each(verified)]
    around = _surroundings([reading for reading, _ in verified], found)
    return [(each, _evidence(each, others)) for each, others in zip(found, around, strict=True)]
