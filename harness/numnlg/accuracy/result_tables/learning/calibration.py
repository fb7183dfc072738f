"""Fitting the decision on texts that the reader has not learned from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from numnlg.accuracy.result_tables.claims import TableNumber
from numnlg.accuracy.result_tables.corpus.samples import Sample, sample_of, touches
from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.decide import Policy, decide
from numnlg.accuracy.result_tables.evidence import weighed
from numnlg.accuracy.result_tables.misreading import signs
from numnlg.accuracy.result_tables.reading import Reader, Reading
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import Result, verify

PRECISION = 0.83
"""The threshold is the lowest at which accusations in the held-out paragraphs have this mean probability."""
_PARAGRAPHS = ("paragraphs", "cases")
_OTHER_TEXTS = 0.4
"""What short and weak texts weigh, whose many errors would make the decision too bold on paragraphs."""
_SUPPORT_AT = 0.92
_TRUE, _FALSE, _NEITHER = range(3)


class Trial(NamedTuple):
    group: str
    sample: Sample
    schema: Schema
    readings: list[tuple[Reading, list[Result]]]


def trials(reader: Reader, texts: Iterable[Labelled]) -> list[Trial]:
    found = []
    for text in texts:
        schema = Schema(text.source.table)
        readings = (
            each for each in reader.read(text.text, schema) if not isinstance(each.alternatives[0][0], TableNumber)
        )
        verified = [(each, [verify(claim, schema) for claim, _ in each.alternatives]) for each in readings]
        found.append(Trial(text.group, sample_of(text), schema, verified))
    return found


def _label(reading: Reading, sample: Sample) -> int:
    span = reading.start, reading.end
    if any(touches(span, true) for true in sample.true):
        return _TRUE
    return _FALSE if any(touches(span, error.claim) for error in sample.errors) else _NEITHER


class _Rows(NamedTuple):
    """One for each claim."""

    evidence: np.ndarray
    labels: np.ndarray
    in_paragraph: np.ndarray

    @property
    def weights(self) -> np.ndarray:
        return np.where(self.in_paragraph, 1, _OTHER_TEXTS)


def _rows(found: Iterable[Trial]) -> tuple[_Rows, _Rows]:
    """Of all claims, and of those in question."""
    every, in_question = [], []
    for group, sample, schema, verified in found:
        readings, rows = [reading for reading, _ in verified], weighed(verified)
        doubted = signs(readings, [cases for cases, _ in rows], schema)
        for place, (_, evidence) in enumerate(rows):
            answer = _label(readings[place], sample), group in _PARAGRAPHS
            every.append((evidence, *answer))
            if place in doubted and not readings[place].doubt:
                in_question.append((np.concatenate([evidence, doubted[place]]), *answer))
    return _Rows(*map(np.array, zip(*every, strict=True))), _Rows(*map(np.array, zip(*in_question, strict=True)))


def _regression(evidence: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The evidence starts with a 1, whose weight is the bias."""
    return LogisticRegression(C=2, fit_intercept=False, max_iter=2000).fit(evidence, labels, weights).coef_


def _rescaled(weights: np.ndarray, rows: _Rows) -> np.ndarray:
    """Several networks that agree are more often right than one that is as sure."""
    logits = np.stack([rows.evidence[:, 0], rows.evidence @ weights], 1)
    ((bias, scale),) = _regression(logits, rows.labels == _FALSE, rows.in_paragraph)
    return weights * scale + np.eye(len(weights))[0] * bias


def fit_policy(alone: Sequence[Trial], together: Sequence[Trial]) -> Policy:
    """From the trials of single networks, which are many, and those of all the networks together, as they ship."""
    every, doubted = _rows([*alone, *together])
    (second_look,) = _regression(doubted.evidence, doubted.labels == _FALSE, doubted.weights)
    weights = _regression(every.evidence, every.labels, every.weights)
    policy = Policy(weights, _rescaled(second_look, _rows(together)[1]), 0.0, _SUPPORT_AT)
    accused = np.array(
        [
            decision.probability
            for trial in together
            if trial.group in _PARAGRAPHS
            for decision in decide(trial.readings, trial.schema, policy)
            if decision.verdict == "contradicted"
        ]
    )
    thresholds = np.arange(0.5, 0.96, 0.01).round(2).tolist()
    precise = (at for at in thresholds if np.sum(accused[accused >= at] - PRECISION) >= 0)
    return replace(policy, accuse_at=next(precise, thresholds[-1]))
