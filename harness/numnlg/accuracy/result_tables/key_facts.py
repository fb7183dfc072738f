"""What matters in a table: who leads, who else does, and how the targeted systems do. It reads no reference."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from numnlg.accuracy.result_tables.reader.traits import ours
from numnlg.accuracy.result_tables.schema import SCORES, Schema
from numnlg.tables import Cell

Place = tuple[int, int]
"""The row and the column of a cell."""


def place_of(cell: Cell) -> Place:
    return cell.row, cell.column


class Entrant(NamedTuple):
    """One system's result on one measure."""

    cell: Cell
    system: Hashable
    merit: float
    """The value, with the sign that makes higher better."""


Race = tuple[Entrant, ...]
"""The systems that compete on one measure in one setting, the best first."""


@dataclass(frozen=True)
class Topic:
    """Something that a description should cover. A text may do so with any of its results."""

    results: dict[Place, Race]
    leads: bool
    margins: int = 1
    """How many margins are key facts, beside where it stands and what it scores."""


def races_of(schema: Schema) -> list[Race]:
    """On the main measures: the scores, or else costs and counts. People, oracles and totals do not compete."""
    axis = schema.system_axis
    crossing = "column" if axis == "row" else "row"
    competing = set(range(len(schema.lines[axis]))) - schema.unrivalled[axis]
    fields = defaultdict(list)
    for cell in schema.table.cells():
        index = getattr(cell, axis)
        if cell.value is not None and (index in competing or len(competing) < 2):
            line = schema.lines[axis][index]
            entrant = Entrant(cell, line.identity or index, cell.value * (schema.polarity(cell) or 1))
            fields[getattr(cell, crossing), line.block].append(entrant)
    races = [tuple(sorted(field, key=lambda entrant: -entrant.merit)) for field in fields.values()]
    races = [race for race in races if race[0].merit > race[-1].merit]
    return [race for race in races if schema.kind(race[0].cell) in SCORES and schema.polarity(race[0].cell)] or races


def _winners(race: Race) -> list[Entrant]:
    return [entrant for entrant in race if entrant.merit == race[0].merit]


def _leader(races: Sequence[Race], schema: Schema) -> Hashable:
    """The system that wins most measures. An average or F1 breaks a tie."""
    wins = [entrant for race in races for entrant in _winners(race)]
    counts = Counter(entrant.system for entrant in wins)
    summaries = Counter(entrant.system for entrant in wins if schema.is_summary(entrant.cell))
    return max(counts, key=lambda system: (counts[system], summaries[system]))


def _challengers(races: Sequence[Race], leader: Hashable, schema: Schema) -> dict[Place, Race]:
    """The targeted systems where they do not win, or else the runners-up. Of two systems, the lead says it all."""
    axis = schema.system_axis
    targeted = schema.named(axis, schema.table.targets) or ours(schema, axis)
    targets: dict[Place, Race] = {}
    runners_up: dict[Place, Race] = {}
    for race in (race for race in races if len(race) > 2):
        beaten = [entrant for entrant in race[len(_winners(race)) :] if entrant.system != leader]
        targets |= {place_of(each.cell): race for each in beaten if getattr(each.cell, axis) in targeted}
        runners_up |= {place_of(each.cell): race for each in beaten if each.merit == beaten[0].merit}
    return targets or runners_up


def _topics(races: Sequence[Race], schema: Schema) -> Iterator[Topic]:
    leader = _leader(races, schema)
    won: dict[Place, Race] = {}
    lost: dict[Place, Race] = {}
    for race in races:
        winners = _winners(race)
        if any(each.system == leader for each in winners):
            won |= {place_of(each.cell): race for each in winners}
        else:
            lost |= {place_of(each.cell): race for each in winners}
    beaten = sum(len(race) - len(_winners(race)) for race in set(won.values()))
    yield Topic(won, leads=True, margins=min(2, beaten))
    if lost:
        yield Topic(lost, leads=True)
    if challengers := _challengers(races, leader, schema):
        yield Topic(challengers, leads=False)


def topics(schema: Schema) -> list[Topic]:
    """The leader, the other winners and the challengers, as far as the table has them; none if nothing competes."""
    races = races_of(schema)
    return list(_topics(races, schema)) if races else []
