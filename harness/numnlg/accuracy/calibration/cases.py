"""Measuring the checker on a user's own labelled claims, in the format of `check --batch`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from numnlg.accuracy import Finding, check
from numnlg.accuracy.calibration.report import Rate
from numnlg.errors import InputError
from numnlg.runtime import progress
from numnlg.tables.batch import read_batch


def meets(expected: Mapping[str, str], text: str, findings: Sequence[Finding]) -> bool:
    """Whether the findings are what a case's `expect` asks for."""
    verdicts = {finding.verdict for finding in findings}
    if expected["verdict"] == "none":
        return not verdicts & {"supported", "contradicted"}
    if expected["verdict"] != "contradicted":
        return expected["verdict"] in verdicts and "contradicted" not in verdicts
    words = expected.get("span_overlaps", text)
    start = text.find(words)
    return any(
        finding.verdict == "contradicted"
        and finding.category == expected.get("category", finding.category)
        and finding.start < start + len(words)
        and start < finding.end
        for finding in findings
    )


def _checked_lines(path: Path, key: str) -> Iterator[tuple[dict[str, Any], list[Finding]]]:
    for item, fields in progress.track(read_batch(path), f"Checking {path.name}"):
        if item.table is None or key not in fields:
            raise InputError(f'{item.place}: a line of this file needs "rows" and "{key}".')
        yield fields, check(item.table, item.text, ours=item.ours)


def case_rates(path: Path) -> list[Rate]:
    passed = []
    for fields, findings in _checked_lines(path, "expect"):
        if not isinstance(fields["expect"], dict) or "verdict" not in fields["expect"]:
            raise InputError(f'{path}: "expect" of {fields.get("id")} needs a "verdict".')
        passed.append(meets(fields["expect"], fields["text"] or "", findings))
    return [Rate("cases", f"{path.name}: cases that come out right", sum(passed), len(passed))]


def label_rates(path: Path) -> list[Rate]:
    """For claims labelled as SciTab's are."""
    accused: Counter[str] = Counter()
    claims: Counter[str] = Counter()
    for fields, findings in _checked_lines(path, "label"):
        claims[str(fields["label"])] += 1
        accused[str(fields["label"])] += any(found.verdict == "contradicted" for found in findings)
    labels = ("refutes", "supports")
    return [
        Rate(f"scitab-all-{each}", f"{path.name}: '{each}' accused", accused[each], claims[each]) for each in labels
    ]
