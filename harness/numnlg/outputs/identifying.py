"""Which table each record belongs to. Its place in the file decides only where no field says otherwise."""

from collections.abc import Sequence

from numnlg.errors import InputError
from numnlg.outputs.clues import Clues, numbered
from numnlg.outputs.columns import Column
from numnlg.outputs.names import IDS, OUTPUTS, POSITIONS
from numnlg.outputs.problems import first_few, quote

Ids = dict[int, str]
"""By the record's position."""

_NO_POSITIONS = ("rank", "score", "rating", "epoch", "step", "seed", "seconds", "time", "tokens", "length")
_NEARLY_ALL = 0.8
_CURE = "Give each output its table's id."


def ids_in(column: Column, clues: Clues) -> Ids:
    return {row: clues.id_in(value) or str(value) for row, value in column.texts.items() if value is not None}


def _preference(column: Column) -> tuple[int, int]:
    return -(IDS.index(column.key) if column.key in IDS else len(IDS)), -len(column.path)


def _with_composed_id(columns: Sequence[Column]) -> list[Column]:
    """The data set's files also have an id in two parts."""
    paper, table = (next((each for each in columns if each.key == key), None) for key in ("paperid", "tableid"))
    if not (paper and table):
        return list(columns)
    whole = {row: f"{value}{table.values.get(row)}" for row, value in paper.values.items()}
    return [*columns, Column(("paper_id and table_id",), dict(whole))]


def _members(column: Column, clues: Clues) -> set[str]:
    """The split's ids in a field. Ids such as `a` or `3` turn up by chance, so they must fill a field of another name.

    Numbers in a field such as `index` are positions, even where the ids are numbers too.
    """
    values = [value for value in column.values.values() if isinstance(value, str | int | float)]
    ids = {id for value in set(values) if (id := clues.id_in(value))}
    is_filled = len(ids) == len(values) and (not column.key or not any(map(str.isdigit, ids)))
    return ids if column.key in IDS or is_filled else set(filter(clues.is_unmistakable, ids))


def id_column(columns: Sequence[Column], clues: Clues, name: str) -> Column | None:
    """The field with the most ids of the split, or else with the most values that look like another split's."""

    def rank(column: Column) -> tuple[int, int, tuple[int, int]]:
        values = {value for value in column.values.values() if isinstance(value, str)}
        return len(_members(column, clues)), sum(map(clues.is_unmistakable, values)), _preference(column)

    ranks = {each: rank(each) for each in _with_composed_id(columns) if each.key not in OUTPUTS}
    best = max(ranks, key=ranks.__getitem__, default=None)
    if best is None or not any(ranks[best][:2]):
        return None
    rivals = [each for each in ranks if ranks[each] == ranks[best] and each is not best]
    if rival := next((each for each in rivals if ids_in(each, clues) != ids_in(best, clues)), None):
        raise InputError(
            f"{name}: {quote(best.name)} and {quote(rival.name)} both hold ids, and they differ. "
            "Call the right one 'id'."
        )
    return best


def _positions(column: Column, clues: Clues) -> Ids | None:
    """The ids that a field's numbers stand for. A value that stands for none is kept, to be refused by name."""
    if column.key.endswith(_NO_POSITIONS):
        return None
    found, filled = numbered(column.values.values()), list(column.values)
    rows, numbers = [filled[at] for at in found], list(found.values())
    if len(set(numbers)) < 2 or len(rows) < _NEARLY_ALL * len(column.values):
        return None
    is_named, size = column.key in (*POSITIONS, *IDS), len(clues.split)
    if not is_named and not (_NEARLY_ALL * size <= len(set(numbers)) == len(numbers) and max(numbers) <= size):
        return None
    given = {row: str(value) for row, value in column.values.items() if value is not None}
    if ids := clues.ids_at(numbers):
        return given | dict(zip(rows, ids, strict=True))
    # Rising numbers that are no positions, such as a longer table's, leave the order of the file as it is.
    return given if numbers != sorted(numbers) and column.key not in IDS else None


def _by_number(columns: Sequence[Column], clues: Clues, name: str) -> tuple[Column, Ids] | None:
    """A field that is a permutation of the positions, or else is nearly one, or is named as a position."""
    found = {column: ids for column in columns if (ids := _positions(column, clues))}
    whole = {column: ids for column, ids in found.items() if sorted(ids.values()) == sorted(clues.split.ids)}
    partial = {column: ids for column, ids in found.items() if column not in whole}
    # A field that only counts the records says nothing that their order does not.
    telling = {column: ids for column, ids in whole.items() if list(ids.values()) != clues.split.ids}
    if len({tuple(ids.values()) for ids in telling.values()}) > 1:
        raise InputError(
            f"{name}: {first_few(quote(each.name) for each in telling)} each give another order. Keep the one that is "
            f"the position in {clues.split.id}, or give each output its table's id."
        )
    return next(iter((telling or partial or whole).items()), None)


def _by_known_text(columns: Sequence[Column], given: Ids, clues: Clues, name: str) -> tuple[Column, Ids] | None:
    """A field of references, captions or exported inputs, where it shows that the ids in `given` are wrong."""
    for column in (each for each in columns if each.key == "caption" or clues.are_known(each.texts.values())):
        owners = {row: clues.captioned(text) or clues.owners(text) for row, text in column.texts.items()}
        wrong = [row for row, ids in owners.items() if ids and given.get(row) not in ids]
        if not wrong or len({min(ids) for ids in owners.values() if ids}) < 2:
            continue
        if all(len(ids) == 1 for ids in owners.values()):
            return column, {row: min(ids) for row, ids in owners.items()}
        if len(given) == len(clues.split):
            raise InputError(
                f"{name} is not in the order of {clues.split.id}: in record {wrong[0] + 1}, {quote(column.name)} "
                f"belongs to {min(owners[wrong[0]])}. {_CURE}"
            )
    return None


def identify(columns: Sequence[Column], count: int, clues: Clues, name: str) -> tuple[Ids, list[str]]:
    """The id of each of `count` records that have no field of ids, and what to tell the user of how it was found.

    `columns` leaves out the output. No ids mean that the records are to be taken in their order.
    """
    in_order = dict(enumerate(clues.split.ids)) if count == len(clues.split) else {}
    found = _by_number(columns, clues, name)
    found = _by_known_text(columns, found[1] if found else in_order, clues, name) or found
    if found:
        column, ids = found
        by = quote(column.name) if column.name else "their numbers"
        return ids, [] if ids == in_order else [f"The outputs have no ids, so they were matched to tables by {by}."]
    # Ids that are not the split's are refused by name, later. To pass over them might pair texts with wrong tables.
    foreign = [each for each in columns if each.key in IDS and len(each.path) == 1]
    return (ids_in(max(foreign, key=_preference), clues) if foreign else {}), []
