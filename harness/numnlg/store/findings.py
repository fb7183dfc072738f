"""The checker's findings, kept for each version of the checker."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from numnlg import accuracy
from numnlg.accuracy.findings import Finding
from numnlg.datasets import SplitId
from numnlg.store.connection import Store

_FIELDS = [field.name for field in fields(Finding)]
_CHOSEN = "system_id = ? AND checker = ? AND run = ?"


def checker_on(split: SplitId) -> str:
    """What today's findings on this split are kept under: the checker's version, and the data's."""
    return f"{accuracy.VERSION}|data:{split.revision}"


def _is_checked(store: Store, id: int, checker: str, run: int) -> bool:
    return bool(store.query(f"SELECT 1 FROM checks WHERE {_CHOSEN}", id, checker, run))


def load_findings(store: Store, id: int, checker: str, run: int = 1) -> list[tuple[str, Finding]] | None:
    """Each finding with its example's id; None if this checker has not seen that run of the system."""
    if not _is_checked(store, id, checker, run):
        return None
    columns = ", ".join(f'"{name}"' for name in _FIELDS)
    rows = store.query(
        f"SELECT example_id, {columns} FROM findings WHERE {_CHOSEN} ORDER BY position", id, checker, run
    )
    return [(example, Finding.from_json(dict(zip(_FIELDS, values, strict=True)))) for example, *values in rows]


def save_findings(store: Store, id: int, checker: str, findings: Mapping[str, Sequence[Finding]], run: int = 1) -> None:
    key = {"system_id": id, "checker": checker, "run": run}
    rows = [
        {**key, "example_id": example, "position": position, **finding.to_json()}
        for example, found in findings.items()
        for position, finding in enumerate(found)
    ]
    with store.transaction():
        if not _is_checked(store, id, checker, run):
            store.insert("checks", [key])
            store.insert("findings", rows)
