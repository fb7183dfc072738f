"""`numnlg leaderboard` and `compare`."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.app import from_the_app
from numnlg.cli.options import DatasetOption, JsonOption, MetricsOption, SplitOption, comma_list
from numnlg.cli.results import mention_caveats
from numnlg.cli.sources import CleanOption, ColumnOption, PartialOption, RawOption, SourceArgument, find_sources
from numnlg.errors import InputError
from numnlg.runtime.settings import DEFAULT_DATASET

if TYPE_CHECKING:
    from numnlg.board import Board
    from numnlg.board.sheet import Sheet

_EMPTY = "No system is on this board yet. `numnlg run template` or `numnlg submit FILE --name NAME` adds one."


def _with_means_aligned(sheet: "Sheet") -> list[list[str]]:
    rows = [list(row) for row in sheet.rows]
    for place in set(sheet.numeric) - set(sheet.right):
        points = [max(0, row[place].find(".")) for row in rows]
        for row, point in zip(rows, points, strict=True):
            row[place] = " " * (max(points) - point) * bool(point) + row[place]
    return rows


def print_sheets(sheets: Iterable["Sheet"]) -> None:
    for each in (each for each in sheets if each.rows):
        print(terminal.printable(f"{each.title}\n"))
        if each.summary:
            print(terminal.printable(f"{each.summary}\n"))
        terminal.print_table(each.header, _with_means_aligned(each), right=each.right)
        print("", *map(terminal.printable, each.notes), *[""] * bool(each.notes), sep="\n")


def _print_human_results(dataset: str, split: str, labels: Collection[str], intervals: bool) -> None:
    from numnlg.datasets import identify_split
    from numnlg.studies import human_results

    for report in human_results(identify_split(dataset, split), only=labels or None, intervals=intervals):
        print(terminal.printable(f"Human results, which enter no score and no rank. {report.title}\n"))
        print_sheets(report.sheets)


def _mention_empty_columns(board: "Board", section: str) -> None:
    from numnlg.board.sheet import filled_columns

    if empty := [spec.key for spec in board.columns if spec not in filled_columns(board, section)]:
        terminal.say(f"Warning: no row has {', '.join(empty)}, so the table leaves that out. Try `numnlg rescore`.")


def leaderboard(
    format: Annotated[str, typer.Option(metavar="table|json|csv|markdown|latex|html", help="The format.")] = "table",
    sort: Annotated[
        str | None, typer.Option(metavar="SCORE", help="The score to rank by. Default: fact-f1, or the first column.")
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these scores, such as bleu, and runs, trained-on or flags.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="tab:NAME", help="The label of the LaTeX table.")] = None,
    section: Annotated[
        str | None,
        typer.Option(metavar="systems|controls|reported", help="Default: systems; in the table format, all three."),
    ] = None,
    systems: Annotated[str | None, typer.Option(metavar="A,B", help="Only these systems.")] = None,
    intervals: Annotated[bool, typer.Option("--intervals", help="Show each score's 95% interval.")] = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Show the board."""
    from numnlg import board
    from numnlg.board.exports import check_label
    from numnlg.board.sheet import SECTIONS, sheet
    from numnlg.datasets import identify_split
    from numnlg.systems import find_system

    if format not in ("table", "html", *board.FORMATS):
        raise InputError(f"There is no format '{format}'. Choose from: table, {', '.join(board.FORMATS)}, html.")
    format = "json" if as_json else format
    check_label(format, label)
    chosen = {find_system(name, identify_split(dataset, split)).label for name in comma_list(systems) or ()}

    def ordered_by(key: str | None) -> board.Board:
        among = "the chosen systems" * bool(chosen)
        return board.leaderboard(
            dataset,
            split,
            sort=key,
            keep=lambda s: not chosen or s.label in chosen,
            among=among,
            columns=comma_list(columns),
        )

    ranked = ordered_by(sort)
    if not ranked.entries and not chosen:
        terminal.say(_EMPTY)
    if format == "html":
        print(from_the_app("page")(ranked, ordered_by), end="")
        return
    if ranked.chosen and format not in ("json", "csv"):
        _mention_empty_columns(ranked, section or "systems")
    if format == "csv":
        mention_caveats(ranked.split)
    if format != "table":
        print(board.export(ranked, format, section or "systems", intervals=intervals, label=label), end="")
        return
    shown = [each for each in SECTIONS if each != "reported" or ranked.reported]
    sheets = [sheet(ranked, each, intervals=intervals) for each in ([section] if section else shown)]
    print_sheets(sheets[:1])
    if not section:
        _print_human_results(dataset, split, chosen, intervals)
    print_sheets(sheets[1:])


def compare(
    context: typer.Context,
    a: SourceArgument,
    others: Annotated[list[str], typer.Argument(metavar="B...", help="With several, p-values are Holm-corrected.")],
    metrics: MetricsOption = None,
    column: ColumnOption = None,
    clean: CleanOption = False,
    raw: RawOption = False,
    partial: PartialOption = False,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Test whether A differs from B, on every score. Each is a system, a record or files of outputs."""
    from numnlg.metrics import score_specs
    from numnlg.metrics.comparison import compare_many, format_p
    from numnlg.systems.sources import paired_evaluations

    reading = {"column": column, "clean": clean, "raw": raw, "partial": partial}
    first, *rest = find_sources(context, [a, *others], dataset, split, **reading)
    ours, *theirs = paired_evaluations([first, *rest], comma_list(metrics))
    comparisons = compare_many(ours, theirs)
    if as_json:
        pairs = [
            {"a": first.label, "b": second.label, "runs": [first.runs, second.runs]}
            | {"scores": {key: each.to_json() for key, each in scores.items()}}
            for second, scores in zip(rest, comparisons, strict=True)
        ]
        correction = "holm" if len(rest) > 1 else None
        terminal.print_json({"correction": correction, "examples": len(ours.ids), "comparisons": pairs})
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
        for side, source in (("A", first), ("B", second)):
            print(
                terminal.printable(f"{side}: {source.label}" + f", the mean of {source.runs} runs" * (source.runs > 1))
            )
        print()
        terminal.print_table(header, rows, right=range(1, len(header) - 1))
        print()
    print("Significant: the paired permutation test's p is under 0.05. Wins are examples on which A is better.")
    if ours.split != first.split:
        print(f"All of this is on the {len(ours.ids)} examples of {first.split} that every side has.")
    if any(each.runs > 1 for each in (first, *rest)):
        print("Intervals and p-values take in both the tables and the runs. A single run is taken as it is.")
    if len(rest) > 1:
        print(f"The p-values are Holm-corrected over the {len(rest)} systems; the intervals are not.")


def register(app: typer.Typer) -> None:
    for command in (leaderboard, compare):
        app.command()(command)
