"""SciGen's JSON files. They were extracted from papers by a program, so every entry is kept, however odd."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from numnlg.datasets.split import Example
from numnlg.errors import InputError
from numnlg.tables import Table
from numnlg.tables.from_rows import table_from_rows

_MARKS = re.compile(r"\[(?:BOLD|ITALIC|EMPTY|CONTINUE)\]|</?(?:bold|italic)>")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_NAMED = re.compile(r"((?i:table|figure) ?(?:[A-Z]?\.?\d+(?:\.\d+)*[a-z]?|[IVXL]+|[A-Z](?=[:.])))(?:[:.]|$| ) ?(.*)")
_CURE = "Replace it with the published file; `numnlg data info` shows which files differ."


def unmarked(value: object) -> str:
    """A cell or a text on one line, without SciGen's marks for fonts, empty cells and joined passages.

    >>> unmarked("[BOLD] 82.4 <italic>ours</italic>")
    '82.4 ours'
    """
    if isinstance(value, list):
        value = " ".join(map(unmarked, value))
    text = "" if value is None else _UNSTORABLE.sub("\ufffd", str(value))
    return " ".join(_MARKS.sub(" ", text).split())


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def published_table(entry: Mapping[str, object]) -> tuple[Table, int]:
    """An entry's table with its whole caption, and how many columns on the left became row headers."""
    lines = (entry.get("table_column_names"), *_items(entry.get("table_content_values")))
    header, *rows = ([unmarked(cell) for cell in _items(line)] for line in lines)
    return table_from_rows([header], rows, unmarked(entry.get("table_caption")))


def _example(id: str, entry: Mapping[str, object]) -> Example:
    table, _ = published_table(entry)
    # As in numericNLG, "Table 2" is the table's name, and no part of its caption.
    if named := _NAMED.fullmatch(table.caption):
        table = replace(table, name=named[1], caption=named[2])
    text = unmarked(entry.get("text"))
    return Example(id, table, text, text)


def read_examples(path: Path) -> list[Example]:
    """In the file's order. An id has the file's name in it, since each file counts its keys from 0."""
    try:
        entries = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not in SciGen's format ({error}). {_CURE}") from error
    if not isinstance(entries, dict) or not any(
        isinstance(entry, dict) and "table_content_values" in entry for entry in entries.values()
    ):
        raise InputError(f"{path} is not in SciGen's format: it does not map keys to tables. {_CURE}")
    return [
        _example(f"scigen/{path.stem}/{key}", entry if isinstance(entry, dict) else {})
        for key, entry in entries.items()
    ]
