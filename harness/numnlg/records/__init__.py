"""Recorded systems: results as reviewable files, from which the board starts."""

from numnlg.records.folder import read_record, record_folders
from numnlg.records.lookup import find_records
from numnlg.records.record import Record
from numnlg.records.verify import Verification, verify_record

__all__ = ["Record", "Verification", "find_records", "read_record", "record_folders", "verify_record"]
