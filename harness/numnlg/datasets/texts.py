"""The texts and tables of a data set as plain text, which records point into so that they need not hold them."""

from functools import cache
from typing import Literal

from numnlg.datasets.download import ensure_dataset_files
from numnlg.datasets.loading import load_split
from numnlg.datasets.numericnlg import TablesAndDescriptions
from numnlg.datasets.registry import get_dataset
from numnlg.tables import Table

Field = Literal["caption", "description", "reference", "table"]
OF_TABLES = ("caption", "table")


def _spelt_out(table: Table) -> str:
    """The column headers, then row by row. Records count its words, so it must not follow any representation."""
    columns = [" / ".join(header) for header in table.column_headers]
    rows = (
        [" / ".join(header), *(cell.text for cell in row)]
        for header, row in zip(table.row_headers, table.rows, strict=False)
    )
    return " |\n| ".join(" | ".join(line) for line in (columns, *rows))


class DatasetTexts:
    """Reads each file once, and only the files that it is asked about."""

    def __init__(self, dataset: str) -> None:
        self._dataset = get_dataset(dataset)
        self._descriptions = cache(self._read_descriptions)
        self._of_tables = cache(self._read_tables)

    def needs_tables(self, field: Field) -> bool:
        """Whether the field lies in a file of tables, which copies of the data often lack for some split."""
        return field in OF_TABLES or not isinstance(self._dataset, TablesAndDescriptions)

    def texts(self, split: str, field: Field) -> dict[str, str]:
        """This field of every example, by id; nothing for a split that the data set does not have."""
        if split not in self._dataset.splits:
            return {}
        if field in OF_TABLES:
            return self._of_tables(split, field)
        descriptions, references = self._descriptions(split)
        return descriptions if field == "description" else references

    def _read_tables(self, split: str, field: Field) -> dict[str, str]:
        return {
            example.id: example.table.caption if field == "caption" else _spelt_out(example.table)
            for example in load_split(self._dataset.name, split)
        }

    def _read_descriptions(self, split: str) -> tuple[dict[str, str], dict[str, str]]:
        from numnlg.datasets.numericnlg_format import read_descriptions, read_references

        if not isinstance(self._dataset, TablesAndDescriptions):
            loaded = load_split(self._dataset.name, split)
            return {each.id: each.description for each in loaded}, {each.id: each.reference for each in loaded}
        _, path = self._dataset.paths(split)
        ensure_dataset_files(self._dataset, [path.name])
        return read_descriptions(path), read_references(path)
