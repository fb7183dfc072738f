"""Orders in which to read examples, so that the telling ones come first."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from numnlg.board.breakdown import errors_by_example
from numnlg.metrics.evaluation import Evaluation

_Measure = Callable[[Evaluation], Mapping[str, float]]


def rouge_by_example(evaluation: Evaluation) -> dict[str, float]:
    """Empty if the evaluation has no ROUGE-L."""
    if "rouge-l" not in evaluation.results:
        return {}
    return dict(zip(evaluation.ids, evaluation.results["rouge-l"].example_scores["rouge-l"].tolist(), strict=True))


def _spread(values: Sequence[float]) -> float:
    return max(values) - min(values)


_ORDERS: dict[str, tuple[_Measure, Callable[[Sequence[float]], float]]] = {
    "errors": (errors_by_example, sum),
    "overlap": (rouge_by_example, lambda values: -fmean(values)),
    "errors-apart": (errors_by_example, _spread),
    "overlap-apart": (rouge_by_example, _spread),
}


def order_examples(ids: Sequence[str], evaluations: Sequence[Evaluation], order: str) -> list[str]:
    """The ids by `errors` or `overlap`, worst first, or by how far the systems are `…-apart` in one of these.

    Ties keep the order given, and so does `given`. Systems that lack the score have no say.
    """
    if order == "given":
        return list(ids)
    measure, urgency = _ORDERS[order]
    measured = [values for values in map(measure, evaluations) if values]
    return sorted(ids, key=lambda id: -urgency([values[id] for values in measured if id in values] or [0]))
