"""What the checker prints: a text with its errors marked, a paper's errors, and a table as it was read."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from numnlg.accuracy.findings import VERDICTS, Finding
from numnlg.cli import terminal
from numnlg.tables import Table
from numnlg.tables.showing import as_read

if TYPE_CHECKING:
    from numnlg.papers import PaperCheck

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
        out.print(_evidence(f"{number:>5} ", finding), soft_wrap=True)


def _evidence(before: str, finding: Finding, after: str = "") -> Text:
    verdict = ", ".join(filter(None, (finding.verdict, finding.category)))
    evidence = terminal.printable(" ".join(f'"{finding.text}": {finding.explanation} {after}'.split()))
    return Text.assemble(terminal.printable(before), (verdict, _STYLES[finding.verdict]), f" {evidence}")


def print_paper(checked: "PaperCheck", *, every: bool) -> None:
    """A line for each error, or for `every` claim, that starts with `file:line:` as editors expect."""
    out = terminal.console()
    listed = [each for each in checked.findings if every or each.finding.verdict in ("contradicted", "suspect")]
    for each in listed:
        out.print(_evidence(f"{each.file}:{each.line}: ", each.finding, f"({each.table.name})"), soft_wrap=True)
    paper = checked.paper
    counts = ((len(paper.paragraphs), "paragraph"), (sum(each.table is not None for each in paper.tables), "table"))
    sizes = " and ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts)
    print("\n" * bool(listed) + f"{totals([each.finding for each in checked.findings])}, in {sizes}.")


def print_table_as_read(table: Table, title: str) -> None:
    if title:
        print(terminal.printable(title))
    terminal.print_table(*as_read(table))
    print()


def totals(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.verdict for finding in findings)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]) or "No claim found"
