"""Who may use a name: every rule on a submission's name, in the store, the inbox or a record."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from numnlg.datasets import SplitId
from numnlg.errors import InputError, Message, option
from numnlg.store import Store, systems
from numnlg.store.info import SystemInfo, likeness
from numnlg.store.records import Record
from numnlg.store.system import System

_NEW_VERSION = option("new_version", True)
TO_DESCRIBE_ANEW = Message("Use ", _NEW_VERSION, " to change the description.")


def check_distinct(store: Store, split: SplitId, info: SystemInfo) -> None:
    """Refuse a name that would be new on the board, and could be taken for one that is there."""
    labels = systems.current_labels(store, split)
    if info.label in labels:
        return
    info.check_label()
    for label in labels:
        if likeness(label) == likeness(info.label):
            raise InputError(
                f"'{info.label}' reads like '{label}', which is on {split}. Choose another name, or spell it so."
            )


def predecessor(store: Store, split: SplitId, info: SystemInfo, recorded: Record | None = None) -> SystemInfo:
    """What a new version follows: the system of its name on the board, or else the record that it would replace."""
    for latest in systems.versions(store, split, info)[-1:]:
        if not latest.removed:
            return latest.info
    if recorded:
        return recorded.info
    close = get_close_matches(info.label, systems.current_labels(store, split), n=1)
    raise InputError(
        f"No system '{info.label}' is on {split}, so it can have no new version. ",
        f"Did you mean '{close[0]}'? " if close else "",
        "Correct the name, or leave out ",
        _NEW_VERSION,
        " to add a system.",
    )


def repeated_version(
    known: Sequence[System], info: SystemInfo, digest: str, *, new_version: bool, visitor: bool
) -> System | None:
    """Of the versions under its name, the one that a submission repeats; None if it may add one.

    `digest` is the hash of its outputs. Raises `InputError` if it may not have the name.
    """
    if not known:
        return None
    latest = known[-1]
    if visitor and (latest.info.kind != "submitted" or latest.origin == "recorded"):
        raise InputError(f"{latest.label} is the name of a baseline or a recorded system. Choose another name.")
    if latest.removed or (new_version and (latest.outputs_hash, latest.info) != (digest, info)):
        return None
    if latest.outputs_hash != digest:
        raise InputError(
            f"{latest.label} is already on {latest.split} with other outputs. Choose another name, or use ",
            _NEW_VERSION,
            f" to store these as version {latest.version + 1}; the earlier ones are kept.",
        )
    # Repeated outputs keep their description, but a training split decides the rank and must not go unrecorded.
    if not set(info.trained_on) <= set(latest.info.trained_on):
        raise InputError(
            f"{latest.label} is already stored with these outputs, but other training splits. ", TO_DESCRIBE_ANEW
        )
    return latest


def check_against_waiting(info: SystemInfo, *, is_waiting: bool, new_version: bool) -> None:
    """`is_waiting`: another submission of this name is accepted, and not yet stored."""
    if is_waiting and not new_version:
        raise InputError(f"Another submission called {info.label} is being scored. Choose another name.")


def check_against_record(folder: Path, recorded: Record | None, digest: str, *, new_version: bool) -> None:
    if not new_version and recorded and recorded.outputs_hash != digest:
        raise InputError(
            f"{folder} records other outputs. Choose another name, or use ", _NEW_VERSION, " to replace it."
        )
