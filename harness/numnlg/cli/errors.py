"""`numnlg errors`: what a stored system gets wrong."""

from collections import Counter
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, SplitOption, SystemArgument
from numnlg.errors import InputError


def errors(
    name: SystemArgument,
    id: Annotated[str | None, typer.Option("--id", help="Only this example.")] = None,
    category: Annotated[str | None, typer.Option(help="Only errors of this category, such as number.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Also supported and undecided findings.")] = False,
    dataset: DatasetOption = "numericnlg",
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Show a system's outputs with their errors marked, and the evidence."""
    from numnlg.accuracy.findings import CATEGORIES
    from numnlg.cli.marked_text import print_findings, totals
    from numnlg.datasets import identify_split
    from numnlg.systems import find_system, findings_of, outputs_of

    wanted = category and category.lower().replace("-", "_").replace(" ", "_")
    if wanted and wanted not in CATEGORIES:
        raise InputError(f"There is no category '{category}'. Choose from: {', '.join(CATEGORIES)}.")
    system = find_system(name, identify_split(dataset, split))
    findings, outputs = findings_of(system), outputs_of(system)
    if id is not None:
        if id not in findings:
            raise InputError(f"{system.split} has no example '{id}'. Its ids look like '{next(iter(findings))}'.")
        findings = {id: findings[id]}
    listed = {
        example: [
            finding for finding in found if (everything or finding.is_error) and wanted in (None, finding.category)
        ]
        for example, found in findings.items()
    }
    if as_json:
        terminal.print_json(
            [
                {"id": example, "output": outputs[example], "findings": [finding.to_json() for finding in found]}
                for example, found in listed.items()
            ]
        )
        return
    for example, found in listed.items():
        if found or id:
            print(terminal.printable(f"== {example}"))
            print_findings(outputs[example], findings[example], found)
            print()
    every = [finding for found in findings.values() for finding in found]
    counts = Counter(finding.category for finding in every)
    by_category = ", ".join(f"{counts[each]} {each}" for each in CATEGORIES if counts[each]) or "none"
    print(
        terminal.printable(f"{system.label}, {len(findings)} of its outputs: {totals(every)}. Errors: {by_category}.")
    )


def register(app: typer.Typer) -> None:
    app.command()(errors)
