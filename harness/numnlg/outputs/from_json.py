"""Records from JSON Lines, and from the shapes that people and tools give a JSON file."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.json_text import JsonObject, JsonValue, json_values
from numnlg.outputs.choosing import COLUMN, at_path
from numnlg.outputs.clues import Clues, numbers_in
from numnlg.outputs.entry import Entry
from numnlg.outputs.names import NOT_OUTPUTS, field_key, is_id_name, is_output_name, is_prose
from numnlg.outputs.problems import first_few, quote

_WRAPPERS = {"data", "results", "records", "examples", "items", "rows", "samples", "requeststates", "tasks"}
_EVERY_ITEM = re.compile(r"\[\*?\]\.")
_DEEPEST_WRAPPING = 4
_MOST_PARTS = 3


def _items(container: object) -> list[object]:
    return list(container.values()) if isinstance(container, dict) else container if isinstance(container, list) else []


def _is_keyed(value: JsonObject, clues: Clues) -> bool:
    """Whether its keys are ids or positions, not the names of fields."""
    return clues.are_ids(value) or (len(value) > 2 and numbers_in(value) is not None)


def _members(container: object, lines: Sequence[int] | None = None) -> list[Entry]:
    """The items of a list or the pairs of an object."""
    pairs: Sequence[tuple[str | None, object]]
    pairs = container.pairs if isinstance(container, JsonObject) else [(None, item) for item in _items(container)]
    # In a file that is all on one line, a line number helps nobody.
    if lines and len(set(lines)) == len(pairs):
        return [Entry(f"line {line}", id, value) for line, (id, value) in zip(lines, pairs, strict=True)]
    return [Entry(f"item {number}", id, value) for number, (id, value) in enumerate(pairs, 1)]


def _transposed(value: JsonObject, clues: Clues, name: str) -> JsonObject | list[object] | None:
    """The rows, if this is a table by columns: `{"id": [...], "output": [...]}`, or as pandas or GEM write one."""
    header, rows = value.get("columns"), value.get("data")
    if isinstance(header, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        named: list[object] = [JsonObject(list(zip(map(str, header), row, strict=False))) for row in rows]
        index = _items(value.get("index"))
        return JsonObject(list(zip(map(str, index), named, strict=True))) if len(index) == len(named) else named
    columns = {
        "output" if key == "values" else key: column if isinstance(column, dict) else dict(enumerate(column))
        for key, column in value.items()
        if isinstance(column, list) or (isinstance(column, JsonObject) and _is_keyed(column, clues))
    }
    flat = {key: column for key, column in columns.items() if column and not isinstance(_items(column)[0], dict)}
    ids = [key for key, column in flat.items() if is_id_name(key) or clues.is_id(_items(column)[0])]
    outputs = [key for key in columns if is_output_name(key)]
    by_id = [key for key, column in flat.items() if any(map(clues.is_id, column))]
    if not (lead := next(chain(ids, (key for key in outputs if key in flat), by_id), None)):
        return None
    keys = columns[lead].keys()
    limits.FILE_LINES.check(len(keys), name)
    if ids and (uneven := next((key for key in outputs if columns[key].keys() != keys), None)):
        raise InputError(
            f"{name} has {len(keys)} ids but {len(columns[uneven])} of {quote(uneven)}. Give one output for each id."
        )
    whole = {key: column for key, column in columns.items() if column.keys() == keys}
    if lead in by_id and not ids and not outputs and (len(whole) < len(flat) or len(whole) == 1):
        return None
    records = [(str(key), JsonObject([(field, column[key]) for field, column in whole.items()])) for key in keys]
    return JsonObject(list(records)) if isinstance(value.get(lead), dict) else [record for _, record in records]


def _collections(
    value: object, clues: Clues, name: str, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], object]]:
    """Each list, keyed object or table inside a document, with the keys that lead to it."""
    if isinstance(value, list) or (isinstance(value, JsonObject) and _is_keyed(value, clues)):
        yield path, value
    elif isinstance(value, JsonObject) and (rows := _transposed(value, clues, name)) is not None:
        yield path, rows
    elif isinstance(value, JsonObject) and len(path) < _DEEPEST_WRAPPING:
        for key, inner in value.items():
            if field_key(key) not in NOT_OUTPUTS:
                yield from _collections(inner, clues, name, (*path, key))


def _inner(value: object, depth: int = 6) -> Iterator[object]:
    """A value, and the keys and values inside it."""
    yield value
    if depth and isinstance(value, list | dict):
        yield from value if isinstance(value, dict) else ()
        for item in _items(value):
            yield from _inner(item, depth - 1)


def _unwrapped(document: JsonObject, clues: Clues, name: str) -> object:
    """The collection that has texts, the split's ids, a usual name and the split's size, in that order of weight."""

    def rank(path: tuple[str, ...], collection: object) -> tuple[bool, ...]:
        some = list(islice(_inner(collection), 2000))
        is_named = not path or field_key(path[-1]) in _WRAPPERS or is_output_name(path[-1])
        has_size = len(_items(collection)) == len(clues.split)
        return any(map(is_prose, some)) or is_named, any(map(clues.id_in, some)), is_named, has_size

    found = dict(islice(_collections(document, clues, name), limits.COLUMNS.most))
    ranks = {path: rank(path, collection) for path, collection in found.items()}
    top = max(ranks.values(), default=None)
    best = [path for path in ranks if ranks[path] == top]
    if len(best) > 1:
        rivals = first_few(quote(".".join(path)) for path in best)
        raise InputError(f"{name}: {rivals} could each hold the outputs. Choose one with ", COLUMN, ".")
    return found[best[0]] if best else None


def _document(document: JsonValue, clues: Clues, name: str, column: str | None) -> tuple[list[Entry], str | None]:
    """The records of a file that is one value, and what is left of `column` after finding them."""
    value = document.value
    if not isinstance(value, list | JsonObject):
        return [Entry(f"line {document.line}", None, value)], column
    limits.FILE_LINES.check(len(value if isinstance(value, list) else value.pairs), name)
    outer, *inner = _EVERY_ITEM.split(column or "", maxsplit=1)
    if isinstance(value, list) or _is_keyed(value, clues):
        return _members(value, document.member_lines()), inner[0] if inner and not outer else column
    # Beside a list of outputs, an id is that of the run, unless it is plainly a table's.
    is_flat = not any(isinstance(each, list | dict) for each in value.values())
    if any(clues.is_unmistakable(each) or (is_id_name(key) and is_flat) for key, each in value.pairs):
        return [Entry(f"line {document.line}", None, value)], column
    table = _transposed(value, clues, name)
    is_field = table and isinstance(first := _items(table)[0], dict) and column in first
    if column and not is_field and isinstance(chosen := _at(outer, value), list | JsonObject):
        collection = _unwrapped(chosen, clues, name) if isinstance(chosen, JsonObject) else chosen
        column = inner[0] if inner else None
    else:
        collection = _unwrapped(value, clues, name)
    if collection is None:
        return _members(value, document.member_lines()), column
    limits.FILE_LINES.check(len(_items(collection)), name)
    return _members(collection), column


def _at(path: str, document: JsonObject) -> object:
    """What stands under a key or a path. A list of GEM's `values` comes with the ids beside it."""
    found: object = document
    for key in [path] if path in document else path.removesuffix(".values").split("."):
        found = found.get(key) if isinstance(found, dict) else None
    return at_path(path, document) if found is None else found


def _unpacked(record: Entry, clues: Clues) -> Iterable[Entry]:
    """`[id, output]` and `{id: output}` as records with an id."""
    value = record.value
    if record.id is None and isinstance(value, list) and len(value) == 2:
        if clues.is_id(value[0]) or type(value[0]) is int:
            return [Entry(record.place, str(value[0]), value[1])]
        if clues.is_id(value[1]):
            return [Entry(record.place, value[1], value[0])]
    if record.id is None and isinstance(value, JsonObject) and clues.are_ids(value):
        return (Entry(record.place, id, output) for id, output in value.pairs)
    # A pipeline gives each record in a list of one, and some scripts give `[request, response, metadata]`.
    if (
        isinstance(value, list)
        and 0 < len(value) <= _MOST_PARTS
        and all(isinstance(part, JsonObject) for part in value)
    ):
        parts = [part for part in value if isinstance(part, JsonObject)]
        if len(parts) == 1 or not set(parts[0]).intersection(*parts[1:]):
            return [Entry(record.place, record.id, JsonObject(list(ChainMap(*parts[::-1]).items())))]
    return [record]


def json_records(text: str, clues: Clues, name: str, column: str | None) -> tuple[list[Entry], str | None]:
    """The records, and what is left of `column` where it led to them."""
    values = list(json_values(text, name))
    if len(values) == 1 and values[0].fault:
        raise InputError(f"{name}, line {values[0].line}: {values[0].fault}")
    if len(values) == 1:
        records, column = _document(values[0], clues, name, column)
    else:
        records = [
            Entry(
                f"line {value.line}", clues.id_near_start(value.text) if value.fault else None, value.value, value.fault
            )
            for value in values
        ]
    records = list(
        islice((each for record in records for each in _unpacked(record, clues)), limits.FILE_LINES.most + 1)
    )
    limits.FILE_LINES.check(len(records), name)
    return records, column
