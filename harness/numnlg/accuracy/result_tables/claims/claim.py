"""A checked claim, before its span is mapped back to the text as it was given."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from numnlg.accuracy.findings import Category, Verdict
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.tokens import Mention, Token
from numnlg.tables import Cell

Operation = Literal[
    "value", "bound", "average", "difference", "ratio", "comparison", "parity", "rank", "count", "gain", "trend",
    "significance", "table number", "wording",
]  # fmt: skip


@dataclass(frozen=True)
class Claim:
    at: Token
    operation: Operation
    verdict: Verdict
    explanation: str
    cells: tuple[Cell, ...] = ()
    category: Category | None = None
    correction: str | None = None


def undecided(at: Token, operation: Operation, explanation: str, category: Category | None = None) -> Claim:
    return Claim(at, operation, "unverifiable", explanation, category=category)


def _doubt(clause: Clause, links: Iterable[Mention]) -> str:
    return clause.doubt or ("" if all(link.sure for link in links) else "the text may mean other cells")


def decided(
    clause: Clause,
    at: Token,
    operation: Operation,
    cells: Iterable[Cell],
    explanation: str,
    *,
    holds: bool,
    resting_on: Iterable[Mention] = (),
    correction: str | None = None,
) -> Claim:
    """Supported or contradicted, unless the clause or one of the links that it rests on leaves room for doubt."""
    cells = tuple(dict.fromkeys(cells))
    # A precise number that fits its cells bears out the link.
    confirms = holds and at.number and at.number.decimals and sum(map(str.isdigit, at.text.lstrip("+-0."))) > 2
    if not confirms and (doubt := _doubt(clause, resting_on)):
        return Claim(at, operation, "unverifiable", f"{explanation}, but {doubt}", cells)
    if holds:
        return Claim(at, operation, "supported", explanation, cells)
    return Claim(at, operation, "contradicted", explanation, cells, "number" if at.number else "word", correction)


def stated(clause: Clause, cells: Iterable[Cell]) -> str:
    """Such as `F1 of CRF is 84.0`, for the first few cells."""
    listed = list(dict.fromkeys(cells))
    said = "; ".join(f"{clause.layout.describe(cell)} is {cell.text}" for cell in listed[:3])
    return said + (f"; and {len(listed) - 3} more" if len(listed) > 3 else "")
