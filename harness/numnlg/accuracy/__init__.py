"""The accuracy checker: which facts are wrong, at which word, against which cell."""

from collections.abc import Sequence

from numnlg.accuracy.classifiers import SentenceClassifiers
from numnlg.accuracy.findings import Finding
from numnlg.tables import Table

__all__ = ["VERSION", "Finding", "check", "unknown_headers"]

VERSION = 3
"""Of the checker for result tables, and so of the accuracy metric. Raise it whenever any finding changes."""


def check(
    table: Table, text: str, *, ours: Sequence[str] = (), classifiers: bool | SentenceClassifiers = False
) -> list[Finding]:
    """Check a text's claims against a table. The findings are in the order of the text, and index `table.rows`.

    `ours` names the headers that "our model" means, where the table does not say. With `classifiers`, words in
    sentences that the checker left undecided may also be flagged as `suspect`; pass the result of
    `result_tables.suspects.train_classifiers` to use classifiers that have learned from further sentences.

    >>> from numnlg.tables.reading import read_table
    >>> table = read_table("Model,F1\\nBase,80.1\\nOurs,82.4")
    >>> [(found.text, found.verdict, found.explanation) for found in check(table, "Ours reaches 84.2 F1.")]
    [('84.2', 'contradicted', 'F1 of Ours is 82.4')]
    """
    from numnlg.accuracy.result_tables.checker import Checker

    findings = [checked.finding for checked in Checker(table, [ours] if isinstance(ours, str) else ours).check(text)]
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
