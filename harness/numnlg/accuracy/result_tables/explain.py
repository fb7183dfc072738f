"""A decision as a finding: its cells, its evidence in words, and what the text should have said."""

from collections.abc import Sequence
from dataclasses import replace

from numnlg.accuracy.findings import Finding, Kind
from numnlg.accuracy.numbers import read_numbers, write_like
from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.claims import Claim
from numnlg.accuracy.result_tables.decide import Decision
from numnlg.accuracy.result_tables.headers import name_atoms
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import Result, rests_on_unread
from numnlg.tables import Cell

_CELLS_SHOWN = 4
_GAPS = {"absolute": "the difference is {}", "relative": "the relative difference is {}%", "ratio": "the ratio is {}"}
_DESCRIPTIVE = (claims.Value, claims.TableNumber, claims.UnknownName, claims.Outside)


def _stated(cells: Sequence[Cell], schema: Schema) -> str:
    more = [f"and {len(cells) - _CELLS_SHOWN} more"] * (len(cells) > _CELLS_SHOWN)
    return "; ".join([*(f"{schema.describe(cell)} is {cell.text}" for cell in cells[:_CELLS_SHOWN]), *more])


def _actual(claim: Claim, result: Result, words: str) -> str | None:
    """The table's number, written as the text writes its own."""
    if result.actual is None:
        return None
    if isinstance(claim, claims.Value | claims.Gap):
        cell = result.cells[0]
        if isinstance(claim, claims.Value) and result.actual == cell.number:
            return cell.digits
        is_difference = isinstance(claim, claims.Gap) and claim.how == "absolute" and abs(cell.number or 0) > 1
        decimals = min(12, max(claim.amount.decimals, cell.decimals if is_difference else 1))
        return f"{result.actual:.{decimals}f}"
    numbers = read_numbers(words)
    return write_like(int(result.actual), numbers[0]) if numbers else None


def _name_of(cell: Cell, sentence: str, schema: Schema) -> str | None:
    """The one of the cell's two lines that the sentence leaves unnamed."""
    words = set(name_atoms(sentence))
    unnamed = [line.name for line in schema.lines_of(cell) if line.words and line.words.isdisjoint(words)]
    return unnamed[0] if len(unnamed) == 1 else None


def _explanation(claim: Claim, result: Result, cells: Sequence[Cell], actual: str | None, schema: Schema) -> str:
    stated = _stated(cells, schema)
    if result.category == "name":
        fault = "the table has no such name" if isinstance(claim, claims.UnknownName) else "it is compared with itself"
        return f"{fault}: {stated}" if stated else fault
    match claim:
        case claims.TableNumber():
            return f"this is Table {actual}"
        case claims.Gap():
            return f"{_GAPS[claim.how].format(actual)}: {stated}"
        case claims.Count():
            return f"the count is {actual}: {stated}"
        case claims.Value(over="mean"):
            return f"the mean is {actual}: {stated}"
        case claims.Significant():
            return f"{stated}, {'with' if cells[0].marks else 'without'} a significance mark"
    return f"lower is better here: {stated}" if result.category == "context" else stated


def _undecided(reading: Reading, decision: Decision, schema: Schema) -> str:
    if decision.result.category == "not_checkable":
        is_test = isinstance(decision.claim, claims.Significant)
        return "the table reports no significance test" if is_test else "the table does not hold this"
    if reading.doubt:
        return reading.doubt
    if rests_on_unread(decision.claim, schema):
        return "it depends on a cell that was not read"
    if decision.result.outcome == Outcome.UNCLEAR and decision.result.cells:
        return f"the table does not settle it: {_stated(list(dict.fromkeys(decision.result.cells)), schema)}"
    return "the checker cannot tell which cells are meant"


def finding_of(text: str, reading: Reading, decision: Decision, schema: Schema) -> Finding:
    verdict, claim, result, probability = decision
    words = text[reading.start : reading.end]
    is_descriptive = isinstance(claim, _DESCRIPTIVE) and getattr(claim, "over", "") != "mean"
    kind: Kind = "descriptive" if is_descriptive else "inferred"
    finding = Finding(reading.start, reading.end, words, verdict, kind=kind, probability=probability)
    if verdict == "unverifiable":
        category = result.category if result.category == "not_checkable" else None
        return replace(finding, category=category, explanation=_undecided(reading, decision, schema))
    cells, actual = list(dict.fromkeys(result.cells)), _actual(claim, result, words)
    explanation = _explanation(claim, result, cells, actual, schema)
    finding = replace(finding, cells=tuple((cell.row, cell.column) for cell in cells), explanation=explanation)
    if verdict == "supported":
        return finding
    if isinstance(claim, claims.UnknownName) and len(cells) == 1:
        actual = _name_of(cells[0], text[slice(*reading.sentence)], schema)
    is_ordinal = isinstance(claim, claims.Rank) and actual and result.category == "word"
    return replace(finding, category="number" if is_ordinal else result.category, correction=actual)
