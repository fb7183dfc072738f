"""The runs of one system, side by side."""

from collections.abc import Callable

from numnlg.board.sheet import format_estimate
from numnlg.metrics import Estimate, score_specs
from numnlg.store.system import System
from numnlg_app.components.board_table import in_board_order, score_title
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Child, Node, element, link


def runs_table(system: System, run_url: Callable[[int], str | None]) -> Node | None:
    """Each run's scores. None for a system of one run."""
    if system.runs == 1:
        return None
    specs = score_specs()
    keys = [key for key in in_board_order(system.estimates) if specs[key].headline and system.estimates[key].runs]

    def row(run: int) -> list[Child]:
        title, href = f"Run\u00a0{run}", run_url(run)
        scores = (format_estimate(Estimate(system.estimates[key].runs[run - 1])) for key in keys)
        return [link(title, href, data_anchor="system") if href else title, *scores]

    header = ["Run", *(score_title(specs[key]) for key in keys)]
    return element(
        "div",
        grid(header, map(row, range(1, system.runs + 1)), numeric=range(1, len(header))),
        element("p.note", f"Scores with ± are the mean and standard deviation over these {system.runs} runs."),
    )
