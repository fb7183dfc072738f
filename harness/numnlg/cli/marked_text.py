"""A text with its errors marked, and the evidence below it."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from numnlg.accuracy.findings import VERDICTS, Finding
from numnlg.cli import terminal

_STYLES = {"supported": "green", "contradicted": "bold red", "unverifiable": "yellow", "suspect": "magenta"}


def print_findings(text: str, findings: Sequence[Finding], listed: Sequence[Finding]) -> None:
    """The text, with each listed error in numbered brackets so that it shows without colour, then a line for each."""
    numbers = {finding: number for number, finding in enumerate((found for found in listed if found.is_error), 1)}
    shown = terminal.printable(text.replace("\r\n", " \n"))
    marked, done = Text(), 0
    for finding in sorted(findings, key=lambda found: (found.start, found not in numbers)):
        if finding.start >= done and (finding in numbers or finding.verdict == "supported"):
            words = shown[finding.start : finding.end]
            marked.append(shown[done : finding.start])
            marked.append(f"[{words}]({numbers[finding]})" if finding in numbers else words, _STYLES[finding.verdict])
            done = finding.end
    marked.append(shown[done:].rstrip())
    out = terminal.console()
    out.print(marked, soft_wrap=True)
    if listed:
        out.print()
    for finding in listed:
        number = f"({numbers[finding]})" if finding in numbers else ""
        verdict = ", ".join(filter(None, (finding.verdict, finding.category)))
        evidence = terminal.printable(" ".join(f'"{finding.text}": {finding.explanation}'.split()))
        out.print(Text.assemble(f"{number:>5} ", (verdict, _STYLES[finding.verdict]), f" {evidence}"), soft_wrap=True)


def totals(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.verdict for finding in findings)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]) or "No claim found"
