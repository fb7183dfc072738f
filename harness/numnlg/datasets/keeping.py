"""Giving a user's own data a name, and keeping it under that name."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from numnlg.datasets.own import NAME, OwnDataset, split_entry
from numnlg.datasets.registry import installed_datasets
from numnlg.datasets.sources import sources
from numnlg.datasets.split import SPLITS, Example, Split
from numnlg.errors import InputError
from numnlg.runtime import settings

_LONGEST_STEM = 50


def _lock() -> FileLock:
    """Or two processes could take one name for different files."""
    return FileLock(settings.home() / "datasets" / ".lock")


def _names_for(path: Path) -> Iterator[str]:
    """The file's stem, and then the stem with a mark of the path, for where another data set has that."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", path.stem.lower()).strip("-_")[:_LONGEST_STEM] or "tables"
    if stem not in (*installed_datasets(), *sources()):
        yield stem
    yield f"{stem}-{hashlib.sha256(bytes(path)).hexdigest()[:6]}"


def _home_of(path: Path, entries: Mapping[str, Any]) -> OwnDataset:
    candidates = [OwnDataset(name) for name in _names_for(path)]
    # The same file, changed or not; then the same examples in a file that was moved or copied; then a free name.
    matches = (
        *(each for each in candidates if each.origin == str(path)),
        *(each for each in candidates if each.entries == entries),
        *(each for each in candidates if not each.entries),
    )
    return next(iter(matches), candidates[-1])


def keep_file(path: Path, splits: Mapping[str, Sequence[Example]]) -> str:
    """Keep the examples that were read from a file, and return the name of their data set."""
    entries = {split: split_entry(examples) for split, examples in splits.items()}
    place = path.resolve()
    with _lock():
        dataset = _home_of(place, entries)
        is_copy = dataset.entries == entries and dataset.origin and Path(dataset.origin).exists()
        dataset.keep(dataset.origin if is_copy else str(place), entries)
    return dataset.name


def keep_own_split(split: Split) -> None:
    """Keep a split that was made in Python, so that the commands and the app can reach what is stored for it."""
    name = split.id.dataset
    if not NAME.fullmatch(name) or split.id.split not in SPLITS:
        raise InputError(
            f"{split.id} cannot have a board. Name the data set with letters, digits, - and _, "
            f"and call the split one of: {', '.join(SPLITS)}."
        )
    entry = split_entry(split.examples, split.id.revision)
    with _lock():
        dataset = OwnDataset(name)
        if dataset.entries.get(split.id.split) == entry:
            return
        if dataset.origin:
            raise InputError(
                f"The data set '{name}' is the file {dataset.origin}, whose examples are not these. "
                "Load that file again, or give this split's data set another name."
            )
        if split.id.split in dataset.splits and dataset.revision(split.id.split) == split.id.revision:
            raise InputError(
                f"{split.id} has other examples under the revision '{split.id.revision}', so scores on the two could "
                "not be told apart. Give this split another revision, or its data set another name."
            )
        dataset.keep(None, {**dataset.entries, split.id.split: entry})
