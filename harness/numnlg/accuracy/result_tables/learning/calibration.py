"""Fitting the decision on texts that the reader has not learned from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from numnlg.accuracy.result_tables.claims import TableNumber
from numnlg.accuracy.result_tables.corpus.samples import Sample, sample_of, tally, touches
from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.decide import Policy, decide
from numnlg.accuracy.result_tables.evidence import weighed
from numnlg.accuracy.result_tables.explain import finding_of
from numnlg.accuracy.result_tables.reading import Reader, Reading
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import Result, verify

PRECISION = 0.83
"""What accusations must reach on the held-out paragraphs. The threshold is the lowest that does."""
_OTHER_TEXTS = 0.4
"""What short and weak texts weigh, whose many errors would make the decision too bold on paragraphs."""
_SUPPORT_AT = 0.88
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


def counts(found: Iterable[Trial], policy: Policy) -> Counter[str]:
    total: Counter[str] = Counter()
    for _, sample, schema, readings in found:
        decisions = zip((reading for reading, _ in readings), decide(readings, schema, policy), strict=True)
        total.update(tally(sample, (finding_of(sample.text, *decided, schema) for decided in decisions)))
    return total


def fit_policy(found: Sequence[Trial]) -> Policy:
    from sklearn.linear_model import LogisticRegression

    features = [row for trial in found for _, row in weighed(trial.readings, trial.schema)]
    labels = [_label(reading, trial.sample) for trial in found for reading, _ in trial.readings]
    weights = [1 if trial.group == "paragraphs" else _OTHER_TEXTS for trial in found for _ in trial.readings]
    model = LogisticRegression(C=2, fit_intercept=False, max_iter=2000).fit(np.array(features), labels, weights)
    policy = Policy(model.coef_.round(6), 0.0, _SUPPORT_AT)
    accusations = [
        (decision.probability or 0, _label(reading, trial.sample) == _FALSE)
        for trial in found
        if trial.group == "paragraphs"
        for (reading, _), decision in zip(trial.readings, decide(trial.readings, trial.schema, policy), strict=True)
        if decision.verdict == "contradicted"
    ]
    thresholds = np.arange(0.3, 0.96, 0.05).round(2).tolist()
    precise = (
        at for at in thresholds if np.mean([right for p, right in accusations if p >= at] or [True]) >= PRECISION
    )
    return replace(policy, accuse_at=next(precise, thresholds[-1]))
