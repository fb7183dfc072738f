"""The running text of a data set, which records point into so that they need not hold it."""

from functools import cache
from typing import Literal

from numnlg.datasets.download import ensure_files
from numnlg.datasets.loading import load_split, split_paths
from numnlg.datasets.sources import sources

Field = Literal["caption", "description", "reference"]


class DatasetTexts:
    """Reads each file once, and only the files that it is asked about."""

    def __init__(self, dataset: str) -> None:
        self.dataset = dataset
        self._descriptions = cache(self._read_descriptions)
        self._captions = cache(self._read_captions)

    def is_present(self, split: str, field: Field) -> bool:
        tables, descriptions = split_paths(self.dataset, split)
        return descriptions.is_file() and (field != "caption" or tables.is_file())

    def texts(self, split: str, field: Field) -> dict[str, str]:
        """This field of every example, by id. Descriptions and references need no tables."""
        if field == "caption":
            return self._captions(split)
        descriptions, references = self._descriptions(split)
        return descriptions if field == "description" else references

    def _read_captions(self, split: str) -> dict[str, str]:
        return {example.id: example.table.caption for example in load_split(self.dataset, split)}

    def _read_descriptions(self, split: str) -> tuple[dict[str, str], dict[str, str]]:
        from numnlg.datasets.numericnlg_format import read_descriptions, read_references

        _, path = split_paths(self.dataset, split)
        if self.dataset in sources():
            ensure_files(self.dataset, [path.name])
        return read_descriptions(path), read_references(path)
