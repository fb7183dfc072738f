"""The labels as a reader: what a reader that made no mistake would hand to the verifier."""

from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.forms import claim_of
from numnlg.accuracy.result_tables.outright import amounts_at
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import Schema


class LabelReader:
    """Of one labelled text. It takes each label's kind, cells and flags, and never whether it is labelled false."""

    signature = "labels"

    def __init__(self, labelled: Labelled) -> None:
        self._marks = labelled.marks

    def read(self, text: str, table: Schema) -> list[Reading]:
        amounts = (next(iter(amounts_at(text, mark.start, mark.end)), None) for mark in self._marks)
        return [
            Reading(mark.start, mark.end, ((claim_of(mark.form, amount), 1.0),), (0, len(text)))
            for mark, amount in zip(self._marks, amounts, strict=True)
        ]
