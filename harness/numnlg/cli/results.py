"""Printing one system's scores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from numnlg.cli import terminal

if TYPE_CHECKING:
    from numnlg.datasets import SplitId
    from numnlg.metrics import Estimate
    from numnlg.systems import Submission, System


def print_scores(
    estimates: Mapping[str, "Estimate"], signatures: Mapping[str, str], missing: Mapping[str, str]
) -> None:
    from numnlg.board.sheet import format_estimate
    from numnlg.metrics import Estimate, score_specs

    runs = max((len(each.runs) for each in estimates.values()), default=0)
    rows = [
        [
            *(spec.label, format_estimate(each), "" if each.value is None else f"{each.low:.2f} to {each.high:.2f}"),
            *(format_estimate(Estimate(value)) for value in each.runs),
        ]
        for key, spec in score_specs().items()
        if (each := estimates.get(key))
    ]
    header = ["Score", "Mean ± SD" if runs else "Value", "95% interval", *(f"Run {run + 1}" for run in range(runs))]
    terminal.print_table(header, rows, right=range(1, len(header)))
    print("", *signatures.values(), *(f"{name}: {why}" for name, why in missing.items()), sep="\n")


def mention_caveats(split: "SplitId") -> None:
    from numnlg.datasets import caveats

    for each in caveats(split):
        terminal.say("Note: ", each)


def print_system(system: "System", *, unasked: bool = False) -> None:
    """With `unasked`, it also lists the metrics that nobody has asked for."""
    from numnlg.board import Entry

    missing = {name: f"{why.state}. {why.reason}" for name, why in system.missing.items() if unasked or why.was_asked}
    print_scores(system.estimates, system.signatures, missing)
    if flags := Entry(system).flags:
        print(f"Flags: {', '.join(flags)}")
    mention_caveats(system.split)


def announce(submission: "Submission") -> None:
    """Say on stderr what became of a submission."""
    system = submission.system
    runs = f", with {system.runs} runs" * (system.runs > 1)
    if submission.status == "unchanged":
        terminal.say(f"{system.label} is already on {system.split} with these outputs, as version {system.version}.")
    else:
        terminal.say(f"Stored {system.label} on {system.split}, as version {system.version}{runs}.")
    if submission.record:
        terminal.say(f"Wrote its record to {submission.record}.")
