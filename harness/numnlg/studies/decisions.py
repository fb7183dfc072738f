"""What a rater did with each of the checker's findings, read from the marks that they left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from numnlg.accuracy.findings import Finding
from numnlg.studies.answers import Mark

Action = Literal["accepted", "changed", "rejected", "added"]
ACTIONS: tuple[Action, ...] = get_args(Action)


@dataclass(frozen=True)
class Decision:
    action: Action
    finding: Finding | None
    mark: Mark | None


def decisions(shown: Sequence[Finding], marks: Sequence[Mark]) -> list[Decision]:
    """`changed` is another category or span; another correction alone leaves a finding accepted.

    A mark that joins several findings changes each of them. Only a finding that no mark touches is rejected.
    """
    open_findings = [finding for finding in shown if finding.is_error]
    made = []
    for mark in marks:
        touched = [each for each in open_findings if each.start < mark.end and mark.start < each.end]
        if not touched:
            made.append(Decision("added", None, mark))
        for finding in touched:
            open_findings.remove(finding)
            same = (finding.start, finding.end, finding.category) == (mark.start, mark.end, mark.category)
            made.append(Decision("accepted" if same else "changed", finding, mark))
    return made + [Decision("rejected", finding, None) for finding in open_findings]
