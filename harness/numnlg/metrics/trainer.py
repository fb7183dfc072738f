"""Scores during training with transformers, which this module does not import."""

import logging
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from numnlg.datasets import Split, require_split
from numnlg.errors import InputError
from numnlg.metrics.evaluation import evaluate
from numnlg.metrics.registry import select_metrics
from numnlg.outputs.alignment import descriptions_in
from numnlg.outputs.fit import misplaced

log = logging.getLogger(__name__)


class ComputeMetrics:
    """The `compute_metrics` of a `Seq2SeqTrainer` with `predict_with_generate=True`.

    The evaluation set has the split's examples in their order, or those of `ids` in theirs. By default, the metrics
    are those that need no model.
    """

    def __init__(
        self, split: Split, tokenizer: Any, metrics: Sequence[str] | None = None, *, ids: Sequence[str] | None = None
    ) -> None:
        require_split(split)
        if not hasattr(tokenizer, "batch_decode"):
            raise InputError(f"The tokenizer is of the type {type(tokenizer).__name__}. Give the model's tokenizer.")
        self._split, self._tokenizer = split, tokenizer
        self._metrics = [metric for metric in select_metrics(metrics) if metrics is not None or not metric.slow]
        is_listed = np.asarray(ids).ndim == 1
        self._ids = split.ids if ids is None else [split[str(id)].id for id in (ids if is_listed else ())]
        if not 0 < len(set(self._ids)) == len(self._ids):
            raise InputError("`ids` must be a list with the id of each example of the evaluation set, once.")

    def _texts(self, prediction: Any) -> list[str]:
        given = getattr(prediction, "predictions", prediction)
        while isinstance(given, tuple) and given:
            given = given[0]
        tokens = np.asarray(given)
        if tokens.ndim != 2 or tokens.dtype.kind not in "iu":
            raise InputError(
                "The predictions are not generated tokens. Use a Seq2SeqTrainer with `predict_with_generate=True`: "
                "logits come from reading the reference, so they say nothing about what the model would write."
            )
        if len(tokens) != len(self._ids):
            raise InputError(
                f"There are {len(tokens)} predictions for {len(self._ids)} examples of {self._split.id}. "
                "Give `ids` the ids of the evaluation set, in its order."
            )
        # The Trainer pads shorter batches with -100, which no tokenizer can decode.
        return list(self._tokenizer.batch_decode([row[row >= 0].tolist() for row in tokens], skip_special_tokens=True))

    def __call__(self, prediction: Any) -> dict[str, float]:
        """Each score that is defined, by key. No text is refused, since that would end the training."""
        texts = descriptions_in(dict(zip(self._ids, self._texts(prediction), strict=True)), self._split)
        if misplaced(texts, self._split).is_plain:
            log.warning("The predictions fit other tables than theirs. Is the evaluation set shuffled or sorted?")
        results = evaluate(texts, self._split, self._metrics).results
        # One that cannot run has said so, and need not at every evaluation.
        self._metrics = [metric for metric in self._metrics if metric.name in results]
        return {key: value for each in results.values() for key, value in each.totals.items() if math.isfinite(value)}
