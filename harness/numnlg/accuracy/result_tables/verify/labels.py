"""Claims about what the table is labelled with: its marks, its number and its names."""

import re

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import fit
from numnlg.accuracy.result_tables.contests import (
    cells_of,
)
from numnlg.accuracy.result_tables.schema import SCORES, Schema
from numnlg.accuracy.result_tables.verify.result import FAILS, HOLDS, NOTHING, UNCLEAR, Result

_EXPLAINS_MARKS = re.compile(r"significan|\bp ?(?:-value ?)?[<≤]", re.IGNORECASE)
_MARKS_THE_OPPOSITE = re.compile(r"(?:\bnot?|non|\bin)[- ]?(?:statistically )?significan", re.IGNORECASE)


def verify_significant(claim: claims.Significant, schema: Schema) -> Result:
    caption = schema.table.caption
    if not _EXPLAINS_MARKS.search(caption):
        return Result(UNCLEAR, category="not_checkable")
    own = [cell for cell in cells_of(schema, claim.own) if schema.kind(cell) in SCORES]
    marked = [cell for cell in own if cell.marks]
    if not own or _MARKS_THE_OPPOSITE.search(caption) or not any(cell.marks for cell in schema.table.cells()):
        return NOTHING
    if 2 * len(marked) >= len(own):
        return Result(HOLDS, tuple(marked), category="word")
    # Some tables mark the beaten system.
    unclear = marked or any(cell.marks for cell in cells_of(schema, claim.rival))
    return Result(UNCLEAR if unclear else FAILS, tuple(own), category="word")


def verify_table_number(claim: claims.TableNumber, schema: Schema) -> Result:
    own = schema.caption.number
    return NOTHING if own is None else Result(HOLDS if own == claim.number else FAILS, (), own, "number")


def verify_unknown_name(claim: claims.UnknownName, schema: Schema) -> Result:
    amount = claim.amount
    cells = (cell for cell in schema.table.cells() if amount and cell.number and fit(amount, cell.number) == HOLDS)
    return Result(FAILS, tuple(cells), category="name")
