"""Agreement between raters."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import Any, Literal

import numpy as np

from numnlg.accuracy.span_scoring import SpanScore, score_spans
from numnlg.studies.majority import error_spans
from numnlg.studies.ratings import Validation


def alpha(units: Iterable[Sequence[Hashable]], level: Literal["nominal", "ordinal", "interval"]) -> float | None:
    """Krippendorff's alpha, from the values that each unit was given.

    None where it is undefined: no unit has two values, or everybody always gave the same one.
    """
    import krippendorff

    paired: list[Sequence[Any]] = [unit for unit in units if len(unit) > 1]
    values = sorted({value for unit in paired for value in unit})
    if len(values) < 2:
        return None
    counts = np.array([[unit.count(value) for value in values] for unit in paired])
    domain = range(len(values)) if level == "nominal" else values
    return float(krippendorff.alpha(value_counts=counts, value_domain=list(domain), level_of_measurement=level))


def f1(scores: Iterable[SpanScore]) -> float | None:
    """Pooled over the scores; None when neither side has a span."""
    matched = marked = 0
    for score in scores:
        matched += score.recall.count
        marked += score.recall.total + score.precision.total
    return 2 * matched / marked if marked else None


def span_f1(texts: Iterable[Sequence[Validation]], *, same_category: bool = False) -> float | None:
    """Over every pair of raters of every text. Two marks match when they share a word."""
    scores = [
        score_spans(error_spans(one.text, one.marks), error_spans(other.text, other.marks))
        for validations in texts
        for one, other in combinations(validations, 2)
    ]
    if same_category:
        return f1(score for each in scores for score in each.categories.values())
    return f1(each.overall for each in scores)
