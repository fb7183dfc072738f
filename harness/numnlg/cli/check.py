"""`numnlg check`: the checker on anybody's table and text, or on a whole paper."""

import json
import logging
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, EndpointOption, JsonOption
from numnlg.cli.reader import ModelOption, ReaderOption, ReaderSettingsOption, chosen_reader, signature_of
from numnlg.cli.results import mention_caveats
from numnlg.errors import InputError

if TYPE_CHECKING:
    from numnlg.accuracy import Finding
    from numnlg.accuracy.result_tables.model_reader import ModelReader
    from numnlg.tables import Table

log = logging.getLogger(__name__)

_TEXT_SUFFIXES = (".txt", ".md", ".tex")


class FailOn(StrEnum):
    CONTRADICTED = "contradicted"
    UNVERIFIABLE = "unverifiable"
    """That, or `contradicted`."""


@dataclass(frozen=True)
class _Checking:
    classifiers: bool
    reader: "ModelReader | None"

    @property
    def signed(self) -> dict[str, str]:
        return {"signature": signature_of(self.reader.signature)} if self.reader else {}


def _dataset_table(id: str, dataset: str, split: str | None) -> "Table":
    from numnlg.datasets import find_split_of, load_split

    found = None if split else find_split_of([id], dataset)
    return (load_split(found.dataset, found.split) if found else load_split(dataset, split or "test"))[id].table


def _mention_caveats(ids: list[str], dataset: str) -> None:
    from numnlg.datasets import find_split_of

    if ids and (found := find_split_of(ids, dataset)):
        mention_caveats(found)


def _warn_of_doubts(table: "Table", place: str) -> None:
    from numnlg.tables.showing import doubt_messages

    for message in doubt_messages(table, place):
        log.warning("%s", message)


def _show(table: "Table", title: str, *, beside_json: bool) -> None:
    from numnlg.cli.marked_text import print_table_as_read

    with redirect_stdout(sys.stderr if beside_json else sys.stdout):
        print_table_as_read(table, title)


def _findings(table: "Table", text: str, ours: tuple[str, ...], how: _Checking, place: str) -> list["Finding"]:
    from numnlg import accuracy

    _warn_of_doubts(table, place)
    for name in accuracy.unknown_headers(table, ours):
        log.warning("%s has no header '%s', so that name is not used for 'our model'.", place, name)
    return accuracy.check(table, text, ours=ours, classifiers=how.classifiers, reader=how.reader)


def _json_line(id: object, findings: list["Finding"], header_columns: int, how: _Checking) -> str:
    shifted = (
        replace(found, cells=tuple((row, column + header_columns) for row, column in found.cells)) for found in findings
    )
    return json.dumps({"id": id, "findings": [finding.to_json() for finding in shifted], **how.signed})


def _print(text: str, findings: list["Finding"]) -> None:
    from numnlg.cli.marked_text import print_findings, totals

    print_findings(text, findings, findings)
    print(f"\n{totals(findings)}.")


def _check_batch(
    path: Path, ours: tuple[str, ...], dataset: str, split: str | None, how: _Checking, *, show: bool, as_json: bool
) -> list["Finding"]:
    from numnlg.tables.batch import read_batch

    items = []
    for item, _ in read_batch(path):
        try:
            items.append((item, item.table or _dataset_table(str(item.id), dataset, split)))
        except InputError as error:
            raise InputError(f'{item.place} has no "rows", and ', error) from error
    _mention_caveats([str(item.id) for item, _ in items if not item.table], dataset)
    if how.reader:
        how.reader.read_ahead((table, item.text, item.ours or ours) for item, table in items)
    every = []
    for item, table in items:
        findings = _findings(table, item.text, item.ours or ours, how, item.place)
        every += findings
        if not as_json:
            print(terminal.printable(f"== {item.place if item.id is None else item.id}"))
        if show:
            _show(table, table.caption, beside_json=as_json)
        if as_json:
            print(_json_line(item.id, findings, item.header_columns, how))
        else:
            _print(item.text, findings)
    return every


def _check_paper(
    path: Path, ours: tuple[str, ...], how: _Checking, *, show: bool, every: bool, as_json: bool
) -> list["Finding"]:
    from numnlg.cli.marked_text import print_paper
    from numnlg.papers import check_paper, read_paper

    checked = check_paper(read_paper(path), ours=ours, classifiers=how.classifiers, reader=how.reader)
    for each in checked.paper.tables if show else ():
        if each.table:
            _show(each.table, f"{each.name} ({each.file}:{each.line}): {each.table.caption}", beside_json=as_json)
    for warning in checked.warnings:
        log.warning("%s", warning)
    if as_json:
        terminal.print_json(checked.to_json() | how.signed)
    else:
        print_paper(checked, every=every)
    return [each.finding for each in checked.findings]


def _exit_if(fail_on: FailOn | None, findings: Iterable["Finding"]) -> None:
    if fail_on and any(finding.verdict in (fail_on, FailOn.CONTRADICTED) for finding in findings):
        raise typer.Exit(1)


def _text(text: str | None, text_file: Path | None) -> str:
    from numnlg import limits
    from numnlg.files.decode import decode, read_bytes

    if (text is None) == (text_file is None):
        raise InputError('Give the text once: as --text "…", or as --text-file FILE.')
    if text is not None and text.lower().endswith(_TEXT_SUFFIXES) and len(text.split()) == 1:
        raise InputError(f"--text takes the text itself. To check the file {text}, use --text-file.")
    content = decode(read_bytes(text_file), str(text_file), keep_line_ends=True) if text_file else text or ""
    limits.OUTPUT_LENGTH.check(len(content), str(text_file or "The text"))
    return content


def check(
    paper: Annotated[
        Path | None,
        typer.Argument(help="A whole paper: its main LaTeX file, a Markdown file, or a zip of its sources."),
    ] = None,
    table: Annotated[Path | None, typer.Option(help="A table: CSV, TSV, xlsx, Markdown, HTML or LaTeX.")] = None,
    which: Annotated[
        str | None, typer.Option(metavar="N|LABEL", help="Which of several tables or sheets in --table, from 1.")
    ] = None,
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
    show_table: Annotated[bool, typer.Option("--show-table", help="Print each table as it was read.")] = False,
    every: Annotated[bool, typer.Option("--all", help="For a paper, list every claim, not only the errors.")] = False,
    fail_on: Annotated[
        FailOn | None, typer.Option(help="Exit with 1 if a claim has this verdict, or is contradicted.")
    ] = None,
    dataset: DatasetOption = "numericnlg",
    split: Annotated[
        str | None, typer.Option(metavar="train|val|test", help="Default: the one that has the id.")
    ] = None,
    reader_name: ReaderOption = "learned",
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    assignments: ReaderSettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a paper, or a text against a table: which facts are wrong, at which word, against which cell."""
    from numnlg.tables.reading import read_table

    names = tuple(ours or ())
    how = _Checking(classifiers, chosen_reader(reader_name, endpoint, model, assignments))
    if [paper, table, id, batch].count(None) != 3:
        raise InputError("Give one of a paper's file, --table FILE, --id ID and --batch FILE.")
    if which is not None and not table:
        raise InputError("--which chooses among the tables of --table FILE. Leave it out.")
    if (paper or batch) and (text, text_file, caption) != (None, None, None):
        whose = "A paper has" if paper else "With --batch, each line has"
        raise InputError(f"{whose} its own text and caption. Leave those options out, or name a table with --table.")
    if paper:
        findings = _check_paper(paper, names, how, show=show_table, every=every, as_json=as_json)
    elif batch:
        findings = _check_batch(batch, names, dataset, split, how, show=show_table, as_json=as_json)
    else:
        only_shown = show_table and (text, text_file) == (None, None)
        content = "" if only_shown else _text(text, text_file)
        read = read_table(table, caption=caption, which=which) if table else _dataset_table(id or "", dataset, split)
        _mention_caveats([id] if id else [], dataset)
        read = replace(read, caption=caption or read.caption)
        if show_table:
            _show(read, read.caption, beside_json=as_json)
        findings = _findings(read, content, names, how, str(table or id))
        if as_json:
            print(_json_line(id or str(table), findings, 0, how))
        elif not only_shown:
            _print(content, findings)
    if how.signed and not as_json:
        print(terminal.printable(how.signed["signature"]))
    _exit_if(fail_on, findings)


def register(app: typer.Typer) -> None:
    app.command()(check)
