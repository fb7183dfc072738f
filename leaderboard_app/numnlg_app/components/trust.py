"""How far the checker can be trusted, wherever its findings are shown."""

from numnlg.accuracy.calibration import load_report
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, element
from numnlg_app.components.notices import with_commands

_BARS = {True: "✓ met", False: "✗ missed", None: ""}


def checker_trust() -> Node:
    report = load_report()
    rows = [
        (
            element("span.as-typed", rate.label),
            f"{rate.hits} of {rate.total}",
            f"{rate.percent:.1f}%",
            rate.bar.replace(">=", "≥").replace("<=", "≤"),
            _BARS[rate.met],
        )
        for rate in report.rates
        if rate.total
    ]
    return element(
        "div.notice.info",
        element("p", element("b", "The checker is a program, and makes mistakes of its own. "), report.summary()),
        element(
            "details",
            element("summary", "Its precision and recall in every test"),
            grid(["Test", "Count", "Rate", "Aim", ""], rows, numeric=(1, 2, 3)),
            element("p.note", *with_commands("`numnlg checker-report` measures the in-sample rows.")),
        ),
    )
