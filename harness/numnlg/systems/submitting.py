"""Submitting: score outputs, then store them with their results, whole or not at all."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from numnlg.datasets import REFERENCES, Split
from numnlg.errors import InputError
from numnlg.metrics.evaluation import Texts, accept, evaluate
from numnlg.metrics.registry import select_metrics
from numnlg.outputs import align_outputs
from numnlg.store import open_store, systems
from numnlg.store.findings import checker_on, save_findings
from numnlg.store.info import REFERENCE_METRICS, SystemInfo
from numnlg.store.results import save_results
from numnlg.store.system import Missing, System, outputs_hash, to_save
from numnlg.systems.catalogue import versions_of
from numnlg.systems.contents import saved_results
from numnlg.systems.names import TO_DESCRIBE_ANEW, check_against_record, repeated_version
from numnlg.systems.recording import record_path, record_system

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


def _mention_ignored(stored: SystemInfo, info: SystemInfo) -> None:
    given = info.model_dump(exclude_defaults=True, exclude={"run"})
    if ignored := [field for field, value in given.items() if getattr(stored, field) != value]:
        log.warning("%s keeps its stored %s. %s", stored.label, ", ".join(ignored), TO_DESCRIBE_ANEW)


def submit(
    outputs: Texts,
    split: Split,
    info: SystemInfo | str,
    *,
    metrics: Sequence[str] | None = None,
    new_version: bool = False,
    record: Path | None = None,
    defer_slow: bool = False,
    visitor: bool = False,
) -> Submission:
    """Score outputs and put them on the board. `info` may be just a name.

    `record` is a folder under which the system's record is also written. With `defer_slow`, metrics that need a
    model are stored as pending, for `rescore`. A `visitor` may not take the name of a baseline or a recorded system.
    """
    if split.id.reference != REFERENCES[0]:
        raise InputError(f"The board scores against '{REFERENCES[0]}'. Load the split with its default reference.")
    chosen = select_metrics(metrics)
    accepted = accept(outputs, split)
    info = SystemInfo.checked(name=info) if isinstance(info, str) else info
    info = info.model_copy(update={"cleaned": info.cleaned or accepted.cleaned})
    texts = dict(zip(accepted.ids, accepted.texts, strict=True))
    digest = outputs_hash(texts)

    repeated = partial(repeated_version, info=info, digest=digest, new_version=new_version, visitor=visitor)
    same = repeated(versions_of(info, split.id))
    if same:
        _mention_ignored(same.info, info)
    folder = record_path(Path(record), split.id, info) if record else None
    if folder:
        check_against_record(folder, digest, new_version=new_version)

    needed = [metric for metric in chosen if not (same and metric.name in same.signatures)]
    deferred = [metric for metric in needed if defer_slow and metric.slow]
    evaluation = evaluate(texts, split, [metric for metric in needed if metric not in deferred])
    results, missing = to_save(evaluation)
    missing |= {metric.name: _PENDING for metric in deferred}
    results += saved_results(same) if same else []

    with open_store() as store, store.transaction():
        # Asked again, since another process may have submitted or removed the name while this one was scoring.
        known = systems.versions(store, split.id, info)
        same = repeated(known)
        id = same.id if same else systems.add_system(store, split.id, info, "local", digest, texts)
        held = same.signatures.values() if same else ()
        save_results(store, id, [result for result in results if result.signature not in held], missing)
        if evaluation.findings:
            save_findings(store, id, checker_on(split.id), evaluation.findings)
        system = systems.get_system(store, split.id, id)
    if folder:
        record_system(folder, split, system.info, texts, results)
    return Submission(system, "unchanged" if same else "new version" if known else "new", folder)


def submit_references(split: Split, *, record: Path | None = None) -> Submission:
    """Give the references their own row, with the metrics that say something about them."""
    outputs = replace(align_outputs(split.references, split), warnings=())
    return submit(outputs, split, _REFERENCES, metrics=REFERENCE_METRICS, new_version=True, record=record)
