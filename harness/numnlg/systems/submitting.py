"""Submitting: score outputs, then store them with their results, whole or not at all."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from numnlg.datasets import REFERENCES, Split, keep_split, require_split
from numnlg.errors import InputError, require_type
from numnlg.metrics.evaluation import Texts
from numnlg.metrics.registry import select_metrics
from numnlg.metrics.runs import accept_runs, evaluate_runs
from numnlg.outputs import align_outputs
from numnlg.store import open_store, systems
from numnlg.store.info import REFERENCE_METRICS, SystemInfo
from numnlg.store.records.record import check_recordable
from numnlg.store.results import save_results
from numnlg.store.system import Missing, Status, System, outputs_hash, runs_hash, to_save
from numnlg.store.tickets import load_ticket, save_ticket
from numnlg.systems.catalogue import versions_of
from numnlg.systems.contents import keep_findings, saved_results
from numnlg.systems.names import TO_DESCRIBE_ANEW, check_against_record, check_distinct, predecessor, repeated_version
from numnlg.systems.recording import readable_record, record_path, record_system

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
    status: Status
    """`unchanged`: these outputs were stored already. Metrics that they lacked may have been added."""
    record: Path | None = None


def _mention_ignored(stored: SystemInfo, info: SystemInfo) -> None:
    given = info.model_dump(exclude_defaults=True, exclude={"run"})
    if ignored := [field for field, value in given.items() if getattr(stored, field) != value]:
        log.warning("%s keeps its stored %s. %s", stored.label, ", ".join(ignored), TO_DESCRIBE_ANEW)


def _carry_over(info: SystemInfo, earlier: SystemInfo) -> SystemInfo:
    following = info.following(earlier)
    if kept := sorted(following.model_fields_set - info.model_fields_set):
        log.info("%s keeps from its earlier version: %s.", info.label, ", ".join(kept))
    return following


def _describe(info: SystemInfo | str | Sequence[SystemInfo], runs: int) -> list[SystemInfo]:
    """The description of each run."""
    if isinstance(info, str | SystemInfo):
        return [SystemInfo.checked(name=info) if isinstance(info, str) else info] * runs
    infos: list[Any] = list(info) if isinstance(info, Sequence) else []
    if len(infos) != runs or not all(isinstance(each, SystemInfo) for each in infos):
        raise InputError("Describe the system by a name, by a `SystemInfo`, or by a list with one for each run.")
    return infos


def run_order(runs: Sequence[Mapping[str, str]], known: Sequence[System]) -> list[int]:
    """The runs' positions, in the order of the latest version if that has the same runs."""
    hashes = list(map(outputs_hash, runs))
    stored = known[-1].outputs_hash.split(" ") if known and not known[-1].removed else hashes
    if sorted(stored) != sorted(hashes):
        stored = hashes
    places = {digest: [place for place, each in enumerate(hashes) if each == digest] for digest in hashes}
    return [places[digest].pop(0) for digest in stored]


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
    ticket: str | None = None,
) -> Submission:
    """Score outputs and put them on the board. `info` may be just a name.

    `record` is a folder under which the system's record is also written. With `defer_slow`, metrics that need a
    model are stored as pending, for `rescore`. A `visitor` may not take the name of a baseline or a recorded system.
    A `new_version` keeps each part of the description that `info` was not given. A `ticket` is stored only once.
    """
    return submit_runs(
        [outputs],
        split,
        info,
        metrics=metrics,
        new_version=new_version,
        record=record,
        defer_slow=defer_slow,
        visitor=visitor,
        ticket=ticket,
    )


def submit_runs(
    runs: Sequence[Texts],
    split: Split,
    info: SystemInfo | str | Sequence[SystemInfo],
    *,
    metrics: Sequence[str] | None = None,
    new_version: bool = False,
    record: Path | None = None,
    defer_slow: bool = False,
    visitor: bool = False,
    ticket: str | None = None,
) -> Submission:
    """As `submit`, for the outputs of several runs, which become one system. `info` may have one item for each."""
    require_split(split)
    require_type(record, str | PathLike | None, "`record`", "Give the path of a folder.")
    if split.id.reference != REFERENCES[0]:
        raise InputError(f"The board scores against '{REFERENCES[0]}'. Load the split with its default reference.")
    chosen = select_metrics(metrics)
    accepted = accept_runs(runs, split)
    texts = [dict(zip(run.ids, run.texts, strict=True)) for run in accepted]
    infos = [
        each.model_copy(update={"cleaned": each.cleaned or run.cleaned})
        for each, run in zip(_describe(info, len(runs)), accepted, strict=True)
    ]
    info = SystemInfo.of_runs(infos)
    keep_split(split)

    folder = record_path(Path(record), split.id, info) if record else None
    recorded = readable_record(folder) if folder else None
    with open_store() as store:
        if ticket and (done := load_ticket(store, ticket)):
            return Submission(*done)
        known = versions_of(info, split.id)
        order = run_order(texts, known)
        texts, info = [texts[place] for place in order], SystemInfo.of_runs([infos[place] for place in order])
        check_distinct(store, split.id, info)
        # A baseline describes each of its versions in full, and one command renews some and adds others.
        if new_version and info.kind == "submitted":
            info = _carry_over(info, predecessor(store, split.id, info, recorded))
    digest = runs_hash(texts)
    repeated = partial(repeated_version, digest=digest, new_version=new_version, visitor=visitor)
    same = repeated(known, info)
    if same:
        _mention_ignored(same.info, info)
    if folder:
        check_against_record(folder, recorded, digest, new_version=new_version)
        check_recordable(split, info)

    needed = [metric for metric in chosen if not (same and metric.name in same.signatures)]
    deferred = [metric for metric in needed if defer_slow and metric.slow]
    evaluation = evaluate_runs(texts, split, [metric for metric in needed if metric not in deferred])
    results, missing = to_save(evaluation)
    missing |= {metric.name: _PENDING for metric in deferred}
    results += saved_results(same) if same else []

    with open_store() as store, store.transaction():
        # Asked again, since another process may have submitted or removed the name while this one was scoring.
        known = systems.versions(store, split.id, info)
        same = repeated(known, info)
        check_distinct(store, split.id, info)
        id = same.id if same else systems.add_system(store, split.id, info, "local", digest, texts)
        held = same.signatures.values() if same else ()
        save_results(store, id, [result for result in results if result.signature not in held], missing)
        keep_findings(store, id, evaluation)
        status: Status = "unchanged" if same else "new version" if known and not known[-1].removed else "new"
        if ticket:
            save_ticket(store, ticket, id, status)
        system = systems.get_system(store, split.id, id)
    if folder:
        record_system(folder, split, system.info, texts, results)
    return Submission(system, status, folder)


def submit_references(split: Split, *, record: Path | None = None) -> Submission:
    """Give the references their own row, with the metrics that say something about them."""
    outputs = replace(align_outputs(split.references, split), warnings=())
    return submit(outputs, split, _REFERENCES, metrics=REFERENCE_METRICS, new_version=True, record=record)
