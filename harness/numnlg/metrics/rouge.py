"""ROUGE-L F1, as rouge-score defines it."""

from collections.abc import Sequence
from typing import ClassVar

from numnlg.datasets import Example
from numnlg.metrics.base import Metric, ScoreSpec


class RougeL(Metric):
    name = "rouge-l"
    scores = (
        ScoreSpec(
            "rouge-l",
            "ROUGE-L",
            "The longest word sequence shared with the reference. Overlap, not correctness.",
            most=100,
        ),
    )
    definition: ClassVar = {"case": "lc", "tok": "rouge-score", "stem": "no"}
    libraries = ("rouge-score", "rapidfuzz")

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        # rouge-score's own subsequence search fills a table in pure Python, and importing it imports all of NLTK.
        from rapidfuzz.distance import LCSseq
        from rouge_score.tokenize import tokenize

        statistics = []
        for output, example in zip(outputs, examples, strict=True):
            ours, theirs = tokenize(output, None), tokenize(example.reference, None)
            statistics.append({"rouge-l": 200 * LCSseq.similarity(ours, theirs) / max(1, len(ours) + len(theirs))})
        return statistics
