"""Running jobs, and handing each one's outputs in as a submitter would. Only this process writes to the store."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from urllib.parse import quote

from numnlg.datasets import Split, load_split
from numnlg.errors import InputError, Message, UnavailableError, option
from numnlg.files.atomic import check_folder, write_text
from numnlg.runs.executors import Executor, run_here
from numnlg.runs.job import Failure, Generated, Job
from numnlg.runs.unscored import Unscored
from numnlg.store.info import SystemInfo

if TYPE_CHECKING:
    from numnlg.systems import Submission

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome:
    job: Job
    status: Literal["stored", "generated", "skipped", "failed"]
    outputs: Sequence[str] = ()
    submission: "Submission | None" = None
    error: str = ""
    exit_code: int = 0


def _training_splits(job: Job, split: Split) -> dict[str, Split]:
    names = job.baseline().training_splits()
    if "test" in names:
        raise InputError(f"{job.label} asks to learn from the test split, which no baseline may. Use train or val.")
    if split.id.split in names:
        log.warning("%s learns from %s, so it will not be ranked there.", job.label, split.id)
    try:
        return {name: load_split(split.id.dataset, name, split.id.reference) for name in names}
    except UnavailableError as error:
        other = "\nThe recipe few-shot needs only the val split." if job.recipe == "paper" else ""
        raise UnavailableError(f"{job.label} learns from {' and '.join(names)}. ", error, other) from error


def _on_board(jobs: Sequence[Job], split: Split) -> list[Job]:
    from numnlg.systems import list_systems

    labels = {system.label for system in list_systems(split.id)}
    return [job for job in jobs if job.system in labels]


def _output_files(jobs: Sequence[Job], out: Path | None) -> Mapping[str, Path]:
    if out is None:
        return {}
    in_folder = len(jobs) > 1 or out.is_dir()
    if in_folder or not out.exists():
        check_folder(out if in_folder else out.parent, Message(option("out")))
    return {job.label: out / f"{quote(job.label, safe='@+=')}.jsonl" if in_folder else out for job in jobs}


def _failed(job: Job, failure: Failure) -> Outcome:
    return Outcome(job, "failed", error=failure.message, exit_code=failure.exit_code)


def _attempt(step: Callable[..., T], *arguments: Any) -> T | Failure:
    try:
        return step(*arguments)
    except Exception as error:  # One failed system must not stop the others.
        return Failure.of(error)


def _as_system(job: Job, generated: Generated) -> SystemInfo:
    name, _, recipe = job.system.partition("@")
    return generated.info.model_copy(update={"name": name, "recipe": recipe or None})


def run(
    jobs: Sequence[Job],
    split: Split,
    *,
    executor: Executor = run_here,
    metrics: Sequence[str] | None = None,
    score: bool = True,
    skip_finished: bool = False,
    new_version: bool = False,
    out: Path | None = None,
    record: Path | None = None,
) -> Iterator[Outcome]:
    """Train, generate, score and store, yielding each job's outcome when it is known. A failure stops no other job.

    The seeds of a baseline are stored together, as the runs of one system, once all of them have succeeded.
    `out` is a file of outputs, or a folder of them for several jobs. Without `score`, outputs wait for a later call.
    With `skip_finished`, systems that are on the board are not run.
    """
    from numnlg.outputs import to_jsonl

    if score:
        from numnlg.metrics.registry import select_metrics

        select_metrics(metrics)
    if record:
        check_folder(record, Message(option("record")))
    files = _output_files(jobs, out)
    finished = _on_board(jobs, split) if skip_finished and score else []
    work = [(job, _training_splits(job, split)) for job in jobs if job not in finished]
    unscored = {job.label: Unscored(job, split, training) for job, training in work}
    waiting = {job.label: kept for job, _ in work if (kept := unscored[job.label].load())}

    done: dict[str, Generated] = {}

    def keep(job: Job, generated: Generated) -> None:
        if job.label in waiting:
            path = unscored[job.label].path
            log.info("%s: using the outputs that waited in %s. To generate anew, delete it.", job.label, path)
        else:
            unscored[job.label].keep(generated)
        if job.label in files:
            write_text(files[job.label], to_jsonl(split.ids, generated.outputs))
        done[job.label] = generated

    def hand_in(runs: Sequence[Job]) -> list[Outcome]:
        from numnlg.systems import submit_runs

        outputs, infos = [done[job.label].outputs for job in runs], [_as_system(job, done[job.label]) for job in runs]
        submission = submit_runs(outputs, split, infos, metrics=metrics, new_version=new_version, record=record)
        for job in runs:
            unscored[job.label].discard()
        return [Outcome(job, "stored", done[job.label].outputs, submission) for job in runs]

    yield from (Outcome(job, "skipped") for job in finished)
    unfinished = {job.label for job, _ in work}
    for job, result in chain(
        ((job, waiting[job.label]) for job, _ in work if job.label in waiting),
        executor([each for each in work if each[0].label not in waiting], split.tables),
    ):
        unfinished.remove(job.label)
        if failure := result if isinstance(result, Failure) else _attempt(keep, job, result):
            yield _failed(job, failure)
        runs = [each for each, _ in work if each.system == job.system]
        if unfinished.intersection(each.label for each in runs):
            continue
        if score and all(each.label in done for each in runs):
            stored = _attempt(hand_in, runs)
            yield from (_failed(each, stored) for each in runs) if isinstance(stored, Failure) else stored
        else:
            yield from (Outcome(each, "generated", done[each.label].outputs) for each in runs if each.label in done)


def trial(
    jobs: Sequence[Job], split: Split, limit: int, *, executor: Executor = run_here, out: Path | None = None
) -> Iterator[Outcome]:
    """Generate for the first `limit` tables only, and store nothing."""
    from numnlg.outputs import to_jsonl

    if limit < 1:
        raise InputError(option("limit"), " must be at least 1.")
    files = _output_files(jobs, out)
    for job, result in executor([(job, _training_splits(job, split)) for job in jobs], split.tables[:limit]):
        if isinstance(result, Failure):
            yield _failed(job, result)
            continue
        if job.label in files:
            write_text(files[job.label], to_jsonl(split.ids[:limit], result.outputs))
        yield Outcome(job, "generated", result.outputs)
