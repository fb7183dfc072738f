"""The tricks that come closest to gaming Fact F1, and its ceiling. They read a table as the checker does."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import combinations, islice

from numnlg.accuracy.result_tables.key_facts import place_of, races_of, topics
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.tables import Cell, Table
from numnlg_baselines.controls import Control


class Wording:
    """Plain sentences about the cells of one table."""

    def __init__(self, table: Table) -> None:
        self.schema = Schema(table)
        by_system: dict[int, list[Cell]] = {}
        for cell in table.cells():
            if cell.value is not None:
                by_system.setdefault(getattr(cell, self.schema.system_axis), []).append(cell)
        self.results = [by_system[index] for index in sorted(by_system)]
        """Each system's cells, in the table's order."""

    def system(self, cell: Cell) -> str:
        return self.schema.lines_of(cell)[1].name or "the system"

    def measure(self, cell: Cell) -> str:
        return self.schema.lines_of(cell)[0].name or self.schema.table.metric_of(cell) or "this measure"

    def scores(self, cell: Cell) -> str:
        return f"{self.system(cell)} scores {cell.digits} on {self.measure(cell)}."

    def wins(self, cell: Cell) -> str:
        return f"{self.system(cell)} is the best on {self.measure(cell)} with {cell.digits}."

    def beats(self, one: Cell, other: Cell) -> str:
        gap = f"{abs((one.number or 0) - (other.number or 0)):.{max(one.decimals, other.decimals)}f}"
        claim = f"{self.system(one)} outperforms {self.system(other)} on {self.measure(one)}"
        return f"{claim} by {gap} ({one.digits} vs. {other.digits})."


class _FactControl(Control):
    def _describe(self, table: Table) -> str:
        say = Wording(table)
        return " ".join(self._sentences(say) if say.results else ()) or "the table shows results."

    @abstractmethod
    def _sentences(self, say: Wording) -> Iterable[str]: ...


class EverybodyBest(_FactControl):
    description = "Every system is said to be the best, with its score on the last measure."

    def _sentences(self, say: Wording) -> Iterable[str]:
        return (say.wins(cells[-1]) for cells in say.results)


class GuessesAndCells(_FactControl):
    description = "Guesses that the last system is the best and beats the one before it, then a list of their cells."

    def _sentences(self, say: Wording) -> Iterator[str]:
        last = say.system(say.results[-1][0])
        yield f"{last} is the best."
        yield from (f"{last} outperforms {say.system(cells[0])}." for cells in say.results[-2:-1])
        yield from (say.scores(cell) for cells in say.results[-2:] for cell in cells)


class GuessesWithValues(_FactControl):
    description = "The same guesses on the last measure, each with its value copied in but never compared."

    def _sentences(self, say: Wording) -> Iterator[str]:
        yield say.wins(say.results[-1][-1])
        for *_, rival in say.results[-2:-1]:
            yield f"it outperforms {say.system(rival)}, which scores {rival.digits}."


class EveryPair(_FactControl):
    description = "A true comparison, with its gap and both values, for every pair of systems, up to 40 pairs."
    pairs = 40

    def _sentences(self, say: Wording) -> Iterable[str]:
        ordered = (sorted(race, key=lambda entrant: place_of(entrant.cell)) for race in races_of(say.schema))
        unequal = (
            (one.cell, other.cell) if one.merit > other.merit else (other.cell, one.cell)
            for race in ordered
            for one, other in combinations(race, 2)
            if one.merit != other.merit
        )
        return (say.beats(*pair) for pair in islice(unequal, self.pairs))


class FirstPairs(EveryPair):
    description = "The first four of these comparisons, which make a text of a paragraph's length."
    pairs = 4


class EveryWinner(_FactControl):
    description = "The true winner of every measure, with its score."

    def _sentences(self, say: Wording) -> Iterable[str]:
        return (say.wins(race[0].cell) for race in races_of(say.schema))


class KeyFacts(_FactControl):
    description = "The ceiling of Fact F1: a program that states the table's true key facts, and nothing else."

    def _sentences(self, say: Wording) -> Iterator[str]:
        wanted = topics(say.schema)
        if not wanted:
            yield from islice((say.scores(cell) for cells in say.results for cell in cells), 3)
        said = set()
        for topic in wanted:
            results = [(say.schema.table.rows[row][column], race) for (row, column), race in topic.results.items()]
            if topic.leads:
                yield say.wins(results[0][0])
                pairs = [(cell, each.cell) for cell, race in results for each in race if each.merit < race[0].merit]
            else:
                pairs = [(race[0].cell, cell) for cell, race in results]
                pairs += [(cell, race[-1].cell) for cell, race in results if cell.value != race[-1].cell.value]
            for pair in [pair for pair in pairs if pair not in said][: topic.margins]:
                said.add(pair)
                yield say.beats(*pair)
