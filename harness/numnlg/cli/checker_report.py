"""`numnlg checker-report` and `numnlg checker-train`: measuring the checker, and rebuilding its weights."""

import json
from pathlib import Path
from typing import Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import EndpointOption, JsonOption
from numnlg.cli.reader import ModelOption, ReaderSettingsOption, chosen_reader, signature_of
from numnlg.errors import InputError


def checker_report(
    cases: Annotated[Path | None, typer.Option(help="Also these cases, in the batch format with 'expect'.")] = None,
    scitab: Annotated[Path | None, typer.Option(help="Also these claims, in the batch format with 'label'.")] = None,
    recorded: Annotated[bool, typer.Option("--recorded", help="Print the report that ships with numnlg.")] = False,
    out: Annotated[Path | None, typer.Option(help="Also write the report here, as JSON.")] = None,
    reader_name: Annotated[
        str, typer.Option("--reader", metavar="learned|model|labels", help="labels gives the ceiling of a reader.")
    ] = "learned",
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    assignments: ReaderSettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure how far the checker can be trusted, on labelled texts that it has not learned from."""
    from numnlg.accuracy.calibration import CheckerReport, load_report
    from numnlg.accuracy.calibration.cases import case_rates, label_rates
    from numnlg.accuracy.calibration.sealed import ceiling_rates, sealed_rates
    from numnlg.accuracy.result_tables.corpus.sources import load_sources, missing_files
    from numnlg.files.atomic import write_text

    reader = chosen_reader(reader_name, endpoint, model, assignments, "labels")
    if reader_name != "learned" and (cases or scitab or recorded):
        raise InputError("--cases, --scitab and --recorded are for the learned reader. Leave them out, or --reader.")
    if recorded:
        report = load_report()
    else:
        own = [*(case_rates(cases) if cases else ()), *(label_rates(scitab) if scitab else ())]
        sealed = ceiling_rates(load_sources()) if reader_name == "labels" else sealed_rates(load_sources(), reader)
        report = CheckerReport((*sealed, *own))
        if missing := missing_files():
            terminal.say(f"NUMNLG_DATA lacks {', '.join(missing)}, so the texts about those tables are left out.")
    signed = (
        {} if reader_name == "learned" else {"signature": signature_of(reader.signature if reader else reader_name)}
    )
    if out:
        write_text(out, json.dumps(report.to_json() | signed, indent=2) + "\n")
    if as_json:
        terminal.print_json(report.to_json() | signed)
        return
    rows = [(rate.label, f"{rate.hits} / {rate.total}", f"{rate.percent:.1f}%") for rate in report.rates if rate.total]
    terminal.print_table(("Test", "Count", "Rate"), rows, right=(1, 2))
    if signed:
        print(terminal.printable(f"\n{signed['signature']}"))


def checker_train(
    out: Annotated[Path, typer.Option(help="Where to write the weights, a .npz file.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corpus.")] = 18,
    networks: Annotated[int, typer.Option(min=1, max=8, help="How many to train. The reader averages them.")] = 3,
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
