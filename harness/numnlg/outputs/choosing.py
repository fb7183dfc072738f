"""Which field holds the output."""

import re
from collections.abc import Sequence
from contextlib import suppress

from numnlg.errors import InputError, option
from numnlg.files.json_text import JsonObject
from numnlg.outputs.clues import Clues, numbers_in
from numnlg.outputs.columns import Column
from numnlg.outputs.entry import Entry
from numnlg.outputs.names import GENERATED, IDS, OUTPUTS, field_key
from numnlg.outputs.problems import first_few, quote
from numnlg.outputs.replies import PLACES, TRANSCRIPTS

COLUMN = option("column")
_MOST_NAMES_SHOWN = 12


def _listed(columns: Sequence[Column]) -> str:
    leaves = (each for each in columns if each.name and (len(each.path) == 1 or each.has_prose))
    return first_few((quote(each.name) for each in leaves), _MOST_NAMES_SHOWN) or "none"


def at_path(path: str, value: object) -> object:
    """What a JMESPath finds, or None. `choices.0.text` is taken for `choices[0].text`."""
    import jmespath

    with suppress(jmespath.exceptions.JMESPathError, RecursionError, TypeError):
        return jmespath.search(re.sub(r"\.(-?\d+)(?=[.\[]|$)", r"[\1]", path.removeprefix(".")), value)
    return None


def named_column(column: str, columns: Sequence[Column], records: Sequence[Entry], where: str) -> Column:
    """The field that the user named: by its name, by a path, or by the last name of its path."""
    objects = {row: record.value for row, record in enumerate(records) if isinstance(record.value, JsonObject)}
    # Not from `columns`, where names that differ only in case or punctuation are one.
    exact = {row: [value for name, value in each.pairs if name == column] for row, each in objects.items()}
    if all(exact.values()):
        twice = {row for row, values in exact.items() if len(values) > 1}
        return Column((column,), {row: values[0] for row, values in exact.items()}, twice)
    matches = [each for each in columns if each.name == column]
    matches = matches or [each for each in columns if len(each.path) == 1 and each.key == field_key(column)]
    if matches:
        return matches[0]
    found = {row: value for row, each in objects.items() if (value := at_path(column, each)) is not None}
    if found:
        return Column((column,), {row: found.get(row) for row in objects})
    if len(matches := [each for each in columns if each.path[-1] == column]) == 1:
        return matches[0]
    raise InputError(f"{where}: there is no column {quote(column)}. Give ", COLUMN, f" one of: {_listed(columns)}.")


def _candidates(columns: Sequence[Column]) -> list[Column]:
    """The fields that are named as an output is, or stand where a tool keeps it."""
    by_name = {each.name: each for each in columns}
    named = [each for each in columns if each.key in OUTPUTS and each.may_be_output and isinstance(each.path[-1], str)]
    if place := next((by_name[path] for path in PLACES if path in by_name and by_name[path].has_prose), None):
        return [place, *(each for each in named if len(each.path) == 1 and each.has_text and not place.is_inside(each))]
    readable = [each for each in named if each.has_text and (len(each.path) == 1 or each.has_prose)]
    outer = [each for each in readable if not any(each.is_inside(other) for other in readable)]
    outer = [each for each in outer if each.keys[0] not in TRANSCRIPTS]
    transcripts = [each for each in columns if each.key in TRANSCRIPTS and each.may_be_output and each.has_text]
    places = [by_name[path] for path in PLACES if path in by_name]
    # What is left holds no text, and its records are refused one by one, or are empty.
    unreadable = places[:1] or [each for each in named if len(each.path) == 1]
    return outer or [each for each in transcripts if isinstance(each.path[-1], str)] or unreadable


def _unnamed(columns: Sequence[Column]) -> list[Column]:
    """The outer fields that could be an output under a name of the user's own."""
    outer = [each for each in columns if len(each.path) == 1 and each.may_be_output and each.key not in IDS]
    texts = [each for each in outer if each.has_text and (each.has_prose or not numbers_in(each.values.values()))]
    return [each for each in texts if each.has_prose] or texts


def guessed_column(columns: Sequence[Column], clues: Clues, where: str) -> tuple[Column, list[str]]:
    """The output's field, and what to tell the user of the guess. `columns` leaves out the id."""
    named = _candidates(columns)
    candidates = named or _unnamed(columns)
    distinct = [each for at, each in enumerate(candidates) if all(each.texts != one.texts for one in candidates[:at])]
    known = [each for each in distinct if clues.are_known(each.texts.values())]
    own = [each for each in distinct if each not in known]
    if known and not own:
        alone = not any(each.has_prose for each in columns if each not in known and not each.is_inside(known[0]))
        if len(known) == 1 and known[0].key in GENERATED and alone:
            return known[0], []
        raise InputError(
            f"{where}: {quote(known[0].name)} holds the data set's own references or inputs, not a system's outputs. "
            "Add the outputs as 'output', or choose a column with ",
            COLUMN,
            f" (found: {_listed(columns)}).",
        )
    if not own or (len(own) > 1 and not named):
        raise InputError(
            f"{where}: no column is named as the output (found: {_listed(columns)}). "
            "Call it 'output', or choose it with ",
            COLUMN,
            ".",
        )
    if len(own) > 1:
        rivals = first_few(quote(each.name) for each in own)
        raise InputError(f"{where}: {rivals} could each be the output. Choose one with ", COLUMN, ".")
    taken = f"{quote(own[0].name)} was taken as the output"
    if known:
        return own[0], [f"{taken}, since {quote(known[0].name)} holds the data set's own text."]
    return own[0], [] if named else [f"{taken}, being the only column of text."]
