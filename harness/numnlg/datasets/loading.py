"""Finding, identifying and loading a split."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from numnlg.datasets.download import ensure_files
from numnlg.datasets.sources import blob_id, sources
from numnlg.datasets.split import DATASETS, REFERENCES, SPLITS, Split, SplitId
from numnlg.errors import InputError, NumnlgError
from numnlg.runtime import settings

log = logging.getLogger(__name__)


def _choose(kind: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {kind} '{value}'. Choose from: {', '.join(choices)}.")


def split_paths(dataset: str, split: str) -> tuple[Path, Path]:
    """Where the tables and the descriptions of a split are, or would be."""
    _choose("data set", dataset, DATASETS)
    _choose("split", split, SPLITS)
    folder = (settings.bundled("data") if dataset == "sample" else settings.data_dir()) / dataset
    return folder / f"table_{split}.json", folder / f"table_desc_{split}.json"


def is_present(dataset: str, split: str) -> bool:
    """Whether the split can be loaded without a download."""
    return all(path.is_file() for path in split_paths(dataset, split))


def _revision(dataset: str, split: str) -> str:
    paths = split_paths(dataset, split)
    source = sources().get(dataset)
    # A download is verified whenever it is loaded, so only the user's own copy can differ from the pinned commit.
    if source and not (settings.existing_data() and is_present(dataset, split)):
        return source.commit[:7]
    contents = [path.read_bytes() for path in paths]
    if source and all(source.is_published(path.name, content) for path, content in zip(paths, contents, strict=True)):
        return source.commit[:7]
    return ("local-" if source else "") + blob_id(b"".join(contents).replace(b"\r\n", b"\n"))[:7]


def identify_split(dataset: str = "numericnlg", split: str = "test", reference: str = REFERENCES[0]) -> SplitId:
    """The identity of a split, without loading or downloading it."""
    _choose("reference", reference, REFERENCES)
    return SplitId(dataset, split, _revision(dataset, split), reference)


@lru_cache(maxsize=8)
def _parsed(id: SplitId, tables: Path, descriptions: Path, modified: tuple[int, ...]) -> Split:
    from numnlg.datasets.numericnlg_format import read_examples

    examples = read_examples(tables, descriptions)
    if id.revision.startswith("local-"):
        log.warning("Your copy of %s differs from the published one, so its scores get signatures of their own.", id)
    if id.reference == "description":
        examples = tuple(replace(example, reference=example.description) for example in examples)
    return Split(id, examples)


def _load(id: SplitId) -> Split:
    paths = split_paths(id.dataset, id.split)
    # The times are in the cache's key because a damaged download has the same id as the file that replaces it.
    return _parsed(id, *paths, tuple(path.stat().st_mtime_ns for path in paths))


def load_split(dataset: str = "numericnlg", split: str = "test", reference: str = REFERENCES[0]) -> Split:
    """Load a split, downloading it on first use.

    With `reference="description"` the references are the whole paragraphs, as in some other toolkits.
    """
    paths = split_paths(dataset, split)
    if dataset in sources():
        ensure_files(dataset, [path.name for path in paths])
    return _load(identify_split(dataset, split, reference))


def find_split_of(ids: Sequence[str]) -> SplitId | None:
    """The split on this machine that holds most of these ids, if any holds one. Downloads nothing."""
    wanted = set(ids)
    found = {}
    for dataset, split in ((dataset, split) for dataset in DATASETS for split in SPLITS if is_present(dataset, split)):
        try:
            loaded = _load(identify_split(dataset, split))
        except NumnlgError:
            continue
        if count := len(wanted.intersection(loaded.ids)):
            found[loaded.id] = count
    return max(found, key=found.__getitem__, default=None)
