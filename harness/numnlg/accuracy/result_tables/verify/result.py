"""What the table says to a claim."""

from collections.abc import Iterable
from dataclasses import dataclass

from numnlg.accuracy.findings import Category
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.contests import (
    Contest,
)
from numnlg.tables import Cell

HOLDS, UNCLEAR, FAILS = Outcome.HOLDS, Outcome.UNCLEAR, Outcome.FAILS


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    cells: tuple[Cell, ...] = ()
    """The evidence. For a comparison, own and rival cells alternate."""
    actual: float | None = None
    """The number that the table gives for what the claim states."""
    category: Category | None = None
    """The kind of error, where the claim does not hold."""


NOTHING = Result(UNCLEAR)


def evidence(found: Iterable[Contest]) -> tuple[Cell, ...]:
    return tuple(cell for contest in found for cell in (contest.own, contest.rival))
