"""What pre-annotations do to raters' time and recall: the question that Garneau and Lamontagne (2021) left open."""

from collections import defaultdict
from collections.abc import Sequence

from numnlg.accuracy.span_scoring import ErrorSpan, SpanScore, score_spans
from numnlg.studies.majority import error_spans, settled_errors, without_ties
from numnlg.studies.ratings import Ratings, Validation
from numnlg.studies.reports.figures import Part, Section, ratio, score_cells, sheet, with_intervals

_MEASURES = ("seconds_per_text", "recall", "precision", "findings_marked")
_TITLES = {"shown": "Findings shown", "withheld": "Findings withheld", "difference": "Shown − withheld"}


def _score(own: Validation, given: Sequence[Validation], gold: Sequence[ErrorSpan] | None) -> SpanScore | None:
    """Never against the rater's own marks, which would count as found whatever they were."""
    marked = error_spans(own.text, own.marks)
    if gold is not None:
        return score_spans([span for span in gold if span.text_id == str(own.text.id)], marked).overall
    others = [each for each in given if each.rater != own.rater]
    return score_spans(settled_errors(others), without_ties(marked, others)).overall if others else None


def effect_of_pre_annotation(ratings: Ratings, gold: Sequence[ErrorSpan] | None) -> Section:
    parts: dict[tuple[str, str], list[Part]] = defaultdict(list)
    counts = {"shown": 0, "withheld": 0}
    for given in ratings.validations.values():
        for each in given:
            arm, table = "shown" if each.pre_annotated else "withheld", each.text.example_id
            counts[arm] += 1
            if each.seconds is not None:
                parts[arm, "seconds_per_text"].append((table, each.seconds, 1))
            found = score_spans(error_spans(each.text, each.text.findings), error_spans(each.text, each.marks)).overall
            parts[arm, "findings_marked"].append((table, found.recall.count, found.recall.total))
            if score := _score(each, given, gold):
                parts[arm, "recall"].append((table, score.recall.count, score.recall.total))
                parts[arm, "precision"].append((table, score.precision.count, score.precision.total))
    figures = {
        arm: {"ratings": count, **with_intervals({key: ratio(parts[arm, key]) for key in _MEASURES})}
        for arm, count in counts.items()
    }
    figures["difference"] = with_intervals(
        {key: ratio(parts["shown", key], minus=parts["withheld", key]) for key in _MEASURES}
    )
    truth_name = "the other raters' majority" if gold is None else "the shared task's gold"
    table_of_arms = sheet(
        "The effect of pre-annotation",
        ["", "Mean seconds a text", "Recall", "Precision", "Findings marked", "Ratings"],
        [[_TITLES[arm], *score_cells(each, True), each.get("ratings", "")] for arm, each in figures.items()],
        f"Each rater's marks are scored against {truth_name}. In brackets: 95% bootstrap intervals over tables.",
        "Marks on which the others tie are left out. Others who saw the findings lean towards them too, which "
        "flatters “Findings shown”." * (gold is None),
        "Findings marked: the share of the checker's errors that the rater marks too. A gap shows leaning on them.",
    )
    return Section({"pre_annotation": {"against": truth_name, **figures}}, [table_of_arms])
