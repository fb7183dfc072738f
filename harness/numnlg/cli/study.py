"""`numnlg study`: human studies."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numnlg.cli import terminal
from numnlg.cli.board import print_sheets
from numnlg.cli.options import DATASET_HELP, JsonOption, SplitOption, comma_list, named_dataset
from numnlg.errors import InputError, for_command
from numnlg.runtime.settings import DEFAULT_DATASET

if TYPE_CHECKING:
    from numnlg.store.study_rows import Rater, Study
    from numnlg.studies import Status

_Name = Annotated[str, typer.Argument(help="The study's name.")]
_Url = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Where raters reach the app. Default: the study's, or http://127.0.0.1:8501."),
]


def _links(raters: Sequence["Rater"], url: str | None) -> dict[str, str]:
    from numnlg.studies import link

    return {rater.name: link(rater, url) for rater in raters}


def _print_links(links: dict[str, str]) -> None:
    terminal.print_table(["Rater", "Private link"], links.items())
    terminal.say("Send each rater their own link only. The links work while `numnlg app` runs with this NUMNLG_HOME.")


def _say_how_blind(study: "Study") -> None:
    from numnlg.store.study_rows import GAMES

    if study.dataset == GAMES:
        return
    if study.pilot:
        terminal.say("The app hides nothing for a pilot: its other pages show raters who wrote each text.")
    else:
        terminal.say(
            "Until `numnlg study close`, the app hides these systems' texts and this study's results, unless it is "
            "started with --unblind. Published records hide nothing: ask raters not to look the texts up."
        )


def _summary(status: "Status") -> str:
    study = status.study
    return (
        f"{study.name}: {study.kind}{' (pilot)' * study.pilot} of {', '.join(status.systems)} on "
        f"{study.dataset}/{study.split}. Tables: {status.tables}. Raters a table: {study.raters_per_table}. "
        f"Seed: {study.seed}."
    )


def create(
    name: _Name,
    kind: Annotated[str, typer.Option(metavar="validation|facts|best-worst", help="What raters do.")],
    systems: Annotated[str | None, typer.Option(metavar="A,B", help="The systems whose texts are rated.")] = None,
    tables: Annotated[int | None, typer.Option(help="How many tables or games to sample. Default: 30.")] = None,
    raters: Annotated[int | None, typer.Option(help="How many raters see each table. Default: 3.")] = None,
    panel: Annotated[
        str | None, typer.Option(metavar="N|A,B", help="The number or the names of all raters, who share the tables.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Decides the sample and the orders.")] = 0,
    withhold: Annotated[
        float, typer.Option(metavar="SHARE", help="Validation: show this share of texts (0 to 1) without findings.")
    ] = 0,
    allowed_misses: Annotated[int, typer.Option(help="Facts: attention questions that a rater may get wrong.")] = 0,
    pilot: Annotated[bool, typer.Option("--pilot", help="A trial, kept off the board and out of retraining.")] = False,
    url: _Url = None,
    dataset: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            callback=named_dataset,
            help=f"{DATASET_HELP} Or accuracy-task, to validate basketball reports.",
        ),
    ] = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Fix a study's sample and design, and print a private link for each rater."""
    from numnlg.studies import create_study, study_status

    people = create_study(
        *(name, kind, comma_list(systems) or ()),
        dataset=dataset,
        split=split,
        tables=tables,
        raters=raters,
        panel=int(panel) if panel and panel.isdecimal() and len(panel) < 10 else comma_list(panel),
        seed=seed,
        withhold=withhold,
        allowed_misses=allowed_misses,
        pilot=pilot,
        url=url,
    )
    created = study_status(name)
    if as_json:
        terminal.print_json({**created.to_json(), "links": _links(people, url)})
    else:
        print(_summary(created), end="\n\n")
        _print_links(_links(people, url))
    _say_how_blind(created.study)


def _print_studies(statuses: Sequence["Status"]) -> None:
    if not statuses:
        terminal.say("There is no study yet. `numnlg study create NAME --kind KIND --systems A,B` makes one.")
        return
    rows = [
        [
            *(each.study.name, each.study.kind + " (pilot)" * each.study.pilot),
            *(f"{each.study.dataset}/{each.study.split}", each.state),
            f"{sum(rater.answered for rater in each.raters)}/{sum(rater.items for rater in each.raters)}",
        ]
        for each in statuses
    ]
    terminal.print_table(["Study", "Kind", "Split", "State", "Answers"], rows, right=[4])


def _print_raters(status: "Status") -> None:
    attention = status.study.kind == "facts"
    rows = [
        [
            *(each.rater.name, f"{each.answered}/{each.items}", f"{each.seconds / 60:.0f}"),
            f"{each.last_saved:%Y-%m-%d %H:%M}" if each.last_saved else "–",
            *[f"{each.misses} wrong{', left out' * each.left_out}"] * attention,
        ]
        for each in status.raters
    ]
    print(f"{_summary(status)} State: {status.state}.\n")
    header = ["Rater", "Answers", "Minutes", "Last answer (UTC)", *["Attention questions"] * attention]
    terminal.print_table(header, rows, right=[1, 2])
    if status.short_tables:
        terminal.say(f"{status.short_tables} of {status.tables} tables have too few raters who count.")
    if status.short_tables and status.state != "closed":
        terminal.say("`numnlg study add-rater NAME RATER --like OTHER` replaces a rater who is left out.")
    if status.state == "complete" and not status.study.pilot:
        terminal.say("`numnlg study close NAME` ends the study. Only then does the app show its results.")


def status(
    name: Annotated[str | None, typer.Argument(help="Default: list all studies.")] = None,
    links: Annotated[bool, typer.Option("--links", help="Print the raters' private links again.")] = False,
    url: _Url = None,
    as_json: JsonOption = False,
) -> None:
    """Show how far each rater has come."""
    from numnlg.studies import list_studies, study_status

    if name is None:
        if links:
            raise InputError("--links needs a study's name. `numnlg study status` lists the studies.")
        statuses = [study_status(study.name) for study in list_studies()]
        if as_json:
            terminal.print_json([each.to_json() for each in statuses])
        else:
            _print_studies(statuses)
        return
    found = study_status(name)
    private: dict[str, Any] = {"links": _links([each.rater for each in found.raters], url)} if links else {}
    if as_json:
        terminal.print_json(found.to_json() | private)
        return
    _print_raters(found)
    if links:
        print()
        _print_links(private["links"])


def report(
    name: _Name,
    format: Annotated[str, typer.Option(metavar="table|json|markdown|latex", help="The format.")] = "table",
    intervals: Annotated[bool, typer.Option("--intervals", help="Show each score's 95% interval.")] = False,
    allowed_misses: Annotated[int | None, typer.Option(help="Facts: try another bar than the study's own.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a study's results, the agreement between its raters, and the time that they took."""
    from numnlg.studies import study_report
    from numnlg.studies.reports.markup import MARKUPS, mark_up

    if format not in ("table", "json", *MARKUPS):
        raise InputError(f"There is no format '{format}'. Choose from: table, json, {', '.join(MARKUPS)}.")
    made = study_report(name, intervals=intervals, allowed_misses=allowed_misses)
    if as_json or format == "json":
        terminal.print_json(made.figures)
    elif format == "table":
        print(made.title, end="\n\n")
        print_sheets(made.sheets)
    else:
        print(mark_up(made, format), end="")


def export(
    name: _Name,
    out: Annotated[Path | None, typer.Option(help="The file to write. Default: stdout.")] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="csv|jsonl|submission", help="Default: jsonl if --out ends in .jsonl, else csv."),
    ] = None,
    rows: Annotated[
        str, typer.Option(metavar="answers|settled|history", help="Latest answers, the majority's, or all revisions.")
    ] = "answers",
    rater: Annotated[str | None, typer.Option(metavar="NAME", help="Only this rater's work.")] = None,
) -> None:
    """Write a study's answers, or for basketball the shared task's submission file."""
    from numnlg.files.atomic import write_text
    from numnlg.store import store_path
    from numnlg.studies import export_study

    if out and out.resolve() == store_path().resolve():
        raise InputError(f"{out} is the store, which holds the answers. Name another file.")
    format = format or ("jsonl" if out and out.suffix.lower() in (".jsonl", ".ndjson", ".json") else "csv")
    text = export_study(name, format, rows, rater=rater)
    if out:
        write_text(out, text)
        terminal.say(f"Wrote {out}.")
    else:
        print(text, end="")


def add_rater(
    name: _Name,
    rater: Annotated[str, typer.Argument(help="The new rater's name.")],
    like: Annotated[str | None, typer.Option(metavar="RATER", help="Give this rater's tables. Default: all.")] = None,
    url: _Url = None,
) -> None:
    """Add a rater, as in place of one who dropped out, and print their link."""
    from numnlg import studies
    from numnlg.studies.links import app_address

    app_address(url)
    _print_links(_links([studies.add_rater(name, rater, like=like)], url))


def close(name: _Name, reopen: Annotated[bool, typer.Option("--reopen", help="Take answers again.")] = False) -> None:
    """Take no more answers, so that the figures stay as they are."""
    from numnlg.studies import close_study

    close_study(name, reopen=reopen)
    terminal.say(f"'{name}' is {'open' if reopen else 'closed'}.")


def retrain(
    names: Annotated[
        list[str] | None, typer.Argument(help="Validation studies. Default: all that are no pilots.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only measure.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Use the new classifiers even if they are worse, or saw a test split.")
    ] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the classifiers as they ship.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Retrain the classifiers with validated findings, and show held-out figures before and after."""
    from numnlg.studies import learned, retraining

    if reset and (names or dry_run or force):
        raise InputError("--reset takes no study and no other flag. Run it alone.")
    if reset:
        learned.reset()
        terminal.say("The classifiers are those that ship with numnlg.")
    results = [] if reset else retraining.retrain(names or (), dry_run=dry_run, force=force)
    done = [replace(each, outcome=for_command(each.outcome)) for each in results]
    if as_json:
        terminal.print_json([asdict(each) for each in done])
    else:
        print_sheets(each.sheet() for each in done)


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
    for command in (create, status, report, export, add_rater, close, retrain):
        group.command()(command)
    app.add_typer(group, name="study", help="Run human studies: validation, fact counting, best-worst scaling.")
