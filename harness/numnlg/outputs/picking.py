"""From a file's records, whatever their format, to one output each, under its table's id."""

from collections.abc import Sequence
from dataclasses import replace

from numnlg.errors import InputError, Message
from numnlg.files.json_text import JsonObject
from numnlg.outputs.choosing import COLUMN, guessed_column, named_column
from numnlg.outputs.clues import Clues
from numnlg.outputs.columns import Column, columns_of
from numnlg.outputs.entry import Entry
from numnlg.outputs.identifying import Ids, id_column, identify, ids_in
from numnlg.outputs.names import PROMPTS
from numnlg.outputs.problems import counted, first_few, quote
from numnlg.outputs.replies import TRANSCRIPTS, prompt_in, text_in

_STOP_REASONS = ("finishreason", "stopreason", "donereason")
_CUT = ("length", "max_tokens", "MAX_TOKENS")
_FAILED = ("errored", "expired", "canceled", "cancelled", "failed")


def _failed(columns: Sequence[Column]) -> set[int]:
    """The records that say that their request failed."""
    return {
        row
        for column in columns
        for row, value in column.values.items()
        if (column.key == "error" and value) or (column.key in ("type", "status") and value in _FAILED)
    }


def _cut(columns: Sequence[Column]) -> set[int]:
    reasons = (column for column in columns if column.key in _STOP_REASONS)
    return {row for column in reasons for row, value in column.values.items() if value in _CUT}


def _ids(records: Sequence[Entry], fields: Sequence[Column], clues: Clues, name: str) -> tuple[Ids, list[str]]:
    keys = {row: record.id for row, record in enumerate(records) if record.id is not None and not record.fault}
    # The key that a record stands under is one more field, with no name.
    key = Column(("",), dict(keys))
    fields = [key, *fields] if keys else fields
    if found := id_column(fields, clues, name):
        return ids_in(found, clues), []
    ids, notes = identify(fields, len(records), clues, name)
    return ids or ids_in(key, clues), notes


def _output(
    columns: Sequence[Column], records: Sequence[Entry], column: str | None, clues: Clues, name: str
) -> tuple[Column, list[str]]:
    first = next(record for record in records if isinstance(record.value, JsonObject))
    where = f"{name}, {first.place}"
    if column is not None:
        return named_column(column, columns, records, where), []
    id = id_column(columns, clues, name)
    return guessed_column([each for each in columns if each is not id], clues, where)


def _in_field(record: Entry, row: int, output: Column, failed: bool) -> Entry:
    text = output.texts.get(row)
    if row in output.twice:
        return replace(record, value=None, fault=f"{quote(output.name)} is given twice. Rename one.")
    if failed and not isinstance(text, str):
        return replace(record, value=None)
    if row not in output.values:
        return replace(record, value=None, fault=f"there is no {quote(output.name)}. Add it; null means no output.")
    if isinstance(text, list | dict):
        kind = "a list" if isinstance(text, list) else "an object"
        fault = Message(
            f"the output is {kind}, not text. Give one string for each table, or give ",
            COLUMN,
            f" the path to one, such as {quote(output.name + ('[0]' if isinstance(text, list) else '.text'))}.",
        )
        return replace(record, value=None, fault=fault)
    return replace(record, value=text)


def pick(records: Sequence[Entry], clues: Clues, name: str, column: str | None = None) -> tuple[list[Entry], list[str]]:
    """Each record as its id and its output, and what the user should hear of how they were found."""
    columns = columns_of(records, name)
    output: Column | None = None
    notes: list[str] = []
    if any(isinstance(record.value, JsonObject) for record in records):
        output, notes = _output(columns, records, column, clues, name)
    elif column is not None and records and not any(record.fault for record in records):
        raise InputError(f"{name} has no column {quote(column)}, nor any other named one. Leave out ", COLUMN, ".")
    others = [each for each in columns if not (output and (each.path == output.path or each.texts == output.texts))]
    ids, how = _ids(records, others, clues, name)
    prompts = [each for each in others if each.key in (*PROMPTS, *TRANSCRIPTS) and isinstance(each.path[-1], str)]
    failed, picked = _failed(columns), []
    for row, record in enumerate(records):
        prompt = max((prompt_in(each.values.get(row)) for each in prompts), key=len, default="")
        known = replace(record, id=ids.get(row, record.id if record.fault else None), prompt=prompt)
        if output and isinstance(record.value, JsonObject) and not record.fault:
            picked.append(_in_field(known, row, output, row in failed))
        else:
            picked.append(replace(known, value=text_in(record.value)))
    for rows, what in (
        ([row for row in failed if not picked[row].value], "the request failed. Send it again"),
        (_cut(columns), "the reply was cut at the token limit. Raise the limit"),
    ):
        if places := [records[row].place for row in sorted(rows)]:
            notes.append(f"{counted(places, 'record')} ({first_few(places)}): {what}.")
    return picked, [*notes, *how]
