"""PARENT (Dhingra et al. 2019) with word-overlap entailment, on the records that the numericNLG paper chose."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, geometric_mean
from typing import ClassVar

from rapidfuzz.distance import LCSseq

from numnlg.datasets import Example
from numnlg.metrics.base import Metric, ScoreSpec
from numnlg.tables import Table
from numnlg.text.phrases import noun_phrases
from numnlg.text.tokens import ngrams, tokenise

_ORDERS = (1, 2, 3, 4)
_TABLE_WEIGHT = 0.5
_SMOOTHING = 1e-5


def table_records(table: Table) -> list[list[str]]:
    """The tokens of each targeted cell that has a value, and of each noun phrase of the caption."""
    values = [tokenise(cell.text) for cell in table.cells() if table.is_targeted(cell) and not cell.is_blank]
    return [*values, *noun_phrases(table.caption)]


def _at_order(order: int, output: list[str], reference: list[str], table: set[str]) -> tuple[float, float]:
    """Precision, and recall against the part of the reference that the table entails."""
    ours, theirs = Counter(ngrams(output, order)), Counter(ngrams(reference, order))
    entailed = {ngram: sum(token in table for token in ngram) / order for ngram in (*ours, *theirs)}
    shared = ours & theirs
    correct = sum(shared[ngram] + (count - shared[ngram]) * entailed[ngram] for ngram, count in ours.items())
    wanted = sum(count * entailed[ngram] for ngram, count in theirs.items())
    found = sum(count * entailed[ngram] for ngram, count in shared.items())
    precision, recall = correct / max(1, ours.total()), found / wanted if wanted else 1.0
    return (precision, recall) if order == 1 else (precision or _SMOOTHING, recall or _SMOOTHING)


def parent(output: list[str], reference: list[str], records: Sequence[list[str]]) -> tuple[float, float, float]:
    """Precision, recall and F, from 0 to 1. With no records, recall rests on the reference alone."""
    records = [record for record in records if record]
    table = {token for record in records for token in record}
    precisions, recalls = zip(*(_at_order(order, output, reference, table) for order in _ORDERS), strict=True)
    precision = geometric_mean(precisions) if all(precisions) else 0.0
    recall = geometric_mean(recalls) if all(recalls) else _SMOOTHING
    if records:
        mentioned = fmean(LCSseq.similarity(record, output) / len(record) for record in records) or _SMOOTHING
        recall = math.pow(recall, 1 - _TABLE_WEIGHT) * math.pow(mentioned, _TABLE_WEIGHT)
    return precision, recall, 2 * precision * recall / (precision + recall + 1e-8)


class Parent(Metric):
    name = "parent"
    scores = (
        ScoreSpec(
            "parent",
            "PARENT",
            "Overlap with the reference and the table together. It rewards copying values.",
            most=100,
        ),
        ScoreSpec(
            "parent-precision",
            "PARENT-P",
            "How much of the output is in the reference or table.",
            headline=False,
            most=100,
        ),
        ScoreSpec(
            "parent-recall",
            "PARENT-R",
            "How much of the reference and table is in the output.",
            headline=False,
            most=100,
        ),
    )
    definition: ClassVar = {"case": "lc", "tok": "numnlg", "records": "targets+caption-np", "lambda": "0.5"}
    libraries = ("rapidfuzz",)

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        statistics = []
        for output, example in zip(outputs, examples, strict=True):
            precision, recall, f = parent(tokenise(output), tokenise(example.reference), table_records(example.table))
            statistics.append({"parent": 100 * f, "parent-precision": 100 * precision, "parent-recall": 100 * recall})
        return statistics
