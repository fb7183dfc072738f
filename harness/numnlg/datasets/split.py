"""Examples and splits."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import SupportsIndex

from numnlg.errors import Cure, InputError, require_type
from numnlg.tables import Table

SPLITS = ("train", "val", "test")
REFERENCES = ("data-sentences", "description")
"""What outputs are scored against: the sentences that describe the table's data, or the whole paragraph."""


@dataclass(frozen=True)
class Example:
    id: str
    table: Table
    reference: str
    description: str
    """The whole paragraph, of which the default reference is a part."""


@dataclass(frozen=True)
class SplitId:
    """Exactly which data a score is about. It is known without the data, and opens every signature."""

    dataset: str
    split: str
    revision: str
    reference: str = REFERENCES[0]

    def __str__(self) -> str:
        return f"{self.dataset}/{self.split}"

    def choice(self, instead_of: "SplitId") -> Cure:
        """How to choose this split, for a user who chose the other."""
        flags = f"--dataset {self.dataset} " * (self.dataset != instead_of.dataset) + f"--split {self.split}"
        return Cure("split", f"`load_split({self.dataset!r}, {self.split!r})`", flags)

    def part(self, ids: Sequence[str]) -> "SplitId":
        """The identity of some of the examples, whose scores are not comparable with the whole split's."""
        digest = hashlib.sha256("\n".join(ids).encode()).hexdigest()[:7]
        return replace(self, revision=f"{self.revision}+part-{len(ids)}-{digest}")


@dataclass(frozen=True)
class Split:
    """The examples of one split, in the data set's order."""

    id: SplitId
    examples: tuple[Example, ...]

    def __len__(self) -> int:
        return len(self.examples)

    def __iter__(self) -> Iterator[Example]:
        return iter(self.examples)

    def __getitem__(self, key: int | str) -> Example:
        """An example by position or by id."""
        require_type(key, str | SupportsIndex | slice, "The key of an example", "Give its id or its position.")
        if not isinstance(key, str):
            return self.examples[key]
        if key not in self._by_id:
            raise InputError(f"{self.id} has no example '{key}'. Its ids look like '{self.examples[0].id}'.")
        return self._by_id[key]

    def __repr__(self) -> str:
        return f"<Split {self.id}: {len(self)} examples>"

    @property
    def ids(self) -> list[str]:
        return [example.id for example in self.examples]

    @property
    def tables(self) -> list[Table]:
        return [example.table for example in self.examples]

    @property
    def references(self) -> list[str]:
        return [example.reference for example in self.examples]

    @cached_property
    def _by_id(self) -> dict[str, Example]:
        return {example.id: example for example in self.examples}


def require_split(split: object) -> None:
    require_type(split, Split, "The split", "Give one from `numnlg.load_split('numericnlg', 'test')`.")
