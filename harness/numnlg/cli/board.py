"""`numnlg leaderboard` and `compare`."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.app import from_the_app
from numnlg.cli.options import DatasetOption, JsonOption, SplitOption, SystemArgument, comma_list
from numnlg.errors import InputError

if TYPE_CHECKING:
    from numnlg.board.sheet import Sheet

_EMPTY = "No system is on this board yet. `numnlg run template` or `numnlg submit FILE --name NAME` adds one."


def print_sheets(sheets: Iterable["Sheet"]) -> None:
    for each in (each for each in sheets if each.rows):
        print(terminal.printable(f"{each.title}\n"))
        if each.summary:
            print(terminal.printable(f"{each.summary}\n"))
        terminal.print_table(each.header, each.rows, right=each.numeric)
        print("", *map(terminal.printable, each.notes), *[""] * bool(each.notes), sep="\n")


def _print_human_results(dataset: str, split: str, labels: Collection[str], intervals: bool) -> None:
    from numnlg.datasets import identify_split
    from numnlg.studies import human_results

    for report in human_results(identify_split(dataset, split), only=labels or None, intervals=intervals):
        print(terminal.printable(f"Human results, which enter no score and no rank. {report.title}\n"))
        print_sheets(report.sheets)


def leaderboard(
    format: Annotated[str, typer.Option(metavar="table|json|csv|markdown|latex|html", help="The format.")] = "table",
    sort: Annotated[str, typer.Option(metavar="SCORE", help="The score to rank by, such as rouge-l.")] = "fact-f1",
    section: Annotated[
        str | None,
        typer.Option(metavar="systems|controls|reported", help="Default: systems; in the table format, all three."),
    ] = None,
    systems: Annotated[str | None, typer.Option(metavar="A,B", help="Only these systems.")] = None,
    intervals: Annotated[bool, typer.Option("--intervals", help="Show each score's 95% interval.")] = False,
    dataset: DatasetOption = "numericnlg",
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Show the board."""
    from numnlg import board
    from numnlg.board.sheet import SECTIONS, sheet
    from numnlg.datasets import identify_split
    from numnlg.systems import find_system

    if format not in ("table", "html", *board.FORMATS):
        raise InputError(f"There is no format '{format}'. Choose from: table, {', '.join(board.FORMATS)}, html.")
    chosen = {find_system(label, identify_split(dataset, split)).label for label in comma_list(systems) or ()}

    def ordered_by(key: str) -> board.Board:
        among = "the chosen systems" * bool(chosen)
        return board.leaderboard(dataset, split, sort=key, keep=lambda s: not chosen or s.label in chosen, among=among)

    ranked = ordered_by(sort)
    if not ranked.entries and not chosen:
        terminal.say(_EMPTY)
    if format == "html" and not as_json:
        print(from_the_app("page")(ranked, ordered_by), end="")
        return
    if as_json or format != "table":
        print(board.export(ranked, "json" if as_json else format, section or "systems", intervals=intervals), end="")
        return
    shown = [each for each in SECTIONS if each != "reported" or ranked.reported]
    sheets = [sheet(ranked, each, intervals=intervals) for each in ([section] if section else shown)]
    print_sheets(sheets[:1])
    if not section:
        _print_human_results(dataset, split, chosen, intervals)
    print_sheets(sheets[1:])


def compare(
    a: SystemArgument,
    others: Annotated[list[str], typer.Argument(metavar="B...", help="With several, p-values are Holm-corrected.")],
    dataset: DatasetOption = "numericnlg",
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Test whether system A differs from B, on every score."""
    from numnlg.datasets import identify_split
    from numnlg.metrics import score_specs
    from numnlg.metrics.comparison import compare_many, format_p
    from numnlg.systems import evaluation_of, find_system

    first, *rest = (find_system(label, identify_split(dataset, split)) for label in (a, *others))
    comparisons = compare_many(evaluation_of(first), [evaluation_of(system) for system in rest])
    for system in (first, *rest):
        for name, why in system.missing.items():
            terminal.say(f"Warning: {name} of {system.label} is {why.state}, so it is left out. {why.reason}")
    if as_json:
        pairs = [
            {"a": first.label, "b": second.label, "scores": {key: each.to_json() for key, each in scores.items()}}
            for second, scores in zip(rest, comparisons, strict=True)
        ]
        terminal.print_json({"correction": "holm" if len(rest) > 1 else None, "comparisons": pairs})
        return
    header = ["Score", "A", "B", "A − B", "95% interval", "Permutation p", "Wilcoxon p", "Wins", "Ties", "Losses", ""]
    for second, scores in zip(rest, comparisons, strict=True):
        rows = [
            [
                *(score_specs()[key].label, f"{each.a:.2f}", f"{each.b:.2f}", f"{each.difference.value:+.2f}"),
                f"{each.difference.low:+.2f} to {each.difference.high:+.2f}",
                *(format_p(each.permutation_p), format_p(each.wilcoxon_p)),
                *map(str, (each.wins, each.ties, each.losses)),
                "significant" * each.significant,
            ]
            for key, each in scores.items()
        ]
        print(f"A: {first.label}\nB: {second.label}\n")
        terminal.print_table(header, rows, right=range(1, len(header) - 1))
        print()
    print("Significant: the paired permutation test's p is under 0.05. Wins are examples on which A is better.")
    if len(rest) > 1:
        print(f"The p-values are Holm-corrected over the {len(rest)} systems; the intervals are not.")


def register(app: typer.Typer) -> None:
    for command in (leaderboard, compare):
        app.command()(command)
