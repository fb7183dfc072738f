"""numericNLG's JSON files, which the bundled sample imitates. Raw dicts stop here."""

import logging
import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import ftfy
from pydantic import BaseModel, BeforeValidator, TypeAdapter, ValidationError

from numnlg.datasets.split import Example
from numnlg.errors import InputError
from numnlg.tables import Table

log = logging.getLogger(__name__)

_DATA_SENTENCE = 1
_CURE = "Replace it with the published file; `numnlg data info` shows which files differ."
_REPAIRS = ftfy.TextFixerConfig(unescape_html=False, uncurl_quotes=False, explain=False)
# Shift JIS symbols read as Latin-1, which ftfy does not undo: a lead byte 0x81 and one more.
_SHIFT_JIS = re.compile("(?<![\xc2-\xef])(?<![\xe0-\xef].)\x81[\x40-\x7e\x80-\xfc]")


def _is_null(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _as_list(value: object) -> object:
    return [] if _is_null(value) else [value] if isinstance(value, str) else value


# A null keeps its place in a list, since headers, metrics and labels are matched by position.
_Text = Annotated[str, BeforeValidator(lambda value: "" if _is_null(value) else value)]
_Texts = Annotated[list[_Text], BeforeValidator(_as_list)]
_Headers = Annotated[list[_Texts], BeforeValidator(_as_list)]


class _Entry(BaseModel, coerce_numbers_to_str=True):
    table_id_paper: str


class _TableEntry(_Entry):
    table_name: _Text = ""
    caption: _Text = ""
    row_headers: _Headers
    column_headers: _Headers
    contents: list[_Texts]
    metrics_loc: Literal["row", "column"] | None = None
    metrics_type: _Texts = []
    target_entity: _Texts = []


class _DescriptionEntry(_Entry):
    description: str
    sentences: _Texts = []
    class_sentence: Annotated[list[int | None], BeforeValidator(_as_list)] = []


E = TypeVar("E", bound=_Entry)


def repair(text: str) -> str:
    """Undo mis-decoded text and ligatures, and collapse white space."""
    if not text.isascii():
        text = _SHIFT_JIS.sub(lambda pair: pair[0].encode("latin-1").decode("cp932", "ignore"), text)
        text = ftfy.fix_text(text, _REPAIRS)
    return " ".join(text.split())


def _repaired(texts: list[str]) -> list[str]:
    return [repair(text) for text in texts]


def _fault(error: ValidationError, *place: object) -> str:
    first = error.errors()[0]
    path = "/".join(map(str, (*place, *first["loc"])))
    return f"at {path}: {first['msg']}" if path else first["msg"]


def _read(path: Path, kind: type[E]) -> dict[str, E]:
    """The entries that can be read. The others are named in a warning."""
    try:
        given = TypeAdapter(list[dict[str, Any]]).validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        raise InputError(f"{path} is not in numericNLG's format ({_fault(error)}). {_CURE}") from error
    entries, faults = [], []
    for position, fields in enumerate(given):
        try:
            entries.append(kind.model_validate(fields))
        except ValidationError as error:
            faults.append(f"{str(fields.get('table_id_paper', 'no id'))[:60]!r} {_fault(error, position)}")
    if faults and not entries:
        raise InputError(f"{path} is not in numericNLG's format ({faults[0]}). {_CURE}")
    if faults:
        log.warning(
            "%s has %d entries that cannot be read, and are left out: %s.", path, len(faults), "; ".join(faults)
        )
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
        contents=[_repaired(row) for row in entry.contents],
        metrics=_repaired(entry.metrics_type) if entry.metrics_loc else [],
        metrics_axis=entry.metrics_loc or "column",
        targets=[target for target in _repaired(entry.target_entity) if target],
    )


def _reference(entry: _DescriptionEntry) -> str:
    labelled = zip(entry.sentences, entry.class_sentence, strict=False)
    chosen = [sentence for sentence, label in labelled if label == _DATA_SENTENCE]
    return " ".join(_repaired(chosen)) or repair(entry.description)


def read_references(descriptions: Path) -> dict[str, str]:
    """The default reference of each id. It needs no tables."""
    return {id: _reference(entry) for id, entry in _read(descriptions, _DescriptionEntry).items()}


def read_descriptions(descriptions: Path) -> dict[str, str]:
    """The whole paragraph of each id."""
    entries = _read(descriptions, _DescriptionEntry)
    return {id: repair(entry.description) for id, entry in entries.items()}


def read_examples(tables: Path, descriptions: Path) -> tuple[Example, ...]:
    """The examples in the order of the file of tables, each with its default reference."""
    table_entries = _read(tables, _TableEntry)
    texts = _read(descriptions, _DescriptionEntry)
    missing = [id for id in table_entries if id not in texts]
    if len(missing) == len(table_entries):
        raise InputError(
            f"{descriptions} lacks {len(missing)} of the tables in {tables.name}, such as {missing[0]}. {_CURE}"
        )
    if missing:
        log.warning("%s has no description of these tables, which are left out: %s.", descriptions, ", ".join(missing))
    return tuple(
        Example(id, _table(entry), _reference(texts[id]), repair(texts[id].description))
        for id, entry in table_entries.items()
        if id in texts
    )
