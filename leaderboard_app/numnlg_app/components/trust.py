"""How far the checker can be trusted, wherever its findings are shown."""

from numnlg.accuracy.calibration import load_report
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Node, element
from numnlg_app.components.notices import with_commands


def checker_trust() -> Node:
    report = load_report()
    rows = [
        (element("span.as-typed", rate.label), f"{rate.hits} of {rate.total}", f"{rate.percent:.0f}%")
        for rate in report.rates
        if rate.total
    ]
    method = "`numnlg checker-report` measures these. The labels are a model's, except SciTab's."
    return element(
        "div.notice.info",
        element("p", element("b", "The checker makes mistakes of its own. "), report.summary()),
        element(
            "details",
            element("summary", "Its figures on each kind of text and error"),
            grid(["Test", "Count", "Rate"], rows, numeric=(1, 2)),
            element("p.note", *with_commands(method)),
        ),
    )
