"""The arithmetic: whether a claim holds in a table. It sees no text."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.claims import About, Cells, Claim
from numnlg.accuracy.result_tables.contests import MOST_CONTESTS
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import labels, numbers, orders
from numnlg.accuracy.result_tables.verify.result import NOTHING, UNCLEAR, Result

__all__ = ["Result", "rests_on_unread", "verify"]

_VERIFIERS: dict[type, Callable[[Any, Schema], Result]] = {
    claims.Value: numbers.verify_value,
    claims.Gap: numbers.verify_gap,
    claims.Compare: orders.verify_compare,
    claims.Parity: orders.verify_parity,
    claims.Rank: orders.verify_rank,
    claims.Count: orders.verify_count,
    claims.Trend: orders.verify_trend,
    claims.LargestGain: orders.verify_largest_gain,
    claims.Significant: labels.verify_significant,
    claims.TableNumber: labels.verify_table_number,
    claims.UnknownName: labels.verify_unknown_name,
    claims.Outside: lambda *_: Result(UNCLEAR, category="not_checkable"),
    claims.Unread: lambda *_: NOTHING,
}


def _sides(claim: Claim) -> list[Cells]:
    return [getattr(claim, side) for side in ("own", "rival") if hasattr(claim, side)]


def rests_on_unread(claim: Claim, schema: Schema) -> bool:
    """Whether one of its cells, or of its rivals', may hold a number that was not read."""
    unread = schema.unread - schema.unnamed_parts if isinstance(claim, claims.Value) else schema.unread
    places = (product(cells.rows, cells.columns) for cells in _sides(claim))
    return bool(unread) and not all(map(unread.isdisjoint, places))


def verify(claim: Claim, schema: Schema) -> Result:
    """
    >>> from numnlg.tables.reading import read_table
    >>> schema = Schema(read_table("Model,WER\\nBase,12.0\\nOurs,9.0"))
    >>> verify(claims.Compare(own=Cells((1,), (0,)), rival=Cells((0,), (0,)), direction="better"), schema).outcome.name
    'HOLDS'
    """
    for cells in _sides(claim):
        for lines, count in ((cells.rows, len(schema.lines["row"])), (cells.columns, len(schema.lines["column"]))):
            if not lines or min(lines) < 0 or max(lines) >= count:
                return NOTHING
        if len(cells.rows) * len(cells.columns) > MOST_CONTESTS:
            return NOTHING
    if (isinstance(claim, About) and claim.part < 0) or rests_on_unread(claim, schema):
        return NOTHING
    result = _VERIFIERS[type(claim)](claim, schema)
    if getattr(claim, "negated", False) and result.category == "word":
        return replace(result, outcome=Outcome(-result.outcome))
    return result
