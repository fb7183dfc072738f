"""The accuracy checker: which facts are wrong, at which word, against which cell."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING

from numnlg.accuracy.classifiers import SentenceClassifiers
from numnlg.accuracy.findings import Finding
from numnlg.errors import require_type
from numnlg.tables import Table

if TYPE_CHECKING:
    import pandas as pd

    from numnlg.accuracy.result_tables.reading import Reader

__all__ = ["VERSION", "Finding", "check", "unknown_headers"]

VERSION = 3
"""Of the checker for result tables, and so of the accuracy metric. Raise it whenever any finding changes."""


def check(
    table: "Table | pd.DataFrame | str | PathLike[str]",
    text: str,
    *,
    caption: str | None = None,
    ours: Sequence[str] = (),
    classifiers: bool | SentenceClassifiers = False,
    reader: "Reader | None" = None,
) -> list[Finding]:
    """Check a text's claims against a table. The findings are in the order of the text, and index `table.rows`.

    The table may also be text or a path, as `read_table` takes them, or a DataFrame, whose `iloc` the findings then
    index. `caption` replaces the table's own.

    `ours` names the headers that "our model" means, where the table does not say. With `classifiers`, words in
    sentences that the checker left undecided may also be flagged as `suspect`; pass the result of
    `result_tables.suspects.train_classifiers` to use classifiers that have learned from further sentences.

    Another `reader`, such as a `ModelReader`, gives one reading of each claim, and its findings have no probability.

    >>> table = "Model,F1\\nBase,80.1\\nOurs,82.4"
    >>> [(found.text, found.verdict, found.explanation) for found in check(table, "Ours reaches 84.2 F1.")]
    [('84.2', 'contradicted', 'F1 of Ours is 82.4')]
    """
    from numnlg.accuracy.result_tables.checker import Checker
    from numnlg.accuracy.result_tables.outright import decide_outright
    from numnlg.tables.frames import as_table

    require_type(text, str, "The text", "Give one string, and call `check` once for each text.")
    names = [ours] if isinstance(ours, str) else ours
    require_type(names, list | tuple, "`ours`", "Give a header, or a list of them.")
    read, shift = as_table(table, caption)
    if not hasattr(reader, "signature"):
        require_type(reader, type(None), "`reader`", "Give a `numnlg.ModelReader`, or leave it out.")
    checker = Checker(read, list(map(str, names)), reader, deciding=decide_outright if reader else None)
    findings = [checked.finding for checked in checker.check(text)]
    if shift:
        findings = [replace(each, cells=tuple((row, at + shift) for row, at in each.cells)) for each in findings]
    if classifiers:
        from numnlg.accuracy.result_tables.suspects import classifiers_version, default_classifiers, suspects

        trained = default_classifiers(classifiers_version()) if classifiers is True else classifiers
        findings = sorted([*findings, *suspects(text, findings, trained)], key=lambda finding: finding.start)
    return findings


def unknown_headers(table: Table, names: Sequence[str]) -> list[str]:
    """Those of the names that match no header, and so cannot stand for "our model"."""
    from numnlg.accuracy.result_tables.schema import AXES, Schema

    if not names:
        return []
    schema = Schema(table)
    return [name for name in names if not any(schema.named(axis, [name]) for axis in AXES)]
