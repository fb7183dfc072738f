"""Recorded systems: results as reviewable files, from which the board starts."""

from numnlg.store.records.folder import read_record, record_folders
from numnlg.store.records.lookup import find_records
from numnlg.store.records.record import Record
from numnlg.store.records.verify import Verification, verify_folder, verify_record

__all__ = ["Record", "Verification", "find_records", "read_record", "record_folders", "verify_folder", "verify_record"]
