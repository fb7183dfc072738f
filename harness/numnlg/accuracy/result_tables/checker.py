"""Read, verify, decide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from numnlg.accuracy.findings import Finding
from numnlg.accuracy.result_tables.claims import Claim, Unread
from numnlg.accuracy.result_tables.decide import Decision, decide
from numnlg.accuracy.result_tables.evidence import Verified
from numnlg.accuracy.result_tables.explain import finding_of
from numnlg.accuracy.result_tables.reading import Reader
from numnlg.accuracy.result_tables.repetition import repetitions
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import verify
from numnlg.accuracy.result_tables.weights import shipped
from numnlg.tables import Table

_WORTH_SHOWING = 0.5
"""Words that stay undecided are reported only if they are at least this likely to be a claim."""

Deciding = Callable[[Sequence[Verified], Schema], list[Decision]]


@dataclass(frozen=True)
class Checked:
    finding: Finding
    claim: Claim
    """The reading that the verdict rests on; for an undecided claim, the likeliest one."""
    sentence: str


class Checker:
    """The checker for one table. `ours` names the headers that "our model" means."""

    def __init__(
        self, table: Table, ours: Sequence[str] = (), reader: Reader | None = None, deciding: Deciding | None = None
    ) -> None:
        self.schema = Schema(table, ours)
        self._reader, self._decide = reader or shipped()[0], deciding or partial(decide, policy=shipped()[1])

    def check(self, text: str) -> list[Checked]:
        """Every claim in the text, in its order."""
        found = [Checked(finding, Unread(), finding.text) for finding in repetitions(text)]
        readings = self._reader.read(text, self.schema)
        result_of = cache(partial(verify, schema=self.schema))
        verified = [(reading, [result_of(claim) for claim, _ in reading.alternatives]) for reading in readings]
        for reading, decision in zip(readings, self._decide(verified, self.schema), strict=True):
            if decision.verdict != "unverifiable" or reading.chance >= _WORTH_SHOWING:
                finding = finding_of(text, reading, decision, self.schema)
                found.append(Checked(finding, decision.claim, text[slice(*reading.sentence)]))
        return sorted(found, key=lambda checked: (checked.finding.start, checked.finding.end))
