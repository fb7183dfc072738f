"""Writing a system's record."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from numnlg.datasets import Split, SplitId
from numnlg.errors import InputError
from numnlg.records import read_record
from numnlg.records.folder import folder_name, write_record
from numnlg.records.record import make_record
from numnlg.store import open_store
from numnlg.store.results import load_results
from numnlg.system import SavedResult, System, SystemInfo


def record_path(parent: Path, split: SplitId, info: SystemInfo) -> Path:
    existing = next(path for path in (parent.absolute(), *parent.absolute().parents) if path.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        cause = "cannot be written" if existing.is_dir() else "is a file"
        raise InputError(f"{existing} {cause}. --record takes the folder that holds the records, such as submissions.")
    return parent / folder_name(split.dataset, split.split, info)


def recorded_hash(folder: Path) -> str | None:
    """The hash of the outputs that the folder records; None where it holds no readable record."""
    try:
        return read_record(folder).outputs_hash
    except InputError:
        return None


def saved_results(system: System) -> list[SavedResult]:
    with open_store() as store:
        return load_results(store, [system.id], list(system.signatures.values()))[system.id]


def record_system(
    folder: Path, split: Split, info: SystemInfo, outputs: Mapping[str, str], results: Sequence[SavedResult]
) -> None:
    write_record(folder, make_record(split, info, outputs, results))
