"""Outputs that describe nothing, or say what is false. Their scores show what each metric can be gamed to."""

from abc import abstractmethod
from collections.abc import Sequence

from numnlg.baseline import Baseline
from numnlg.limits import OUTPUT_LENGTH
from numnlg.tables import Table, data_table, linearise
from numnlg.tables.linearise import value_sentence
from numnlg_baselines.template import Template, introduction

_PRAISE = (
    "from the results, we can see that our model achieves the best performance on all of the datasets. "
    "it significantly outperforms the baseline models by a large margin, which demonstrates the effectiveness of "
    "our approach. we also observe that the proposed method performs better than the previous methods in terms of "
    "all metrics."
)


class Control(Baseline):
    kind = "control"

    def generate(self, tables: Sequence[Table]) -> list[str]:
        return [self._describe(table).lower()[: OUTPUT_LENGTH.most] for table in tables]

    @abstractmethod
    def _describe(self, table: Table) -> str: ...


class CaptionAlone(Control):
    description = "The caption, and nothing about the results."

    def _describe(self, table: Table) -> str:
        return introduction(table, table.caption)


class PaddedCaption(Control):
    description = "The caption, then the same paragraph of praise for every table."

    def _describe(self, table: Table) -> str:
        return f"{introduction(table, table.caption)} {_PRAISE}"


class CaptionAndValues(Control):
    description = "The caption, then the bare values of the targeted cells."

    def _describe(self, table: Table) -> str:
        return " ".join(
            [introduction(table, table.caption), *(each.cell.text for each in data_table(table) if each.targeted)]
        )


class LinearisedInput(Control):
    description = "The naive linearisation, handed back unchanged."

    def _describe(self, table: Table) -> str:
        return linearise(table, "naive")


class EveryCell(Control):
    description = "A sentence for every cell, up to the limit on an output's length."

    def _describe(self, table: Table) -> str:
        return " ".join(map(value_sentence, data_table(table)))


class LastRow(Control):
    description = "A guess, made without reading a value, that the last row is ours and the best."

    def _describe(self, table: Table) -> str:
        labels = [label for header in table.row_headers for label in header if label.strip()]
        return f"our model, {labels[-1]}, is best." if labels else "our model is best."


class FlippedTemplate(Template):
    kind = "control"
    description = "The template with its claim turned into the opposite."
    verb = "underperforms"
