"""Records from JSON Lines, and from the shapes that people give a JSON file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.json_text import JsonObject, JsonValue, json_values
from numnlg.outputs.entry import Entry
from numnlg.outputs.fields import FieldChooser, field_key, find_id, is_id_name, is_output_name, looks_like_id
from numnlg.outputs.problems import quote

_WRAPPERS = {"data", "results", "records", "examples", "items", "rows"}


def _is_by_id(value: JsonObject) -> bool:
    return any(map(looks_like_id, value))


def _members(container: object, lines: Sequence[int] | None = None) -> list[Entry]:
    """The items of a list or the pairs of an object. A value may still be an object that holds the output."""
    pairs: Sequence[tuple[str | None, object]]
    if isinstance(container, JsonObject):
        pairs = container.pairs
    else:
        pairs = [(None, item) for item in container] if isinstance(container, list) else []
    # In a file that is all on one line, a line number helps nobody.
    if lines and len(set(lines)) == len(pairs):
        return [Entry(f"line {line}", id, value) for line, (id, value) in zip(lines, pairs, strict=True)]
    return [Entry(f"item {number}", id, value) for number, (id, value) in enumerate(pairs, 1)]


def _transposed(columns: JsonObject, name: str) -> list[object]:
    """Rows from `{"id": [...], "output": [...]}`, or from the `{"id": {"0": ...}}` that pandas writes."""
    indexed = {
        key: column if isinstance(column, dict) else {str(index): value for index, value in enumerate(column)}
        for key, column in columns.items()
        if isinstance(column, list | dict)
    }
    ids = next(column for key, column in indexed.items() if is_id_name(key))
    limits.FILE_LINES.check(len(ids), name)
    for key, column in indexed.items():
        if is_output_name(key) and column.keys() != ids.keys():
            raise InputError(
                f"{name} has {len(ids)} ids but {len(column)} of {quote(key)}. Give one output for each id."
            )
    whole = {key: column for key, column in indexed.items() if column.keys() == ids.keys()}
    return [JsonObject([(key, column[index]) for key, column in whole.items()]) for index in ids]


def _document(document: JsonValue, chooser: FieldChooser) -> tuple[list[Entry], bool]:
    """The records of a file that is one value, and whether `column` was used up in finding them."""
    value, name = document.value, chooser.name
    if not isinstance(value, list | JsonObject):
        return [Entry(f"line {document.line}", None, value)], False
    limits.FILE_LINES.check(len(value if isinstance(value, list) else value.pairs), name)
    if isinstance(value, list) or _is_by_id(value):
        return _members(value, document.member_lines()), False
    nested = [(key, inner) for key, inner in value.pairs if isinstance(inner, list | JsonObject)]
    if any(is_id_name(key) for key, _ in nested):
        return _members(_transposed(value, name)), False
    # Beside a list of outputs, an id is that of the run, unless it is plainly a table's.
    if any(looks_like_id(inner) or (is_id_name(key) and not nested) for key, inner in value.pairs):
        return [Entry(f"line {document.line}", None, value)], False
    if not nested:
        return _members(value, document.member_lines()), False
    if all(_holds_ids([inner]) for _, inner in value.pairs):
        return _members([inner for _, inner in nested], document.member_lines()), False
    keys = [key for key, _ in nested]
    wrapped = [inner for key, inner in nested if field_key(key) in _WRAPPERS or _holds_ids(inner)]
    by_name = len(wrapped) != 1 or chooser.column in keys
    inner = nested[chooser.choose(keys, [0] * len(keys), f"line {document.line}").output][1] if by_name else wrapped[0]
    limits.FILE_LINES.check(len(inner), name)
    return _members(inner), by_name


def _holds_ids(container: object) -> bool:
    first = container[0] if isinstance(container, list) and container else None
    return isinstance(first, JsonObject) and any(map(looks_like_id, first.values()))


def _unpacked(record: Entry) -> Iterable[Entry]:
    """`[id, output]` and `{id: output}` as records with an id."""
    value = record.value
    if record.id is None and isinstance(value, list) and len(value) == 2 and looks_like_id(value[0]):
        return [Entry(record.place, value[0], value[1])]
    if record.id is None and isinstance(value, JsonObject) and _is_by_id(value):
        return (Entry(record.place, id, output) for id, output in value.pairs)
    return [record]


def _picked(records: list[Entry], chooser: FieldChooser, column_used: bool) -> list[Entry]:
    """The same records, with each object replaced by its output, under its id."""
    objects = [(record, record.value) for record in records if isinstance(record.value, JsonObject)]
    if not objects:
        if not column_used and not any(record.fault for record in records):
            chooser.refuse_column()
        return records
    names: dict[str, str] = {}
    held: Counter[str] = Counter()
    for _, entry in objects:
        for name, value in entry.pairs:
            names.setdefault(field_key(name), name)
            held[field_key(name)] += looks_like_id(value)
            limits.COLUMNS.check(len(names), chooser.name)
    keys = list(names)
    fields = chooser.choose(list(names.values()), [held[key] for key in keys], objects[0][0].place)
    id_key, output_key = None if fields.id is None else keys[fields.id], keys[fields.output]

    def pick(record: Entry) -> Entry:
        if not isinstance(record.value, JsonObject):
            return record
        ids = [value for name, value in record.value.pairs if field_key(name) == id_key]
        outputs = [value for name, value in record.value.pairs if field_key(name) == output_key]
        id = record.id or next((str(value) for value in ids if value is not None), None)
        if len(outputs) > 1 or len(ids) > 1:
            twice = names[output_key if len(outputs) > 1 else str(id_key)]
            return Entry(record.place, id, fault=f"{quote(twice)} is given twice. Keep one.")
        if not outputs:
            return Entry(
                record.place, id, fault=f"there is no {quote(names[output_key])}. Add it; null means no output."
            )
        return Entry(record.place, id, outputs[0])

    return [pick(record) for record in records]


def json_records(text: str, chooser: FieldChooser) -> list[Entry]:
    values = list(json_values(text, chooser.name))
    column_used = False
    if len(values) == 1 and values[0].fault:
        raise InputError(f"{chooser.name}, line {values[0].line}: {values[0].fault}")
    if len(values) == 1:
        records, column_used = _document(values[0], chooser)
    else:
        records = [
            Entry(f"line {value.line}", find_id(value.text) if value.fault else None, value.value, value.fault)
            for value in values
        ]
    records = list(islice(chain.from_iterable(map(_unpacked, records)), limits.FILE_LINES.most + 1))
    limits.FILE_LINES.check(len(records), chooser.name)
    return _picked(records, chooser, column_used)
