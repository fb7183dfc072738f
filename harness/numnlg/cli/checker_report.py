"""`numnlg checker-report`: how far the checker can be trusted."""

import json
from pathlib import Path
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption


def checker_report(
    cases: Annotated[Path | None, typer.Option(help="Cases in the batch format, each with 'expect'.")] = None,
    scitab: Annotated[Path | None, typer.Option(help="SciTab claims in the batch format, each with 'label'.")] = None,
    seed: Annotated[int, typer.Option(help="The seed of the corruptions.")] = 0,
    recorded: Annotated[bool, typer.Option("--recorded", help="Print the report that ships with numnlg.")] = False,
    out: Annotated[Path | None, typer.Option(help="Also write the report here, as JSON.")] = None,
    dataset: DatasetOption = "numericnlg",
    as_json: JsonOption = False,
) -> None:
    """Measure how far the checker can be trusted, on the val references and on labelled claims."""
    from numnlg.accuracy.calibration import CheckerReport, load_report, measure
    from numnlg.datasets import load_split
    from numnlg.files.atomic import write_text

    if recorded:
        report = load_report()
    else:
        labelled = (measure.case_rates(cases) if cases else [], measure.scitab_rates(scitab) if scitab else [])
        report = CheckerReport((*labelled[0], *measure.reference_rates(load_split(dataset, "val"), seed), *labelled[1]))
    if out:
        write_text(out, json.dumps(report.to_json(), indent=2) + "\n")
    if as_json:
        terminal.print_json(report.to_json())
        return
    verdicts = {True: "met", False: "MISSED", None: ""}
    rows = [
        (rate.label, f"{rate.hits} / {rate.total}", f"{rate.percent:.1f}%", rate.bar, verdicts[rate.met])
        for rate in report.rates
        if rate.total
    ]
    terminal.print_table(("Test", "Count", "Rate", "Bar", ""), rows, right=(1, 2))


def register(app: typer.Typer) -> None:
    app.command()(checker_report)
