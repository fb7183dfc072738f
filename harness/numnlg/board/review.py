"""What a maintainer needs to know of a record: whether it holds, and how it would stand on the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from numnlg.baseline import baseline_class
from numnlg.board.ranking import COPIES_REFERENCES, DEFAULT_SORT, Board, Entry, arrange
from numnlg.board.sheet import format_score
from numnlg.datasets import caveats, get_dataset, identify_split
from numnlg.errors import InputError, for_command
from numnlg.metrics import metric_of
from numnlg.store import open_store
from numnlg.store.records import Record, Verification, read_record, verify_folder
from numnlg.systems.importing import import_records, on_trial
from numnlg.systems.yardsticks import add_yardsticks


@dataclass(frozen=True)
class Review:
    label: str
    verifications: Sequence[Verification]
    runs: int | None = None
    """None, with no flags and no missing metrics, if the board would leave the record out."""
    flags: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """The metrics that the record lacks."""
    rank: int | None = None
    standing: str = ""
    """Its rank in words, or why it would have none."""
    namesake: str = ""
    """A warning, if the board has other outputs under its name."""
    caveats: tuple[str, ...] = ()
    """What to know of the checker's scores on its split."""


def _standing(entry: Entry, board: Board) -> str:
    system, score = entry.system, board.sort
    if entry.rank:
        ranked = [each for each in board.entries if each.rank]
        sharing = sum(each.rank == entry.rank for each in ranked) - 1
        return (
            f"{entry.rank}{f', shared with {sharing} more,' * bool(sharing)} on {board.split}. "
            f"Its {score.label} of {format_score(system, score.key)} "
            f"is in place {ranked.index(entry) + 1} of {len(ranked)}."
        )
    reasons = {
        "controls and references are never ranked": system.info.kind in ("control", "reference"),
        "it copies the references": COPIES_REFERENCES in entry.flags,
        "it was trained on this split": board.split.split in system.info.trained_on,
        f"{score.label} has no better direction": score.higher_is_better is None,
        f"it has no current {score.label}": True,
    }
    return f"none, since {next(reason for reason, applies in reasons.items() if applies)}."


def _on_the_board(review: Review, record: Record, sort: str) -> Review:
    # Of those that a data set has no records of, only the ones that are ranked.
    ranked = [name for name in get_dataset(record.dataset).yardsticks if baseline_class(name).kind != "control"]
    add_yardsticks(identify_split(record.dataset, record.split), only=ranked)
    with on_trial(record) as (system, namesake, everyone):
        board = arrange(everyone, system.split, sort=sort)
    [entry] = [each for each in (*board.entries, *board.controls) if each.system.id == system.id]
    is_taken = namesake is not None and namesake.outputs_hash != record.outputs_hash
    namesake_note = "The board has other outputs under this name." + " The rank is in their place." * bool(entry.rank)
    return replace(
        review,
        runs=system.runs,
        flags=entry.flags,
        missing=tuple(name for name, why in system.missing.items() if why.state != "stale"),
        rank=entry.rank,
        standing=_standing(entry, board),
        namesake=namesake_note * is_taken,
        caveats=tuple(caveats(system.split)),
    )


def _review(folder: Path, metrics: Sequence[str] | None, sort: str) -> Review:
    review = Review(*verify_folder(folder, metrics))
    states = {each.state for each in review.verifications}
    if "left out" in states:
        return review
    try:
        review = _on_the_board(review, read_record(folder), sort)
    except InputError as error:
        if "differs" not in states:
            refusal = Verification("record", "left out", for_command(error))
            return replace(review, verifications=[*review.verifications, refusal])
    return replace(review, rank=None, standing="none, until its numbers hold.") if "differs" in states else review


def review_records(
    folders: Sequence[Path], metrics: Sequence[str] | None = None, *, sort: str = DEFAULT_SORT
) -> Iterator[Review]:
    """Score each record again, and try it on the board by itself. The board is left as it was."""
    metric_of(sort)
    with open_store() as store:
        import_records(store)
    for folder in folders:
        yield _review(folder, metrics, sort)
