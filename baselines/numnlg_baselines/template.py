"""The paper's template: what the table shows, then one maximum."""

from collections.abc import Sequence

from numnlg.baseline import Baseline
from numnlg.tables import DataRecord, Table, operation_table
from numnlg.text.sentences import sentences


def introduction(table: Table, caption: str) -> str:
    return f"{table.name or 'the table'} shows {caption.rstrip('. ') or 'results'}.".lower()


def _chosen_maximum(table: Table) -> DataRecord | None:
    """The last maximum that a targeted header wins, else the last one."""
    winners = [extreme.winner for extreme in operation_table(table).maxima]
    return next(reversed([winner for winner in winners if winner.targeted] or winners), None)


class Template(Baseline):
    description = "The paper's template: the caption's first sentence, then one maximum."
    verb = "outperforms"

    def generate(self, tables: Sequence[Table]) -> list[str]:
        return [self._describe(table) for table in tables]

    def _describe(self, table: Table) -> str:
        opening = introduction(table, next(iter(sentences(table.caption)), ""))
        best = _chosen_maximum(table)
        if best is None:
            return opening
        others = f"other {best.category}" if best.category else "others"
        value = f"{best.cell.text} of {best.metric}" if best.metric else best.cell.text
        claim = f"we can see that {best.header or 'it'} {self.verb} {others} with {value}."
        return f"{opening} {claim.lower()}"
