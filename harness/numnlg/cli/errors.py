"""`numnlg errors`: what a system, a record or a file of outputs gets wrong."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, EndpointOption, JsonOption, SplitOption
from numnlg.cli.reader import ModelOption, ReaderOption, ReaderSettingsOption, chosen_reader, signature_of
from numnlg.cli.sources import CleanOption, ColumnOption, PartialOption, RawOption, SourceArgument, find_sources
from numnlg.errors import InputError
from numnlg.runtime.settings import DEFAULT_DATASET

if TYPE_CHECKING:
    from numnlg.accuracy import Finding
    from numnlg.accuracy.result_tables.model_reader import ModelReader
    from numnlg.datasets import Split


def _read_by(reader: "ModelReader", split: "Split", outputs: dict[str, str]) -> dict[str, list["Finding"]]:
    from numnlg.accuracy import check

    reader.read_ahead((split[id].table, text, ()) for id, text in outputs.items())
    return {id: check(split[id].table, text, reader=reader) for id, text in outputs.items()}


def errors(
    context: typer.Context,
    name: SourceArgument,
    id: Annotated[str | None, typer.Option("--id", help="Only this example.")] = None,
    category: Annotated[str | None, typer.Option(help="Only errors of this category, such as number.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Also supported and undecided findings.")] = False,
    run: Annotated[int | None, typer.Option(metavar="N", help="Only this one of several runs, from 1.")] = None,
    column: ColumnOption = None,
    clean: CleanOption = False,
    raw: RawOption = False,
    partial: PartialOption = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    reader_name: ReaderOption = "learned",
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    assignments: ReaderSettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the outputs of a system, a record or a file with their errors marked, and the evidence."""
    from numnlg.accuracy.findings import CATEGORIES
    from numnlg.cli.marked_text import print_findings, totals

    wanted = category and category.lower().replace("-", "_").replace(" ", "_")
    if wanted and wanted not in CATEGORIES:
        raise InputError(f"There is no category '{category}'. Choose from: {', '.join(CATEGORIES)}.")
    reader = chosen_reader(reader_name, endpoint, model, assignments)
    signed = {"signature": signature_of(reader.signature)} if reader else {}
    [source] = find_sources(context, [name], dataset, split, column=column, clean=clean, raw=raw, partial=partial)
    rows, summaries = [], []
    for number in range(1, source.runs + 1) if run is None else [run]:
        outputs, which = source.outputs(number), f", run {number}" * (source.runs > 1)
        if id is not None and id not in outputs:
            raise InputError(f"{source.label} has no example '{id}'. Its ids look like '{next(iter(outputs))}'.")
        chosen = outputs if id is None else {id: outputs[id]}
        findings = _read_by(reader, source.load_split(), chosen) if reader else source.findings(number, list(chosen))
        for example, found in findings.items():
            listed = [each for each in found if (everything or each.is_error) and wanted in (None, each.category)]
            row = {"id": example, "run": number, "output": outputs[example], **signed}
            rows.append({**row, "findings": [each.to_json() for each in listed]})
            if (listed or id) and not as_json:
                print(terminal.printable(f"== {example}{which}"))
                print_findings(outputs[example], found, listed)
                print()
        every = [finding for found in findings.values() for finding in found]
        counts = Counter(finding.category for finding in every)
        by_category = ", ".join(f"{counts[each]} {each}" for each in CATEGORIES if counts[each]) or "none"
        summaries.append(
            f"{source.label}{which}, {len(findings)} of its outputs: {totals(every)}. Errors: {by_category}."
        )
    if as_json:
        terminal.print_json(rows)
    else:
        print(*map(terminal.printable, [*summaries, *signed.values()]), sep="\n")


def register(app: typer.Typer) -> None:
    app.command()(errors)
