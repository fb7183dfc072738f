"""Bringing recorded systems into the store."""

import logging

from numnlg.datasets import identify_split
from numnlg.errors import InputError
from numnlg.runtime import settings
from numnlg.store import Store, systems
from numnlg.store.records import Record, read_record, record_folders
from numnlg.store.records.folder import fingerprint, stamp
from numnlg.store.results import save_results

log = logging.getLogger(__name__)


def _import(store: Store, record: Record) -> None:
    split = identify_split(record.dataset, record.split)
    known = systems.versions(store, split, record.info)
    latest = known[-1] if known else None
    if latest and latest.outputs_hash == record.outputs_hash:
        if latest.origin == "recorded":
            systems.update_info(store, latest.id, record.info)
        save_results(store, latest.id, record.results, {})
    elif latest is None or (latest.origin == "recorded" and not latest.removed):
        unfilled = dict.fromkeys(record.ids)
        id = systems.add_system(store, split, record.info, "recorded", record.outputs_hash, unfilled, record.outputs)
        save_results(store, id, record.results, {})
    elif not latest.removed and all(each.outputs_hash != record.outputs_hash for each in known):
        log.warning("The recorded %s is left out, because you have a system of that name.", record.info.label)


def import_records(store: Store) -> None:
    """Add the records that are new or changed. None displaces a user's own system, or revives a removed one."""
    seen = systems.imported_records(store)
    contents = {files: content for content, files in seen}
    stamps = {stamp(folder): folder for folder in record_folders(settings.submissions_dir())}
    present = {(contents.get(files) or fingerprint(folder), files): folder for files, folder in stamps.items()}
    if present.keys() == seen:
        return
    read = {content for content, _ in seen}
    with store.transaction():
        for (content, _), folder in present.items():
            if content in read:
                continue
            try:
                record = read_record(folder)
            except InputError as error:
                log.warning("A recorded system is left out. %s", error)
                continue
            _import(store, record)
            read.add(content)
        # Those that are gone are forgotten, or a record that goes back to what it was would count as read.
        if (imported := {(content, files) for content, files in present if content in read}) != seen:
            systems.set_imported(store, imported)
