"""The fields of a file's records, at any depth, each as a column."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from numnlg import limits
from numnlg.files.json_text import JsonObject
from numnlg.outputs.entry import Entry
from numnlg.outputs.names import NOT_OUTPUTS, field_key, is_prose
from numnlg.outputs.replies import text_in

# A longer list holds tokens or events, not fields.
_LONGEST_LIST = 8

Path = tuple[str | int, ...]


@dataclass(eq=False)
class Column:
    path: Path
    values: dict[int, object] = field(default_factory=dict)
    """By the record's position. A record that lacks the field is absent."""
    twice: set[int] = field(default_factory=set)
    """The records that give it twice."""

    @cached_property
    def name(self) -> str:
        """As `column` takes it."""
        if len(self.path) == 1:
            return str(self.path[0])
        return "".join(map(_step, self.path)).removeprefix(".")

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(field_key(step) for step in self.path if isinstance(step, str))

    @property
    def key(self) -> str:
        return self.keys[-1]

    @cached_property
    def texts(self) -> dict[int, object]:
        return {row: text_in(value, self.key) for row, value in self.values.items()}

    @property
    def has_text(self) -> bool:
        return any(isinstance(text, str) for text in self.texts.values())

    @property
    def has_prose(self) -> bool:
        return any(map(is_prose, self.texts.values()))

    @property
    def may_be_output(self) -> bool:
        return not any(key in NOT_OUTPUTS for key in self.keys)

    def is_inside(self, other: "Column") -> bool:
        return self is not other and self.path[: len(other.path)] == other.path


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    return "." + (step if re.fullmatch(r"[A-Za-z_]\w*", step, re.ASCII) else json.dumps(step))


def _inside(value: object) -> Iterator[tuple[str | int, object]]:
    if isinstance(value, JsonObject):
        yield from value.pairs
    elif isinstance(value, list) and len(value) <= _LONGEST_LIST:
        yield from enumerate(value)


def columns_of(records: Sequence[Entry], name: str) -> list[Column]:
    """Outer fields come before those inside them. Spellings of a name that differ between records are one column."""
    columns: dict[tuple[Column | None, str | int], Column] = {}
    spelling = cache(lambda step: step if isinstance(step, int) else field_key(step) or step)

    def add(row: int, parent: Column | None, container: object) -> None:
        for step, value in _inside(container):
            if (column := columns.get((parent, spelling(step)))) is None:
                column = columns[parent, spelling(step)] = Column((*(parent.path if parent else ()), step))
                limits.COLUMNS.check(len(columns), name)
            if row in column.values:
                column.twice.add(row)
            column.values[row] = value
            if isinstance(value, list | dict):
                add(row, column, value)

    for row, record in enumerate(records):
        if isinstance(record.value, JsonObject):
            add(row, None, record.value)
    return sorted(columns.values(), key=lambda column: len(column.path))
