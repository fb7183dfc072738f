"""`numnlg check`: the checker on anybody's table."""

import json
import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption
from numnlg.errors import InputError

if TYPE_CHECKING:
    from numnlg.accuracy import Finding
    from numnlg.tables import Table

log = logging.getLogger(__name__)

_TEXT_SUFFIXES = (".txt", ".md", ".tex")


def _dataset_table(id: str, dataset: str, split: str | None) -> "Table":
    from numnlg.datasets import find_split_of, load_split

    found = None if split else find_split_of([id])
    return (load_split(found.dataset, found.split) if found else load_split(dataset, split or "test"))[id].table


def _findings(table: "Table", text: str, ours: tuple[str, ...], classifiers: bool, place: str) -> list["Finding"]:
    from numnlg import accuracy

    for name in accuracy.unknown_headers(table, ours):
        log.warning("%s has no header '%s', so that name is not used for 'our model'.", place, name)
    return accuracy.check(table, text, ours=ours, classifiers=classifiers)


def _json_line(id: object, findings: list["Finding"], header_columns: int) -> str:
    shifted = (
        replace(found, cells=tuple((row, column + header_columns) for row, column in found.cells)) for found in findings
    )
    return json.dumps({"id": id, "findings": [finding.to_json() for finding in shifted]})


def _print(text: str, findings: list["Finding"]) -> None:
    from numnlg.cli.marked_text import print_findings, totals

    print_findings(text, findings, findings)
    print(f"\n{totals(findings)}.")


def _check_batch(
    path: Path, ours: tuple[str, ...], dataset: str, split: str | None, *, classifiers: bool, as_json: bool
) -> None:
    from numnlg.tables.batch import read_batch

    items = []
    for item, _ in read_batch(path):
        try:
            items.append((item, item.table or _dataset_table(str(item.id), dataset, split)))
        except InputError as error:
            raise InputError(f'{item.place} has no "rows", and ', error) from error
    for item, table in items:
        findings = _findings(table, item.text, item.ours or ours, classifiers, item.place)
        if as_json:
            print(_json_line(item.id, findings, item.header_columns))
        else:
            print(terminal.printable(f"== {item.place if item.id is None else item.id}"))
            _print(item.text, findings)


def _text(text: str | None, text_file: Path | None) -> str:
    from numnlg import limits
    from numnlg.files.decode import read_text

    if (text is None) == (text_file is None):
        raise InputError('Give the text once: as --text "…", or as --text-file FILE.')
    if text is not None and text.lower().endswith(_TEXT_SUFFIXES) and len(text.split()) == 1:
        raise InputError(f"--text takes the text itself. To check the file {text}, use --text-file.")
    content = read_text(text_file) if text_file else text or ""
    limits.OUTPUT_LENGTH.check(len(content), str(text_file or "The text"))
    return content


def check(
    table: Annotated[Path | None, typer.Option(help="A table: CSV, TSV, xlsx, Markdown or LaTeX.")] = None,
    id: Annotated[str | None, typer.Option("--id", help="Instead of --table, a table of the data set.")] = None,
    text: Annotated[str | None, typer.Option(help="The text to check.")] = None,
    text_file: Annotated[Path | None, typer.Option(help="Instead of --text, a file that holds it.")] = None,
    batch: Annotated[Path | None, typer.Option(help="JSON Lines, each with a table and a text.")] = None,
    caption: Annotated[
        str | None, typer.Option(help="The table's caption, such as 'Table 2: Word error rates'.")
    ] = None,
    ours: Annotated[
        list[str] | None, typer.Option(help="A header that 'our model' means. Repeat it for several.")
    ] = None,
    classifiers: Annotated[bool, typer.Option("--classifiers", help="Add the classifiers' suspect words.")] = False,
    dataset: DatasetOption = "numericnlg",
    split: Annotated[
        str | None, typer.Option(metavar="train|val|test", help="Default: the one that has the id.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a text against a table: which facts are wrong, at which word, against which cell."""
    from numnlg.tables.reading import read_table

    if [table, id, batch].count(None) != 2:
        raise InputError("Give one of --table FILE, --id ID and --batch FILE.")
    if batch:
        if (text, text_file, caption) != (None, None, None):
            raise InputError("With --batch, each line has its own text and caption. Leave those options out.")
        _check_batch(batch, tuple(ours or ()), dataset, split, classifiers=classifiers, as_json=as_json)
        return
    content = _text(text, text_file)
    read = read_table(table, caption=caption) if table else _dataset_table(id or "", dataset, split)
    findings = _findings(
        replace(read, caption=caption or read.caption), content, tuple(ours or ()), classifiers, str(table or id)
    )
    if as_json:
        print(_json_line(id or str(table), findings, 0))
    else:
        _print(content, findings)


def register(app: typer.Typer) -> None:
    app.command()(check)
