"""`numnlg checker-report` and `numnlg checker-train`: measuring the checker, and rebuilding its weights."""

import json
from pathlib import Path
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import JsonOption


def checker_report(
    cases: Annotated[Path | None, typer.Option(help="Also these cases, in the batch format with 'expect'.")] = None,
    scitab: Annotated[Path | None, typer.Option(help="Also these claims, in the batch format with 'label'.")] = None,
    recorded: Annotated[bool, typer.Option("--recorded", help="Print the report that ships with numnlg.")] = False,
    out: Annotated[Path | None, typer.Option(help="Also write the report here, as JSON.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure how far the checker can be trusted, on labelled texts that it has not learned from."""
    from numnlg.accuracy.calibration import CheckerReport, load_report
    from numnlg.accuracy.calibration.cases import case_rates, label_rates
    from numnlg.accuracy.calibration.sealed import sealed_rates
    from numnlg.accuracy.result_tables.corpus.sources import load_sources, missing_files
    from numnlg.files.atomic import write_text

    if recorded:
        report = load_report()
    else:
        own = [*(case_rates(cases) if cases else ()), *(label_rates(scitab) if scitab else ())]
        report = CheckerReport((*sealed_rates(load_sources()), *own))
        if missing := missing_files():
            terminal.say(f"NUMNLG_DATA lacks {', '.join(missing)}, so the texts about those tables are left out.")
    if out:
        write_text(out, json.dumps(report.to_json(), indent=2) + "\n")
    if as_json:
        terminal.print_json(report.to_json())
        return
    rows = [(rate.label, f"{rate.hits} / {rate.total}", f"{rate.percent:.1f}%") for rate in report.rates if rate.total]
    terminal.print_table(("Test", "Count", "Rate"), rows, right=(1, 2))


def checker_train(
    out: Annotated[Path, typer.Option(help="Where to write the weights, a .npz file.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corpus.")] = 16,
    networks: Annotated[int, typer.Option(min=1, help="How many to train. The reader averages them.")] = 2,
    seed: Annotated[int, typer.Option(min=0, help="Of the starting weights and the order of the texts.")] = 0,
) -> None:
    """Rebuild the checker's weights from the labelled texts in data/checker. For maintainers."""
    from numnlg.errors import UnavailableError
    from numnlg.files.atomic import check_folder
    from numnlg.runtime.extras import require_extra

    require_extra("neural", "Training the checker")
    check_folder(out.parent, "--out")
    from numnlg.accuracy.result_tables.corpus.sources import load_sources, missing_files
    from numnlg.accuracy.result_tables.corpus.texts import open_texts
    from numnlg.accuracy.result_tables.learning.rebuild import rebuild

    if missing := missing_files():
        raise UnavailableError(
            f"Most labelled texts are about tables in {', '.join(missing)}. Put these in NUMNLG_DATA."
        )
    weights = rebuild(open_texts(load_sources()), epochs, seed, networks)
    weights.save(out)
    terminal.say(f"Wrote {out}. The checker accuses from a probability of {weights.policy.accuse_at}.")


def register(app: typer.Typer) -> None:
    for command in (checker_report, checker_train):
        app.command()(command)
