"""Users' own data sets. Each is kept in the home, so that its board outlasts the file that it came from."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from numnlg.datasets.dataset import Dataset
from numnlg.datasets.sources import blob_id
from numnlg.datasets.split import SPLITS, Example
from numnlg.errors import InputError
from numnlg.files.atomic import write_text
from numnlg.runtime import settings
from numnlg.tables.stored import table_from_json, table_to_json

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}")
"""Of any data set. It goes into folders' names, addresses and signatures, and no path of a file looks like it."""
_FORMAT = 1


def _folder() -> Path:
    return settings.home() / "datasets"


@lru_cache(maxsize=4)
def _parsed(path: Path, stamp: tuple[int, int]) -> dict[str, Any]:
    cure = "Delete it, and name the data set's own file again."
    try:
        kept = json.loads(path.read_bytes())
        is_newer = kept["format"] > _FORMAT
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{path} is damaged. {cure}") from error
    if is_newer:
        raise InputError(f"{path} is in format {kept['format']}, from a newer numnlg. Upgrade numnlg to read it.")
    return dict(kept)


def _to_json(example: Example) -> dict[str, Any]:
    table = table_to_json(example.table)
    return {"id": example.id, "table": table, "reference": example.reference, "description": example.description}


def split_entry(examples: Sequence[Example], revision: str | None = None) -> dict[str, Any]:
    """A split as it is kept. By default its revision follows from the examples, however their file was saved."""
    listed = list(map(_to_json, examples))
    return {"revision": revision or blob_id(json.dumps(listed).encode())[:7], "examples": listed}


class OwnDataset(Dataset):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = name
        self.path = _folder() / f"{name}.json"
        kept: dict[str, Any] = {"origin": None, "splits": {}}
        if self.path.is_file():
            status = self.path.stat()
            kept = _parsed(self.path, (status.st_mtime_ns, status.st_ino))
        self.origin: str | None = kept["origin"]
        """The file that it was read from. None for splits that were made in Python."""
        self.entries: Mapping[str, Any] = kept["splits"]
        self.splits = tuple(split for split in SPLITS if split in self.entries)

    @property
    def folder(self) -> Path:
        return self.path.parent

    def files(self, split: str) -> Sequence[str]:
        return [self.path.name]

    def read(self, split: str, paths: Sequence[Path]) -> Iterable[Example]:
        return [Example(**each | {"table": table_from_json(each["table"])}) for each in self.entries[split]["examples"]]

    def revision(self, split: str) -> str:
        return str(self.entries[split]["revision"])

    def keep(self, origin: str | None, entries: Mapping[str, Any]) -> None:
        if (origin, entries) != (self.origin, self.entries):
            write_text(self.path, json.dumps({"format": _FORMAT, "origin": origin, "splits": entries}))


def own_names() -> list[str]:
    return sorted(path.stem for path in _folder().glob("*.json") if NAME.fullmatch(path.stem))
