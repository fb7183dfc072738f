"""One baseline and one metric for numnlg."""

from collections.abc import Sequence

from numnlg.baseline import Baseline
from numnlg.datasets import Example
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
