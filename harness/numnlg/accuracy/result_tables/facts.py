"""Claims reduced to facts (an operation and its cells), so that they can be counted once and matched."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from numnlg.accuracy.findings import Kind, Verdict
from numnlg.accuracy.result_tables.checker import Checked

# "A is the best" and "A beats the others" say the same thing.
_FAMILIES = {"Rank": "Compare", "Count": "Compare"}
# "Our model beats the baselines" is true of most tables, so a text can say it without reading this one.
_GENERIC_WEIGHT = 0.25


@dataclass(frozen=True)
class Fact:
    verdict: Verdict
    kind: Kind
    operation: str
    cells: frozenset[tuple[int, int]]
    wording: str = ""
    """Tells apart the claims that their cells do not: two wrong values for one cell, or two undecided claims."""
    weight: float = field(default=1.0, compare=False)


def _fact(claim: Checked) -> Fact:
    finding, wording = claim.finding, ""
    if finding.verdict == "unverifiable" or not finding.cells:
        wording = claim.sentence + finding.text
    elif finding.category in ("number", "name"):
        wording = finding.text
    kind = type(claim.claim).__name__
    operation = _FAMILIES.get(kind, kind)
    return Fact(
        finding.verdict,
        finding.kind,
        operation,
        frozenset(finding.cells),
        wording.casefold(),
    )


def facts(claims: Iterable[Checked]) -> Counter[Fact]:
    """How often each fact is stated. The table's own number is none when it is right: a copied caption says nothing."""
    return Counter(
        _fact(claim)
        for claim in claims
        if claim.finding.category != "other"
        and (type(claim.claim).__name__, claim.finding.verdict) != ("TableNumber", "supported")
    )


def _likeness(claimed: Fact, wanted: Fact) -> float:
    if claimed.verdict != "supported" or claimed.operation != wanted.operation:
        return 0.0
    return len(claimed.cells & wanted.cells) / len(claimed.cells | wanted.cells)


def fact_f1(output: Counter[Fact], reference: Iterable[Fact]) -> float | None:
    """From 0 to 1; None if the reference has no supported fact.

    Two facts of one operation match by the share of their cells that they have in common. Each fact matches once,
    best pairs first, and counts by its weight in the reference. A generic claim of the output earns a quarter of
    that. Every other claim costs precision in full: unmatched, contradicted, undecided and repeated ones.
    """
    wanted = [fact for fact in reference if fact.verdict == "supported" and fact.cells]
    if not wanted:
        return None
    pairs = [(likeness, one, other) for one in output for other in wanted if (likeness := _likeness(one, other))]
    used: tuple[set[Fact], set[Fact]] = (set(), set())
    matched, claimed = 0.0, float(output.total())
    for likeness, one, other in sorted(pairs, key=lambda pair: -pair[0]):
        if one not in used[0] and other not in used[1]:
            used[0].add(one)
            used[1].add(other)
            matched += likeness * other.weight * one.weight
            # Naming what the reference leaves generic costs no precision.
            claimed -= 1 - other.weight
    return matched / fmean((claimed, sum(fact.weight for fact in wanted)))
