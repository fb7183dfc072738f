"""Which cell a claim holds against which."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from numnlg.accuracy.result_tables.claims import Against, Cells, Direction
from numnlg.accuracy.result_tables.schema import SCORES, Schema, across, numbers_in
from numnlg.tables import Axis, Cell

MOST_CONTESTS = 5_000
"""A claim that needs more comparisons, or more cells, stays undecided. That bounds the work on each claim."""


class Contest(NamedTuple):
    own: Cell
    rival: Cell
    own_value: float
    rival_value: float
    lead: float
    """By how much the own cell is ahead, in the direction of the claim."""
    pair: int
    """The same for all contests between the same two systems."""
    case: object
    """The same for all contests in one setting and on one measure."""


def value_of(cell: Cell, part: int) -> float | None:
    if not part:
        return cell.value
    numbers = numbers_in(cell)
    return numbers[part] if part < len(numbers) else None


def lines_on(cells: Cells, axis: Axis) -> tuple[int, ...]:
    return cells.rows if axis == "row" else cells.columns


def axis_of(claim: Against) -> Axis | None:
    """The axis along which the two sides differ; None if they differ along both, or not at all."""
    rows, columns = claim.own.rows != claim.rival.rows, claim.own.columns != claim.rival.columns
    return None if rows == columns else "row" if rows else "column"


def sign_of(schema: Schema, direction: Direction, cell: Cell, part: int = 0) -> int:
    """1 if the direction means a higher number in this cell, -1 if a lower one, and 0 if it does not apply."""
    if direction in ("higher", "lower"):
        return 1 if direction == "higher" else -1
    better = -1 if part == 1 and cell.spread is not None else schema.polarity(cell)
    return better if direction == "better" else -better


def rivals_on(schema: Schema, axis: Axis, claim: Against) -> list[int]:
    """People, oracles and totals are among the rivals only where nobody else is."""
    own = set(lines_on(claim.own, axis))
    rivals = [line for line in lines_on(claim.rival, axis) if line not in own]
    return [line for line in rivals if line not in schema.unrivalled[axis]] or rivals


def _alternate(own: Sequence[int], rivals: Sequence[int]) -> bool:
    """Whether each own line has a rival at one distance, and nearer than the next own line."""
    if not 1 < len(own) == len(rivals):
        return False
    offsets = {line - rival for line, rival in zip(own, rivals, strict=True)}
    return len(offsets) == 1 and abs(offsets.pop()) < min(after - before for before, after in pairwise(own))


def _counterparts(schema: Schema, axis: Axis, own: Sequence[int], rivals: Sequence[int]) -> dict[int, list[int]]:
    """Each own line meets its partner or namesakes, if that shares out the rivals; else those in its block, or all."""
    lines = schema.lines[axis]
    if _alternate(own, rivals) and any(
        frozenset.intersection(*(lines[i].words for i in side)) for side in (own, rivals)
    ):
        return {line: [rival] for line, rival in zip(own, rivals, strict=True)}
    if 1 < len(own) <= len(rivals):
        nearest = {}
        for line in own:
            words = lines[line].words
            likeness = {rival: len(words & lines[rival].words) for rival in rivals}
            most = max(likeness.values())
            alike = [rival for rival in rivals if likeness[rival] == most]
            fewest = min(len(lines[rival].words) for rival in alike)
            nearest[line] = [r for r in alike if len(own) < len(rivals) or len(lines[r].words) == fewest]
        if sorted(rival for found in nearest.values() for rival in found) == sorted(rivals):
            return nearest
    return {line: [r for r in rivals if lines[r].block == lines[line].block] or list(rivals) for line in own}


def _meetings(claim: Against, schema: Schema) -> Iterator[tuple[Cell, list[tuple[Cell, int]], object]]:
    """Each own cell, the rivals that it meets with their `Contest.pair`, and its `Contest.case`."""
    axis = axis_of(claim)
    if axis is None:
        own, others = (cells_of(schema, cells) for cells in (claim.own, claim.rival))
        if len(own) * len(others) <= MOST_CONTESTS:
            places = {(cell.row, cell.column) for cell in own}
            outside = [cell for cell in others if (cell.row, cell.column) not in places]
            for i, cell in enumerate(own):
                yield cell, [(other, i * len(outside) + j) for j, other in enumerate(outside)], None
        return
    lines, crossings = schema.lines[axis], lines_on(claim.own, across(axis))
    own_lines, rival_lines = lines_on(claim.own, axis), rivals_on(schema, axis, claim)
    if len(own_lines) * len(rival_lines) * len(crossings) > MOST_CONTESTS:
        return
    numbers: dict[object, int] = {}
    grid = schema.table.rows if axis == "row" else schema.columns
    for line, met in _counterparts(schema, axis, own_lines, rival_lines).items():
        systems = ((lines[line].identity or line, lines[rival].identity or rival) for rival in met)
        pairs = [
            (grid[rival], numbers.setdefault(each, len(numbers))) for rival, each in zip(met, systems, strict=True)
        ]
        block = numbers.setdefault(lines[line].block, len(numbers))
        for crossing in crossings:
            rivals = [(cells[crossing], pair) for cells, pair in pairs]
            yield grid[line][crossing], rivals, (crossing, block)


def cells_of(schema: Schema, cells: Cells) -> list[Cell]:
    """Those that hold a number."""
    rows = schema.table.rows
    return [cell for row in cells.rows for column in cells.columns if (cell := rows[row][column]).number is not None]


def is_open(schema: Schema, cells: Cells) -> bool:
    """Whether the claim names no measure or setting, and so speaks of the results at large."""
    axis = across(schema.system_axis)
    return len(lines_on(cells, axis)) >= max(2, len(schema.lines[axis]) - len(schema.empty[axis]))


def contests(claim: Against, schema: Schema, direction: Direction) -> Sequence[Contest]:
    """The pairs of cells that the claim speaks of. Sizes, times and counts matter only where they are named."""
    return _contests(
        Against(own=claim.own, rival=claim.rival, part=claim.part, strongest=claim.strongest), schema, direction
    )


@lru_cache(maxsize=64)
def _contests(claim: Against, schema: Schema, direction: Direction) -> Sequence[Contest]:
    """Cached, since the readings of one claim often differ only in their other fields."""
    meetings = [
        (own, value, sign, rivals, case)
        for own, rivals, case in _meetings(claim, schema)
        if (value := value_of(own, claim.part)) is not None and (sign := sign_of(schema, direction, own, claim.part))
    ]
    if is_open(schema, claim.own):
        for kinds in [("higher",), ("lower",)] if direction in ("higher", "lower") else [SCORES]:
            if scores := [meeting for meeting in meetings if schema.kind(meeting[0]) in kinds]:
                meetings = scores
                break
    found = []
    for own, value, sign, rivals, case in meetings:
        met = [
            Contest(own, rival, value, other, sign * (value - other), pair, case)
            for rival, pair in rivals
            if (other := value_of(rival, claim.part)) is not None
        ]
        if claim.strongest and met:
            met = [max(met, key=lambda contest: (schema.polarity(contest.rival) or 1) * contest.rival_value)]
        found += met
    return found
