"""A paper as the checker needs it: its tables, and its paragraphs with what they cite."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from numnlg.errors import InputError, Message
from numnlg.tables import Table
from numnlg.tables.from_grid import has_numbers, table_from_grid
from numnlg.tables.grid import Grid
from numnlg.tables.latex.sources import Source

_NUMBER = r"(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?(?:[a-z]|\([a-z]\))?(?![\w%]|\.\d)|[IVX]{1,5}\b"
_MENTION = re.compile(
    rf"\b(?:(?P<table>[Tt]ab(?:le|\.)|TABLE)|[Ff]ig(?:ure|\.))(?:(?:s\.?|(?<=[Tt]ab)s\.) ?(?P<several>(?:{_NUMBER})"
    rf"(?:(?:, ?(?:and )?| and | & | to | ?[-–] ?)(?:{_NUMBER}))*)| ?(?P<one>{_NUMBER}))"
)
_ELSEWHERE = re.compile(r",? (?:of|in|from) \(?(?:[A-Z][\w-]+ (?:et al|\(\d{4}|and [A-Z]\w+ \()|their\b|\[\d)")
_RANGE = re.compile(r"(\d{1,3})(?: to | ?[-–] ?)(\d{1,3})")


@dataclass(frozen=True, eq=False)
class PaperTable:
    number: str
    """As the paper prints it, such as `2` or `2b`. Empty for a table that has none."""
    labels: tuple[str, ...]
    file: str
    line: int
    table: Table | None
    """None if it could not be read, or holds no numbers."""
    fault: str = ""
    """Why it could not be read."""
    ours: tuple[str, ...] = ()
    """Headers that the paper's macros show to be its own system."""

    @property
    def name(self) -> str:
        return f"Table {self.number}" if self.number else f"Table at line {self.line}"

    @classmethod
    def of(cls, grid: Grid, number: str, line: int) -> "PaperTable":
        table, fault = None, ""
        try:
            if has_numbers(grid):
                table = replace(table_from_grid(grid), name=f"Table {number}" * bool(number))
        except InputError as error:
            fault = Message(error)
        return cls(number, grid.labels, grid.file, line, table, fault)


class Place(NamedTuple):
    """Where a character of prose is written."""

    source: Source
    start: int
    end: int


class Citation(NamedTuple):
    """Words that refer to something. They are no claim."""

    start: int
    end: int
    tables: tuple[PaperTable, ...] | None
    """Empty for a figure or another paper's table, which the text then turns to. None for anything else."""


@dataclass(frozen=True, eq=False)
class Paragraph:
    text: str
    """As a reader sees it."""
    places: Sequence[Place] = field(repr=False)
    """One for each character."""
    citations: tuple[Citation, ...]

    @property
    def tables(self) -> list[PaperTable]:
        return list(dict.fromkeys(table for citation in self.citations for table in citation.tables or ()))


@dataclass(frozen=True)
class Paper:
    name: str
    tables: tuple[PaperTable, ...]
    paragraphs: tuple[Paragraph, ...]
    """Those that cite a table."""
    warnings: tuple[str, ...] = ()


def mentions(text: str, tables: Sequence[PaperTable]) -> Iterator[Citation]:
    """Where the text names tables or figures by their numbers, as in `Tables 2 and 3`."""
    for found in _MENTION.finditer(text):
        listed = found["one"] or found["several"]
        numbers = {number.replace("(", "").replace(")", "") for number in re.findall(_NUMBER, listed)}
        numbers |= {str(each) for first, last in _RANGE.findall(listed) for each in range(int(first), int(last))}
        cited = [table for table in tables if {table.number, table.number.rstrip("abcdefghij")} & numbers]
        is_own = found["table"] and not _ELSEWHERE.match(text, found.end())
        yield Citation(*found.span(), tuple(cited) if is_own else ())
