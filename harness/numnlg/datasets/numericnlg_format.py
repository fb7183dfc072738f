"""numericNLG's JSON files, which the bundled sample imitates. Raw dicts stop here."""

import re
from pathlib import Path
from typing import Literal, TypeVar

import ftfy
from pydantic import BaseModel, TypeAdapter, ValidationError

from numnlg.datasets.split import Example
from numnlg.errors import InputError
from numnlg.tables import Table

_DATA_SENTENCE = 1
_CURE = "Replace it with the published file; `numnlg data info` shows which files differ."
_REPAIRS = ftfy.TextFixerConfig(unescape_html=False, uncurl_quotes=False, explain=False)
# Shift JIS symbols read as Latin-1, which ftfy does not undo: a lead byte 0x81 and one more.
_SHIFT_JIS = re.compile("(?<![\xc2-\xef])(?<![\xe0-\xef].)\x81[\x40-\x7e\x80-\xfc]")


class _Entry(BaseModel, coerce_numbers_to_str=True):
    table_id_paper: str


class _TableEntry(_Entry):
    table_name: str
    caption: str
    row_headers: list[list[str]]
    column_headers: list[list[str]]
    contents: list[list[str | None]]
    metrics_loc: Literal["row", "column"]
    metrics_type: list[str] | None
    target_entity: list[str] | None


class _DescriptionEntry(_Entry):
    description: str
    sentences: list[str]
    class_sentence: list[int]


E = TypeVar("E", bound=_Entry)


def repair(text: str) -> str:
    """Undo mis-decoded text and ligatures, and collapse white space."""
    if not text.isascii():
        text = _SHIFT_JIS.sub(lambda pair: pair[0].encode("latin-1").decode("cp932", "ignore"), text)
        text = ftfy.fix_text(text, _REPAIRS)
    return " ".join(text.split())


def _repaired(texts: list[str] | None) -> list[str]:
    return [repair(text) for text in texts or ()]


def _read(path: Path, adapter: TypeAdapter[list[E]]) -> dict[str, E]:
    try:
        entries = adapter.validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors()[0]
        place = f" at {'/'.join(map(str, first['loc']))}" if first["loc"] else ""
        raise InputError(f"{path} is not in numericNLG's format{place}: {first['msg']}. {_CURE}") from error
    by_id = {entry.table_id_paper: entry for entry in entries}
    if not entries or len(by_id) < len(entries):
        raise InputError(f"{path} {'repeats an id' if entries else 'holds no tables'}. {_CURE}")
    return by_id


def _table(entry: _TableEntry) -> Table:
    return Table.build(
        name=repair(entry.table_name),
        caption=repair(entry.caption),
        row_headers=[_repaired(header) for header in entry.row_headers],
        column_headers=[_repaired(header) for header in entry.column_headers],
        contents=[[repair(text or "") for text in row] for row in entry.contents],
        metrics=_repaired(entry.metrics_type),
        metrics_axis=entry.metrics_loc,
        targets=_repaired(entry.target_entity),
    )


def _reference(entry: _DescriptionEntry) -> str:
    labelled = zip(entry.sentences, entry.class_sentence, strict=False)
    chosen = [sentence for sentence, label in labelled if label == _DATA_SENTENCE]
    return " ".join(_repaired(chosen)) or repair(entry.description)


def read_references(descriptions: Path) -> dict[str, str]:
    """The default reference of each id. It needs no tables."""
    return {id: _reference(entry) for id, entry in _read(descriptions, TypeAdapter(list[_DescriptionEntry])).items()}


def read_descriptions(descriptions: Path) -> dict[str, str]:
    """The whole paragraph of each id."""
    entries = _read(descriptions, TypeAdapter(list[_DescriptionEntry]))
    return {id: repair(entry.description) for id, entry in entries.items()}


def read_examples(tables: Path, descriptions: Path) -> tuple[Example, ...]:
    """The examples in the order of the file of tables, each with its default reference."""
    table_entries = _read(tables, TypeAdapter(list[_TableEntry]))
    texts = _read(descriptions, TypeAdapter(list[_DescriptionEntry]))
    if missing := [id for id in table_entries if id not in texts]:
        raise InputError(
            f"{descriptions} lacks {len(missing)} of the tables in {tables.name}, such as {missing[0]}. {_CURE}"
        )
    return tuple(
        Example(id, _table(entry), _reference(texts[id]), repair(texts[id].description))
        for id, entry in table_entries.items()
    )
