"""Claims reduced to facts (an operation and its cells), so that they can be counted once and matched."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from numnlg.accuracy.findings import Kind, Verdict
from numnlg.accuracy.result_tables.checker import Checked

# "A is the best" and "A beats the others" say the same thing.
_FAMILIES = {"rank": "comparison", "count": "comparison"}


@dataclass(frozen=True)
class Fact:
    verdict: Verdict
    kind: Kind
    operation: str
    cells: frozenset[tuple[int, int]]
    wording: str = ""
    """Tells apart the claims that their cells do not: two wrong values for one cell, or two undecided claims."""


def facts(claims: Iterable[Checked]) -> list[Fact]:
    """The distinct facts. The table's own number is none when it is right: copying a caption says nothing."""
    found = []
    for claim in claims:
        finding = claim.finding
        if finding.category == "other" or (claim.operation == "table number" and finding.verdict == "supported"):
            continue
        wording = ""
        if finding.verdict == "unverifiable" or not finding.cells:
            wording = claim.sentence + finding.text
        elif finding.category in ("number", "name"):
            wording = finding.text
        operation = _FAMILIES.get(claim.operation, claim.operation)
        found.append(Fact(finding.verdict, finding.kind, operation, frozenset(finding.cells), wording.casefold()))
    return list(dict.fromkeys(found))


def _likeness(claimed: Fact, wanted: Fact) -> float:
    if claimed.verdict != "supported" or claimed.operation != wanted.operation:
        return 0.0
    return len(claimed.cells & wanted.cells) / len(claimed.cells | wanted.cells)


def fact_f1(output: Sequence[Fact], reference: Sequence[Fact]) -> float | None:
    """From 0 to 1; None if the reference has no supported fact.

    Two facts of one operation match by the share of their cells that they have in common. Each fact matches once,
    best pairs first. Every claim of the output counts towards precision, also a contradicted or undecided one.
    """
    wanted = [fact for fact in reference if fact.verdict == "supported" and fact.cells]
    if not wanted:
        return None
    pairs = sorted(
        ((_likeness(one, other), i, j) for i, one in enumerate(output) for j, other in enumerate(wanted)), reverse=True
    )
    used: tuple[set[int], set[int]] = (set(), set())
    matched = 0.0
    for likeness, i, j in pairs:
        if i not in used[0] and j not in used[1]:
            used[0].add(i)
            used[1].add(j)
            matched += likeness
    return matched / fmean((len(output), len(wanted)))
