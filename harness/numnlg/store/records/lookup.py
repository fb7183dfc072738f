"""Finding records by name or by path, and telling which folder has the right to a name."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from numnlg.datasets import SplitId
from numnlg.errors import InputError
from numnlg.runtime import settings
from numnlg.store.info import SystemInfo, choose_by_label, likeness
from numnlg.store.records.folder import folder_name, is_record, read_claim, record_folders


def _claims(parent: Path) -> dict[Path, tuple[str, str, SystemInfo]]:
    claims = {}
    for folder in record_folders(parent):
        with suppress(InputError):  # `read_record` explains it.
            claims[folder] = read_claim(folder)
    return claims


def contested(parent: Path) -> dict[Path, str]:
    """The folders whose system has the name of another's, or one that reads alike, each with the reason.

    The name goes to the folder that is called as numnlg would call it, and of several to a baseline's, and then
    to the plainest spelling.
    """
    rivals, entitled = defaultdict(list), {}
    for folder, (dataset, split, info) in _claims(parent).items():
        rivals[dataset, split, likeness(info.label)].append(folder)
        if folder.name == folder_name(dataset, split, info):
            entitled[folder] = (info.kind == "submitted", info.label != likeness(info.label))
    reasons = {}
    for folders in (folders for folders in rivals.values() if len(folders) > 1):
        owner = min((each for each in folders if each in entitled), key=entitled.__getitem__, default=None)
        for folder in (each for each in folders if each != owner):
            other = owner or next(each for each in folders if each != folder)
            reasons[folder] = f"{folder} claims the same name as {other}. Record the system under a name of its own."
    return reasons


def _folders_in(parent: Path) -> list[Path]:
    """All that should be records, whatever they hold. One that may not be entered, such as lost+found, is none."""
    return sorted(path for path in parent.glob("[!.]*") if path.is_dir() and os.access(path, os.X_OK))


def find_records(names: Sequence[str], split: SplitId) -> list[Path]:
    """The folders with these paths, or in them, or of the systems with these names. There is at least one.

    With no name, all of the split's, and those that do not say which split they are for.
    """
    parent = settings.submissions_dir()
    claims = _claims(parent)
    known = {folder: info for folder, (*board, info) in claims.items() if board == [split.dataset, split.split]}
    found = [] if names else [folder for folder in _folders_in(parent) if folder in known or folder not in claims]
    for name in names:
        path = Path(name)
        if is_record(path):
            found.append(path)
        elif record_folders(path):
            found += _folders_in(path)
        else:
            infos = list({info.label: info for info in known.values()}.values())
            label = infos[choose_by_label(name, infos, f"recorded for {split}")].label
            found += [folder for folder, info in known.items() if info.label == label]
    if not found:
        raise InputError(f"{parent} has no record for {split}. Name a record's folder.")
    return found
