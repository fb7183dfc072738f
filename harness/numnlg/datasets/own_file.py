"""A user's own tables and references: one JSON Lines file in the format of `numnlg check --batch`."""

import logging
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from numnlg import limits
from numnlg.datasets.split import SPLITS, Example
from numnlg.errors import InputError
from numnlg.tables import Table
from numnlg.tables.batch import BatchItem, read_batch

_ID = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{1,200}")
_OTHER_NAMES = {"dev": "val", "valid": "val", "validation": "val"}

log = logging.getLogger(__name__)


def _id(item: BatchItem, position: int) -> str:
    if item.id is None:
        return f"table-{position}"
    # pandas writes whole numbers as 3.0 once a column has a gap.
    id = int(item.id) if isinstance(item.id, float) and item.id.is_integer() else item.id
    if type(id) not in (str, int) or not _ID.fullmatch(str(id).strip()):
        raise InputError(f'{item.place}: "id" must be a whole number, or one line of 1 to 200 characters.')
    return str(id).strip()


def _split(item: BatchItem, fields: Mapping[str, object]) -> str:
    given = str(fields.get("split") or "test").strip().lower()
    if (split := _OTHER_NAMES.get(given, given)) not in SPLITS:
        raise InputError(f'{item.place}: "split" is {given[:40]!r}. Choose from: {", ".join(SPLITS)}.')
    return split


def read_splits(path: Path, table_of: Callable[[str], Table | None]) -> dict[str, list[Example]]:
    """The examples of each split that the file has. `table_of` gives the table of a line that has only an id."""
    lines = read_batch(path)
    limits.EXAMPLES.check(len(lines), str(path))
    splits: dict[str, list[Example]] = {}
    places: dict[str, str] = {}
    for position, (item, fields) in enumerate(lines, 1):
        id = _id(item, position)
        # Files of outputs may spell an id in another case.
        if id.casefold() in places:
            raise InputError(
                f"{item.place} repeats the id {id!r} of {places[id.casefold()]}. Give each table an id of its own."
            )
        places[id.casefold()] = item.place.rpartition(", ")[2]
        if not (table := item.table or table_of(id)):
            raise InputError(
                f'{item.place} has no "rows", and no data set on this machine has a table {id!r}. Add "header" and '
                '"rows", or get that data set with `numnlg data fetch`.'
            )
        reference = " ".join(item.text.split())
        example = Example(id, replace(table, targets=item.ours or table.targets), reference, reference)
        splits.setdefault(_split(item, fields), []).append(example)
    if bare := [item.place for item, _ in lines if not item.text.strip()]:
        log.warning("%d of the tables have no reference (%s), so overlap scores are 0 there.", len(bare), bare[0])
    return splits
