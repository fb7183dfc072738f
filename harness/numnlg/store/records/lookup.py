"""Finding records by name or by path."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from numnlg.datasets import SplitId
from numnlg.errors import InputError
from numnlg.runtime import settings
from numnlg.store.info import choose_by_label
from numnlg.store.records.folder import is_record, read_record, record_folders
from numnlg.store.records.record import Record


def _recorded(split: SplitId) -> list[Record]:
    records = map(read_record, record_folders(settings.submissions_dir()))
    return [record for record in records if (record.dataset, record.split) == (split.dataset, split.split)]


def find_records(names: Sequence[str], split: SplitId) -> list[Record]:
    """The records with these names or in these folders; with no name, all of the split's. There is at least one."""
    recorded = cache(_recorded)  # Read once, and not at all if only folders are named.
    found = [] if names else recorded(split)
    for name in names:
        path = Path(name)
        if folders := ([path] if is_record(path) else record_folders(path)):
            found += map(read_record, folders)
        else:
            known = recorded(split)
            found.append(known[choose_by_label(name, [each.info for each in known], f"recorded for {split}")])
    if not found:
        raise InputError(f"{settings.submissions_dir()} has no record for {split}. Name a record's folder.")
    return found
