"""Working with the systems on the board: submit, find, read, rescore, remove."""

from numnlg.store.info import SystemInfo
from numnlg.store.system import System
from numnlg.systems.catalogue import find_system, list_splits, list_systems, remove, undo_removal, versions_of
from numnlg.systems.contents import evaluation_of, findings_of, open_run, outputs_of
from numnlg.systems.rescoring import rescore
from numnlg.systems.submitting import Submission, submit, submit_references, submit_runs

__all__ = [
    "Submission",
    "System",
    "SystemInfo",
    "evaluation_of",
    "find_system",
    "findings_of",
    "list_splits",
    "list_systems",
    "open_run",
    "outputs_of",
    "remove",
    "rescore",
    "submit",
    "submit_references",
    "submit_runs",
    "undo_removal",
    "versions_of",
]
