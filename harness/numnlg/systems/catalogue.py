"""Finding stored systems, and withdrawing them."""

from numnlg.datasets import SplitId, identify_split, is_known
from numnlg.errors import Cure, InputError, option
from numnlg.store import open_store, studies, systems
from numnlg.store.info import SystemInfo, choose_by_label
from numnlg.store.system import System
from numnlg.systems.importing import import_records
from numnlg.systems.names import check_distinct
from numnlg.systems.vetting import drop_unsound_results

_UNDO = Cure("undo", "`numnlg.systems.undo_removal`", "`numnlg remove NAME --undo`")


def list_systems(split: SplitId) -> list[System]:
    """The latest version of every system on a split, recorded ones and controls included."""
    with open_store() as store:
        import_records(store)
        drop_unsound_results(store, split)
        return systems.current_systems(store, split)


def list_splits() -> list[SplitId]:
    """The splits that have a system."""
    with open_store() as store:
        import_records(store)
        return [
            identify_split(dataset, split) for dataset, split in systems.used_splits(store) if is_known(dataset, split)
        ]


def versions_of(info: SystemInfo, split: SplitId) -> list[System]:
    """Every version under this name and recipe, removed ones too, oldest first."""
    with open_store() as store:
        import_records(store)
        drop_unsound_results(store, split)
        return systems.versions(store, split, info)


def _is_among(label: str, known: list[System]) -> bool:
    return any(label in (each.label, each.info.name) for each in known)


def _point_elsewhere(label: str, split: SplitId) -> None:
    for other in list_splits():
        if _is_among(label, list_systems(other)):
            raise InputError(
                f"No system '{label}' is on {split}. It is on {other}: choose that with ", other.choice(split), "."
            )


def _list_removed(split: SplitId) -> list[System]:
    with open_store() as store:
        return systems.removed_systems(store, split)


def find_system(label: str, split: SplitId, version: int | None = None, *, or_removed: bool = False) -> System:
    """The system called `NAME@RECIPE`, or `NAME` where that is unambiguous; by default its latest version."""
    from numnlg.systems.yardsticks import add_yardsticks  # It submits, and submitting imports this module.

    add_yardsticks(split, only=[label])
    known = list_systems(split)
    if not _is_among(label, known):
        if not _is_among(label, removed := _list_removed(split)):
            _point_elsewhere(label, split)
        elif or_removed:
            known = removed
        else:
            raise InputError(f"No system '{label}' is on {split}: it was removed. ", _UNDO, " brings it back.")
    latest = known[choose_by_label(label, [each.info for each in known], f"on {split}")]
    if version is None:
        return latest
    if not 1 <= version <= latest.version:
        raise InputError(f"{latest.label} has no version {version}. Its latest is {latest.version}.")
    return versions_of(latest.info, split)[version - 1]


def remove(system: System, *, force: bool = False) -> None:
    """Take every version of a system off the board. Its rows stay in the store, marked as removed.

    One that people have rated is refused without `force`. Their ratings are kept either way.
    """
    with open_store() as store:
        ids = [version.id for version in systems.versions(store, system.split, system.info)]
        if not force and (rated := studies.studies_that_rated(store, ids)):
            raise InputError(
                f"People have rated {system.label}, in {', '.join(map(repr, rated))}. Use ",
                option("force", True),
                " to remove it all the same: the ratings then "
                "leave the board, and stay in the studies' reports and exports.",
            )
        systems.mark_removed(store, system.split, system.info)


def undo_removal(label: str, split: SplitId) -> System:
    """Put a removed system back on the board, with its versions, scores and ratings."""
    with open_store() as store, store.transaction():
        removed = systems.removed_systems(store, split)
        if not _is_among(label, removed) and _is_among(label, systems.current_systems(store, split)):
            raise InputError(
                f"'{label}' is on {split}, so there is nothing to undo. If the name has passed to another system, "
                "`numnlg show NAME --version N --out FILE` writes the earlier one's outputs, to submit again."
            )
        system = removed[choose_by_label(label, [each.info for each in removed], f"removed from {split}")]
        check_distinct(store, split, system.info)
        systems.unmark_removed(store, system)
        systems.set_imported(store, ())  # Its record may have changed since, and was passed over.
    return find_system(system.label, split)
