"""One baseline, one metric and one data set for numnlg."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from numnlg.baseline import Baseline
from numnlg.datasets import Dataset, Example
from numnlg.metrics import Metric, ScoreSpec
from numnlg.tables import Table, data_table


class FirstCell(Baseline):
    description = "States the first value of the table."

    def generate(self, tables: Sequence[Table]) -> list[str]:
        firsts = [data_table(table)[0] for table in tables]
        return [f"The {first.metric} of {first.header} is {first.cell.text}." for first in firsts]


class Digits(Metric):
    name = "digits"
    scores = (ScoreSpec("has-digit", "Has a digit", "Percent of outputs that hold a digit."),)

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        return [{"has-digit": 100.0 * any(map(str.isdigit, output))} for output in outputs]


class Races(Dataset):
    """Reads `races/test.json` in the data folder: `[{"id": "r1", "seconds": {"Ada": 61.5}, "report": "…"}]`."""

    title = "Race reports"
    splits = ("test",)
    yardsticks = ("first-cell",)

    def files(self, split: str) -> Sequence[str]:
        return [f"{split}.json"]

    def read(self, split: str, paths: Sequence[Path]) -> Iterable[Example]:
        for race in json.loads(paths[0].read_bytes()):
            times = [[seconds] for seconds in race["seconds"].values()]
            table = Table.build(row_headers=list(race["seconds"]), column_headers=["Time (s)"], contents=times)
            yield Example(race["id"], table, reference=race["report"], description=race["report"])
