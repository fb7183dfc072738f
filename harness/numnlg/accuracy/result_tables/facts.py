"""Claims reduced to facts, so that one which is repeated or reworded counts once."""

from collections.abc import Iterable
from dataclasses import dataclass

from numnlg.accuracy.findings import Kind, Verdict
from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.checker import Checked

# "A is the best" and "A beats the others" say the same thing.
_FAMILIES: dict[type, type] = {claims.Rank: claims.Compare, claims.Count: claims.Compare}


@dataclass(frozen=True)
class Fact:
    verdict: Verdict
    kind: Kind
    operation: type
    cells: frozenset[tuple[int, int]]
    subject: frozenset[tuple[int, int]]
    """Those of the cells that it is about. "A is best" and "B is second" rest on the same cells."""
    wording: str = ""
    """Tells apart the claims that their cells do not: two wrong values for one cell, or two undecided claims."""

    def includes(self, other: "Fact") -> bool:
        """As "A is best" includes "A beats B"."""
        return self.operation is other.operation and other.cells < self.cells and bool(self.subject & other.subject)


def _subject(claim: claims.Claim, cells: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    """The smaller side of a comparison; both, if they are equally large."""
    if not isinstance(claim, claims.Against):
        return cells
    own = frozenset((row, column) for row, column in cells if row in claim.own.rows and column in claim.own.columns)
    return cells if 2 * len(own) == len(cells) else min(own, cells - own, key=len) or cells


def fact_of(checked: Checked) -> Fact:
    finding, wording = checked.finding, ""
    if finding.verdict == "unverifiable" or not finding.cells:
        wording = checked.sentence + finding.text
    elif finding.category in ("number", "name"):
        wording = finding.text
    operation = _FAMILIES.get(type(checked.claim), type(checked.claim))
    cells = frozenset(finding.cells)
    return Fact(finding.verdict, finding.kind, operation, cells, _subject(checked.claim, cells), wording.casefold())


def statements(found: Iterable[Checked]) -> list[Checked]:
    """Without the findings that state nothing: a repetition, and the table's own number when it is right."""
    return [
        each
        for each in found
        if each.finding.category != "other"
        and not (isinstance(each.claim, claims.TableNumber) and each.finding.verdict == "supported")
    ]


def facts(found: Iterable[Checked]) -> set[Fact]:
    return set(map(fact_of, statements(found)))
