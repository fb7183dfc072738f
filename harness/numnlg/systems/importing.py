"""Bringing recorded systems into the store. Records come from strangers, so each is checked before it is stored."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from numnlg.datasets import SplitId, identify_split, is_known
from numnlg.errors import InputError
from numnlg.runtime import settings
from numnlg.store import Store, open_store, systems
from numnlg.store.records import Record, read_record, record_folders
from numnlg.store.records.folder import fingerprint, stamp
from numnlg.store.records.lookup import contested
from numnlg.store.records.soundness import current_signatures
from numnlg.store.results import mark_checked, save_results
from numnlg.store.system import System
from numnlg.systems.names import check_distinct
from numnlg.systems.vetting import Ids, drop_unsound_results, fault_of, usual_ids

_LEFT_OUT = "A recorded system is left out. %s"

log = logging.getLogger(__name__)


def _read(folders: Iterable[Path]) -> Iterator[tuple[Path, Record]]:
    reasons = contested(settings.submissions_dir())
    for folder in folders:
        try:
            if folder in reasons:
                raise InputError(reasons[folder])
            yield folder, read_record(folder)
        except InputError as error:
            log.warning(_LEFT_OUT, error)


def _vet(record: Record, split: SplitId, usual: Ids) -> list[str]:
    """The signatures of its current results. Raises `InputError` if one of them is unsound."""
    signatures = current_signatures(split)
    current = [result for result in record.results if result.signature in signatures]
    for result in current:
        if fault := fault_of(result, record.ids, usual):
            raise InputError(f"Its {result.metric} does not hold: {fault}. `numnlg submit --record` writes it anew.")
    return [result.signature for result in current]


def _add(store: Store, record: Record, split: SplitId) -> int:
    unfilled = [dict.fromkeys(record.ids)] * len(record.runs)
    return systems.add_system(store, split, record.info, "recorded", record.outputs_hash, unfilled, record.runs)


def _import(store: Store, record: Record, split: SplitId, usual: Ids) -> None:
    """Raises `InputError`, and writes nothing, if the record is unsound."""
    vetted = _vet(record, split, usual)
    known = systems.versions(store, split, record.info)
    latest = known[-1] if known else None
    if latest and (latest.removed or latest.origin == "local"):
        if not latest.removed and all(each.outputs_hash != record.outputs_hash for each in known):
            log.warning("The recorded %s is left out, because you have a system of that name.", record.info.label)
        return
    check_distinct(store, split, record.info)
    stored = latest and (latest.outputs_hash, tuple(systems.stored_outputs(store, latest.id)))
    if latest and stored == (record.outputs_hash, record.ids):
        systems.update_info(store, id := latest.id, record.info)
    else:
        id = _add(store, record, split)
    save_results(store, id, record.results, {}, "recorded")
    mark_checked(store, id, vetted)


def _import_all(store: Store, folders: Iterable[Path]) -> Iterator[Path]:
    """Yields the folders that were sound."""
    records = dict(_read(folders))
    for board in dict.fromkeys((record.dataset, record.split) for record in records.values()):
        if not is_known(*board):
            log.warning(_LEFT_OUT, f"Its data set, {'/'.join(board)}, is not installed.")
            continue
        split = identify_split(*board)
        signatures = current_signatures(split)
        ours = {folder: record for folder, record in records.items() if (record.dataset, record.split) == board}
        arriving = [each.ids for each in ours.values() if any(one.signature in signatures for one in each.results)]
        usual = usual_ids(store, split, arriving)
        for folder, record in ours.items():
            try:
                _import(store, record, split, usual)
                yield folder
            except InputError as error:
                log.warning(_LEFT_OUT, InputError(f"{folder}: ", error))


def import_records(store: Store) -> None:
    """Add the records that are new or changed. None changes a user's own system or scores, or revives a removed one."""
    seen = systems.imported_records(store)
    contents = {files: content for content, files in seen}
    stamps = {stamp(folder): folder for folder in record_folders(settings.submissions_dir())}
    present = {(contents.get(files) or fingerprint(folder), files): folder for files, folder in stamps.items()}
    if present.keys() == seen:
        return
    read = {content for content, _ in seen}
    new = {folder: content for (content, _), folder in present.items() if content not in read}
    with store.transaction():
        read |= {new[folder] for folder in _import_all(store, new)}
        # Those that are gone are forgotten, or a record that goes back to what it was would count as read.
        if (imported := {(content, files) for content, files in present if content in read}) != seen:
            systems.set_imported(store, imported)


@contextmanager
def on_trial(record: Record) -> Iterator[tuple[System, System | None, list[System]]]:
    """For the block only, the record is on the board: its system, the one whose row it takes, and all on its split.

    Raises `InputError` if the board would leave it out.
    """
    split = identify_split(record.dataset, record.split)
    with open_store() as store:
        drop_unsound_results(store, split)
        _vet(record, split, usual_ids(store, split, [record.ids]))
        check_distinct(store, split, record.info)
        namesake = next((each for each in systems.versions(store, split, record.info)[-1:] if not each.removed), None)
        with store.rehearsal():
            save_results(store, id := _add(store, record, split), record.results, {}, "recorded")
            yield systems.get_system(store, split, id), namesake, systems.current_systems(store, split)
