"""`numnlg verify`, `rescore`, `references`, `backup` and `restore`: keeping the board's results true and safe."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import DatasetOption, JsonOption, MetricsOption, RecordOption, SplitOption, comma_list
from numnlg.cli.results import announce, print_system
from numnlg.errors import NumnlgError
from numnlg.runtime.settings import DEFAULT_DATASET

if TYPE_CHECKING:
    from numnlg.board.review import Review


def _print_review(review: "Review") -> None:
    held = [each.metric for each in review.verifications if each.state == "holds"]
    lines = [f"{each.metric} {each.state}: {each.detail}" for each in review.verifications if each.state != "holds"]
    if review.runs:
        lines += [
            *[f"Runs: {review.runs}"] * (review.runs > 1),
            f"Flags: {', '.join(review.flags) or 'none'}",
            f"Missing metrics: {', '.join(review.missing) or 'none'}",
        ]
    if review.standing:
        lines.append(f"Rank: {review.standing} {review.namesake}".rstrip())
    lines += [f"Note: {caveat}" for caveat in review.caveats]
    print(
        terminal.printable("\n  ".join([f"{review.label}: {', '.join(held) or 'no metrics'} hold", *lines])), flush=True
    )


def verify(
    names: Annotated[
        list[str] | None, typer.Argument(help="Recorded systems, or paths of records. Default: all on the split.")
    ] = None,
    metrics: MetricsOption = None,
    sort: Annotated[str, typer.Option(metavar="SCORE", help="The score by which to give the rank.")] = "fact-f1",
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
    as_json: JsonOption = False,
) -> None:
    """Score records again, give their flags, missing metrics and rank, and fail unless every number holds."""
    from numnlg.board.review import review_records
    from numnlg.datasets import identify_split
    from numnlg.store.records import find_records

    rows = []
    folders = find_records(names or [], identify_split(dataset, split))
    for review in review_records(folders, comma_list(metrics), sort=sort):
        about = {"flags": review.flags, "missing": review.missing, "rank": review.rank, "runs": review.runs}
        rows += [{"system": review.label, **asdict(each), **about} for each in review.verifications]
        if not as_json:
            _print_review(review)
    if as_json:
        terminal.print_json(rows)
    if failures := sum(row["state"] != "holds" for row in rows):
        raise NumnlgError(f"{failures} of {len(rows)} recorded results could not be confirmed.")


def rescore(
    names: Annotated[list[str] | None, typer.Argument(help="Default: every system on the split.")] = None,
    metrics: MetricsOption = None,
    force: Annotated[bool, typer.Option("--force", help="Compute current scores again too.")] = False,
    record: Annotated[Path | None, typer.Option(metavar="DIR", help="Also renew the records in DIR.")] = None,
    dataset: DatasetOption = DEFAULT_DATASET,
    split: SplitOption = "test",
) -> None:
    """Compute the scores that are stale or missing, from the stored outputs."""
    from numnlg import systems
    from numnlg.datasets import identify_split
    from numnlg.metrics.registry import select_metrics

    identity = identify_split(dataset, split)
    wanted = [metric.name for metric in select_metrics(comma_list(metrics))]
    failures = 0
    for before in [systems.find_system(name, identity) for name in names] if names else systems.list_systems(identity):
        after = systems.rescore(before, wanted, force=force, record=record)
        renewed = [name for name in wanted if name in after.signatures and (force or name in before.missing)]
        lacking = [name for name in wanted if name in after.missing]
        outcome = [f"{verb} {', '.join(each)}" for verb, each in (("renewed", renewed), ("lacks", lacking)) if each]
        print(f"{after.label}: {'; '.join(outcome) or 'up to date'}", flush=True)
        failures += bool(lacking)
    if failures:
        raise NumnlgError(f"{failures} system(s) still lack a score; the warnings above say why.")


def references(
    record: RecordOption = None, dataset: DatasetOption = DEFAULT_DATASET, split: SplitOption = "test"
) -> None:
    """Check the references themselves, and give them a row: the checker's noise floor."""
    from numnlg.datasets import load_split
    from numnlg.systems import submit_references

    done = submit_references(load_split(dataset, split), record=record)
    announce(done)
    print_system(done.system)


def backup(file: Annotated[Path, typer.Argument(help="The new file.")]) -> None:
    """Copy the store with people's ratings, the inbox and retrained classifiers to one file, and check it."""
    from numnlg.store.backup import backup

    backup(file)
    terminal.say(f"Wrote and checked {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `numnlg backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Set the present store aside first.")] = False,
) -> None:
    """Make a backup the store."""
    from numnlg.store.backup import restore

    aside = restore(file, replace=replace)
    terminal.say(f"Restored {file}." + (f" The store that it replaced is kept as {aside}." if aside else ""))


def register(app: typer.Typer) -> None:
    for command in (verify, rescore, references, backup, restore):
        app.command()(command)
