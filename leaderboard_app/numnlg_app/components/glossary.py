"""What each score means, with its metric's signature."""

from numnlg.board.ranking import DEFAULT_SORT, FLAGS
from numnlg.datasets import SplitId
from numnlg.metrics import Metric, ScoreSpec, installed_metrics, metric_of
from numnlg_app.components.markup import Node, element

_SIGNATURES = "Under each metric is its signature. Two scores are comparable exactly when their signatures are equal."


def _meanings(metric: Metric) -> Node:
    flags = {key: f" From {least:.0f}, it raises the flag “{flag}”." for flag, (key, least) in FLAGS.items()}

    def meaning(spec: ScoreSpec) -> Node:
        return element("div", element("b", f"{spec.label}. "), spec.description + flags.get(spec.key, ""))

    further = [meaning(spec) for spec in metric.scores if not spec.headline and spec.key not in flags]
    summary = element("summary.muted", f"Further scores ({len(further)})")
    return element(
        "div",
        *(meaning(spec) for spec in metric.scores if spec.headline or spec.key in flags),
        element("details", summary, *further) if further else None,
    )


def glossary(split: SplitId) -> Node:
    metrics = sorted(installed_metrics().values(), key=lambda each: each is not metric_of(DEFAULT_SORT))
    entries = (element("div.entry", _meanings(each), element("code.muted", each.signature(split))) for each in metrics)
    return element("div", element("p.muted.small", _SIGNATURES), *entries)
