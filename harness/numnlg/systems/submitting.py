"""Submitting: score outputs, then store them with their results, whole or not at all."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from numnlg.datasets import REFERENCES, Split
from numnlg.errors import InputError, Message, option
from numnlg.metrics.evaluation import Texts, accept, evaluate
from numnlg.metrics.registry import select_metrics
from numnlg.outputs import align_outputs
from numnlg.store import open_store, systems
from numnlg.store.info import REFERENCE_METRICS, SystemInfo
from numnlg.store.results import save_results
from numnlg.store.system import Missing, SavedResult, System, outputs_hash, to_save
from numnlg.systems.catalogue import versions_of
from numnlg.systems.contents import saved_results
from numnlg.systems.recording import record_path, record_system, recorded_hash

_NEW_VERSION = option("new_version", True)
_PENDING = Missing("pending", "It is waiting to be computed. `numnlg rescore` does that now.")
_REFERENCES = SystemInfo(
    name="references",
    kind="reference",
    description="The papers' own descriptions. What the checker finds in them is its noise floor.",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Submission:
    system: System
    status: Literal["new", "new version", "unchanged"]
    """`unchanged`: these outputs were stored already. Metrics that they lacked may have been added."""
    record: Path | None = None


def _same_version(known: Sequence[System], info: SystemInfo, digest: str, new_version: bool) -> System | None:
    """The stored version that a submission repeats; None if it adds one."""
    if not known or known[-1].removed:
        return None
    latest = known[-1]
    if latest.outputs_hash == digest and (latest.info == info or not new_version):
        return latest
    if not new_version:
        raise InputError(
            f"{latest.label} is already on {latest.split} with other outputs. Choose another name, or use ",
            _NEW_VERSION,
            f" to store these as version {latest.version + 1}; the earlier ones are kept.",
        )
    return None


def _mention_ignored(stored: SystemInfo, info: SystemInfo) -> None:
    """Repeated outputs keep their description. A training split must not go unrecorded, since it decides the rank."""
    cure = Message("Use ", _NEW_VERSION, " to change the description.")
    if not set(info.trained_on) <= set(stored.trained_on):
        raise InputError(f"{stored.label} is already stored with these outputs, but other training splits. ", cure)
    given = info.model_dump(exclude_defaults=True, exclude={"run"})
    if ignored := [field for field, value in given.items() if getattr(stored, field) != value]:
        log.warning("%s keeps its stored %s. %s", stored.label, ", ".join(ignored), cure)


def _store(
    split: Split,
    info: SystemInfo,
    texts: Mapping[str, str],
    results: Sequence[SavedResult],
    missing: Mapping[str, Missing],
    new_version: bool,
) -> Submission:
    digest = outputs_hash(texts)
    with open_store() as store, store.transaction():
        # Asked again, since another process may have submitted or removed the name while this one was scoring.
        known = systems.versions(store, split.id, info)
        same = _same_version(known, info, digest, new_version)
        id = same.id if same else systems.add_system(store, split.id, info, "local", digest, texts)
        held = same.signatures.values() if same else ()
        save_results(store, id, [result for result in results if result.signature not in held], missing)
        system = systems.get_system(store, split.id, id)
    return Submission(system, "unchanged" if same else "new version" if known else "new")


def submit(
    outputs: Texts,
    split: Split,
    info: SystemInfo | str,
    *,
    metrics: Sequence[str] | None = None,
    new_version: bool = False,
    record: Path | None = None,
    defer_slow: bool = False,
) -> Submission:
    """Score outputs and put them on the board. `info` may be just a name.

    `record` is a folder under which the system's record is also written. With `defer_slow`, metrics that need a
    model are stored as pending, for `rescore`.
    """
    if split.id.reference != REFERENCES[0]:
        raise InputError(f"The board scores against '{REFERENCES[0]}'. Load the split with its default reference.")
    chosen = select_metrics(metrics)
    accepted = accept(outputs, split)
    info = SystemInfo.checked(name=info) if isinstance(info, str) else info
    info = info.model_copy(update={"cleaned": info.cleaned or accepted.cleaned})
    texts = dict(zip(accepted.ids, accepted.texts, strict=True))
    digest = outputs_hash(texts)

    same = _same_version(versions_of(info, split.id), info, digest, new_version)
    if same:
        _mention_ignored(same.info, info)
    folder = record_path(Path(record), split.id, info) if record else None
    if folder and not new_version and recorded_hash(folder) not in (None, digest):
        raise InputError(
            f"{folder} records other outputs. Choose another name, or use ", _NEW_VERSION, " to replace it."
        )

    needed = [metric for metric in chosen if not (same and metric.name in same.signatures)]
    deferred = [metric for metric in needed if defer_slow and metric.slow]
    results, missing = to_save(evaluate(texts, split, [metric for metric in needed if metric not in deferred]))
    missing |= {metric.name: _PENDING for metric in deferred}
    results += saved_results(same) if same else []

    submission = _store(split, info, texts, results, missing, new_version)
    if folder:
        record_system(folder, split, submission.system.info, texts, results)
    return replace(submission, record=folder)


def submit_references(split: Split, *, record: Path | None = None) -> Submission:
    """Give the references their own row, with the metrics that say something about them."""
    outputs = replace(align_outputs(split.references, split), warnings=())
    return submit(outputs, split, _REFERENCES, metrics=REFERENCE_METRICS, new_version=True, record=record)
