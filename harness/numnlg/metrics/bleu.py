"""Corpus BLEU, from sacrebleu's counts."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from numnlg.datasets import Example
from numnlg.metrics.base import Array, Metric, ScoreSpec

_ORDERS = (1, 2, 3, 4)


class Bleu(Metric):
    name = "bleu"
    scores = (
        ScoreSpec("bleu", "BLEU", "Word sequences shared with the reference. Here it mostly rewards length.", most=100),
    )
    definition: ClassVar = {"case": "lc", "tok": "13a", "smooth": "exp"}
    libraries = ("sacrebleu",)

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        from sacrebleu.metrics import BLEU

        bleu = BLEU(lowercase=True, effective_order=True)
        results = [
            bleu.sentence_score(output, [example.reference]) for output, example in zip(outputs, examples, strict=True)
        ]
        return [
            {
                "sentence-bleu": result.score,
                "reference-tokens": result.ref_len,
                **{f"matches-{order}": result.counts[order - 1] for order in _ORDERS},
                **{f"total-{order}": result.totals[order - 1] for order in _ORDERS},
            }
            for result in results
        ]

    def aggregate(self, sums: Mapping[str, Array], count: int) -> dict[str, Array]:
        # sacrebleu's formula, on arrays: calling it once a resample would take most of the board's time.
        matches = np.array([sums[f"matches-{order}"] for order in _ORDERS])
        totals = np.array([sums[f"total-{order}"] for order in _ORDERS])
        smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=0))
        log_precision = np.log(smoothed / np.maximum(totals, 1)).mean(axis=0)
        log_brevity = np.minimum(0, 1 - sums["reference-tokens"] / np.maximum(totals[0], 1))
        defined = (matches[0] > 0) & (totals[-1] > 0)
        return {"bleu": np.where(defined, 100 * np.exp(log_precision + log_brevity), 0.0)}

    def example_scores(self, statistics: Mapping[str, Array]) -> dict[str, Array]:
        return {"bleu": statistics["sentence-bleu"]}
