"""Finding, identifying and loading a split."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path

from numnlg.datasets.dataset import LOCAL, Dataset
from numnlg.datasets.download import ensure_dataset_files
from numnlg.datasets.keeping import keep_file, keep_own_split
from numnlg.datasets.own import NAME
from numnlg.datasets.registry import dataset_names, get_dataset, installed_datasets
from numnlg.datasets.split import REFERENCES, Split, SplitId
from numnlg.errors import InputError, NumnlgError, require_type
from numnlg.runtime.settings import DEFAULT_DATASET
from numnlg.tables import Table

log = logging.getLogger(__name__)


def _choose(kind: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {kind} '{value}'. Choose from: {', '.join(choices)}.")


def _having(dataset: str, split: str) -> Dataset:
    found = get_dataset(dataset)
    _choose("split", split, found.splits)
    return found


def split_paths(dataset: str, split: str) -> list[Path]:
    """Where the files of a split are, or would be."""
    return _having(dataset, split).paths(split)


def is_known(dataset: str, split: str) -> bool:
    """Whether there is such a split. A store or a record may name one whose plug-in is not installed."""
    with suppress(InputError):
        return bool(_having(dataset, split))
    return False


def is_present(dataset: str, split: str) -> bool:
    """Whether the split can be loaded without a download."""
    return _having(dataset, split).is_present(split)


def identify_split(dataset: str = DEFAULT_DATASET, split: str = "test", reference: str = REFERENCES[0]) -> SplitId:
    """The identity of a split, without loading or downloading it. `dataset` is a name, never a path."""
    _choose("reference", reference, REFERENCES)
    return SplitId(dataset, split, _having(dataset, split).revision(split), reference)


def caveats(split: SplitId) -> list[str]:
    """What to say wherever the checker's scores or findings on this split are shown."""
    dataset = installed_datasets().get(split.dataset)
    return [caveat] if dataset and (caveat := dataset.caveat(split.split)) else []


@lru_cache(maxsize=16)
def _parsed(id: SplitId, paths: tuple[Path, ...], modified: tuple[int, ...]) -> Split:
    examples = tuple(get_dataset(id.dataset).read(id.split, paths))
    repeated = [each for each, count in Counter(example.id.casefold() for example in examples).items() if count > 1]
    if repeated or not examples:
        fault = f"repeats the id '{repeated[0]}'" if repeated else "has no examples"
        raise InputError(f"{id} {fault}. Check its files, in {paths[0].parent}.")
    if id.revision.startswith(LOCAL):
        log.warning("Your copy of %s differs from the published one, so its scores get signatures of their own.", id)
    if id.reference == "description":
        examples = tuple(replace(example, reference=example.description) for example in examples)
    return Split(id, examples)


def _load(id: SplitId) -> Split:
    paths = tuple(split_paths(id.dataset, id.split))
    # The times are in the cache's key because a damaged download has the same id as the file that replaces it.
    return _parsed(id, paths, tuple(path.stat().st_mtime_ns for path in paths))


def load_split(
    dataset: str | PathLike[str] = DEFAULT_DATASET, split: str = "test", reference: str = REFERENCES[0]
) -> Split:
    """Load a split, downloading it on first use. `dataset` is a name, or the path of your own JSON Lines file.

    With `reference="description"` the references are the whole paragraphs, as in some other toolkits.
    """
    found = _having(dataset_name(dataset), split)
    ensure_dataset_files(found, found.files(split))
    return _load(identify_split(found.name, split, reference))


def keep_split(split: Split) -> None:
    """Make sure that the split's id leads to these examples, as its board needs. One made in Python is kept."""
    id = split.id
    if id.dataset not in installed_datasets():
        keep_own_split(split)
        return
    is_this_copy = is_present(id.dataset, id.split) and identify_split(id.dataset, id.split) == id
    if is_this_copy and list(_load(id)) != list(split):
        raise InputError(
            f"These {len(split)} examples are not those of {id}, so they cannot be on its board. For a board of "
            "their own, give the split another data set's name, as in `SplitId('my-tables', 'test', 'v1')`."
        )


def find_split_of(ids: Sequence[str], first: str = DEFAULT_DATASET) -> SplitId | None:
    """The split on this machine that holds most of these ids, if any holds one. Downloads nothing.

    The data set `first` is preferred. No other of the user's own is searched, since those may well share ids.
    """
    wanted = set(ids)
    names = dict.fromkeys((first, *installed_datasets()))
    datasets = [get_dataset(name) for name in names if name in dataset_names()]
    found = {}
    for dataset, split in ((each, split) for each in datasets for split in each.splits[::-1] if each.is_present(split)):
        try:
            loaded = _load(identify_split(dataset.name, split))
        except NumnlgError:
            continue
        if (count := len(wanted.intersection(loaded.ids))) == len(wanted):
            return loaded.id
        if count:
            found[loaded.id] = count
    return max(found, key=found.__getitem__, default=None)


def _published_table(id: str) -> Table | None:
    found = find_split_of([id])
    return _load(found)[id].table if found else None


def dataset_name(dataset: str | PathLike[str]) -> str:
    """The name of a data set that is given by its name or by its file. A file is read, and kept in the home."""
    require_type(dataset, str | PathLike, "The data set", "Give its name, or the path of your own JSON Lines file.")
    if isinstance(dataset, str) and (NAME.fullmatch(dataset) or not dataset.strip()):
        return dataset
    from numnlg.datasets.own_file import read_splits

    path = Path(dataset).expanduser()
    return keep_file(path, read_splits(path, _published_table))
