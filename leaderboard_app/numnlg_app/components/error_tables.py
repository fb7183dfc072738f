"""Errors per text: by category, for all systems and for one, and by kind of fact."""

from collections.abc import Callable, Sequence

from numnlg.accuracy.calibration import load_report
from numnlg.board.breakdown import CATEGORY_SCORES, errors_per_text
from numnlg.board.selection import competitors
from numnlg.store.system import System
from numnlg_app.components.board_table import estimate_text
from numnlg_app.components.findings import CATEGORY_NAMES
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Child, Node, element, link

KINDS = {"descriptive": "states a cell", "inferred": "compares or computes"}
FACTS = ("Supported per text", "Contradicted per text", "Contradicted %")
_MEANINGS = {
    "number": "a wrong value, difference, count or rank",
    "name": "a system or metric that the table lacks",
    "word": "a wrong comparison or superlative",
    "context": "true, but misleading",
    "not_checkable": "the table cannot decide it",
    "other": "nonsense, such as a loop",
}
_NO_CONTEXT = "none of the one detectable kind"
CONTEXT_NOTE = (
    "* The checker detects one kind of context error: the worst value on a metric where lower is better, offered as "
    "an achievement. A text can mislead in other ways unnoticed."
)

FindingsUrl = Callable[[System, str], str | None]
"""The address of a system's findings in a category, if they can be shown."""


def named(name: Child, meaning: str) -> Node:
    return element("span", name, element("span.interval", meaning))


def _title(category: str) -> str:
    return CATEGORY_NAMES[category] + "*" * (category == "context")


def _recalls() -> dict[str, str]:
    report = load_report()
    return {each: f"{rate.percent:.0f}%" for each in CATEGORY_NAMES if (rate := report.rate(f"category-{each}"))}


def _notes() -> Node:
    recall = "Recall is the share of a category's planted errors that the checker finds. " * bool(_recalls())
    return element("p.note", recall + CONTEXT_NOTE)


def _to_findings(text: str, href: str | None) -> Child:
    return link(text, href, data_anchor="findings") if href else text


def errors_of_all(systems: Sequence[System], system_url: Callable[[System], str], findings_url: FindingsUrl) -> Node:
    """A bar and a figure for each system and category, all on one scale. Each system must have accuracy scores."""
    errors = [errors_per_text(each) for each in systems]
    longest = max(sum(each.values()) for each in errors) or 1

    def bar(value: float, href: str | None = None) -> Node:
        figure = element("span" + ".muted" * (not value), _to_findings(f"{value:.2f}", href if value else None))
        return element("td", figure, element("span.bar", style=f"width: {100 * value / longest:.1f}%"))

    rows = (
        element(
            "tr" + ".unranked" * (not competitors([system])),
            element("td.name", link(system.label, system_url(system), data_anchor="system")),
            bar(sum(found.values())),
            *(
                element("td.muted", "none*", title=_NO_CONTEXT)
                if category == "context" and not value
                else bar(value, findings_url(system, category))
                for category, value in found.items()
            ),
        )
        for system, found in zip(systems, errors, strict=True)
    )
    recalls = {category: f"recall {recall}" for category, recall in _recalls().items()}
    titles = (element("th", named(_title(each), recalls.get(each, ""))) for each in CATEGORY_NAMES)
    head = element("thead", element("tr", element("th.name", "System"), element("th", "All errors"), *titles))
    return element(
        "div", element("div.scroll.frame", element("table.grid.bars", head, element("tbody", *rows))), _notes()
    )


def errors_by_category(system: System, findings_url: FindingsUrl) -> Node:
    recalls = _recalls()
    rows: list[list[Child]] = []
    for category, key in CATEGORY_SCORES.items():
        estimate = system.estimates[key]
        title = _to_findings(_title(category), findings_url(system, category) if estimate.value else None)
        is_unseen = category == "context" and not estimate.value
        figure = element("span.muted.small.wraps", _NO_CONTEXT) if is_unseen else estimate_text(estimate)
        rows.append(
            [named(title, _MEANINGS[category]), figure, *[recalls.get(category, "not measured")] * bool(recalls)]
        )
    header = ["By category", "Errors per text", *["Checker's recall"] * bool(recalls)]
    return element("div", grid(header, rows, numeric=(1, 2)), _notes())


def facts_by_kind(system: System) -> Node:
    prefixes = ("supported", "contradicted", "contradicted-share")
    rows = [
        (named(kind.capitalize(), meaning), *(estimate_text(system.estimates[f"{each}-{kind}"]) for each in prefixes))
        for kind, meaning in KINDS.items()
    ]
    return grid(["By kind of fact", *FACTS], rows, numeric=range(1, 4))
