"""Who may use a name: every rule on a submission whose name is taken, in the store, the inbox or a record."""

from collections.abc import Sequence
from pathlib import Path

from numnlg.errors import InputError, Message, option
from numnlg.store.info import SystemInfo
from numnlg.store.system import System
from numnlg.systems.recording import recorded_hash

_NEW_VERSION = option("new_version", True)
TO_DESCRIBE_ANEW = Message("Use ", _NEW_VERSION, " to change the description.")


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


def check_against_record(folder: Path, digest: str, *, new_version: bool) -> None:
    if not new_version and recorded_hash(folder) not in (None, digest):
        raise InputError(
            f"{folder} records other outputs. Choose another name, or use ", _NEW_VERSION, " to replace it."
        )
