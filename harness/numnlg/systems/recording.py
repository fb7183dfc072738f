"""Writing a system's record."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from numnlg.datasets import Split, SplitId
from numnlg.errors import InputError, option
from numnlg.files.atomic import check_folder
from numnlg.metrics import installed_metrics
from numnlg.store.info import SystemInfo
from numnlg.store.records import Record, read_record
from numnlg.store.records.folder import folder_name, write_record
from numnlg.store.records.record import make_record
from numnlg.store.system import SavedResult, runs_hash


def record_path(parent: Path, split: SplitId, info: SystemInfo) -> Path:
    check_folder(parent, option("record"))
    return parent / folder_name(split.dataset, split.split, info)


def readable_record(folder: Path) -> Record | None:
    try:
        return read_record(folder)
    except InputError:
        return None


def recorded_hash(folder: Path) -> str | None:
    """The hash of the outputs that the folder records; None where it holds no readable record."""
    record = readable_record(folder)
    return record.outputs_hash if record else None


def record_system(
    folder: Path, split: Split, info: SystemInfo, runs: Sequence[Mapping[str, str]], results: Sequence[SavedResult]
) -> None:
    """A record of the same outputs keeps its other current results, which this machine may be unable to compute."""
    earlier = readable_record(folder)
    if earlier and earlier.outputs_hash == runs_hash(runs):
        lacking = {metric.signature(split.id) for metric in installed_metrics().values()}
        lacking -= {result.signature for result in results}
        results = [*results, *(result for result in earlier.results if result.signature in lacking)]
    write_record(folder, make_record(split, info, runs, results))
