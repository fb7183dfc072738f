"""Printing one system's scores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from numnlg.cli import terminal

if TYPE_CHECKING:
    from numnlg.metrics import Estimate
    from numnlg.systems import Submission, System


def print_scores(
    estimates: Mapping[str, "Estimate"], signatures: Mapping[str, str], missing: Mapping[str, str]
) -> None:
    from numnlg.board.sheet import format_estimate
    from numnlg.metrics import score_specs

    rows = [
        [spec.label, format_estimate(each), "" if each.value is None else f"{each.low:.2f} to {each.high:.2f}"]
        for key, spec in score_specs().items()
        if (each := estimates.get(key))
    ]
    terminal.print_table(["Score", "Value", "95% interval"], rows, right=(1, 2))
    print("", *signatures.values(), *(f"{name}: {why}" for name, why in missing.items()), sep="\n")


def print_system(system: "System") -> None:
    from numnlg.board import Entry

    missing = {name: f"{why.state}. {why.reason}" for name, why in system.missing.items()}
    print_scores(system.estimates, system.signatures, missing)
    if flags := Entry(system).flags:
        print(f"Flags: {', '.join(flags)}")


def announce(submission: "Submission") -> None:
    """Say on stderr what became of a submission."""
    system = submission.system
    if submission.status == "unchanged":
        terminal.say(f"{system.label} is already on {system.split} with these outputs, as version {system.version}.")
    else:
        terminal.say(f"Stored {system.label} on {system.split}, as version {system.version}.")
    if submission.record:
        terminal.say(f"Wrote its record to {submission.record}.")
