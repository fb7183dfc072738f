"""Running jobs, and handing each one's outputs in as a submitter would. Only this process writes to the store."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import quote

from numnlg.datasets import Split, load_split
from numnlg.errors import InputError, Message, UnavailableError, option
from numnlg.files.atomic import check_folder, write_text
from numnlg.runs.executors import Executor, run_here
from numnlg.runs.job import Failure, Generated, Job
from numnlg.runs.unscored import Unscored

if TYPE_CHECKING:
    from numnlg.systems import Submission

log = logging.getLogger(__name__)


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
    return [job for job in jobs if job.label in labels]


def _output_files(jobs: Sequence[Job], out: Path | None) -> Mapping[str, Path]:
    if out is None:
        return {}
    in_folder = len(jobs) > 1 or out.is_dir()
    if in_folder or not out.exists():
        check_folder(out if in_folder else out.parent, Message(option("out")))
    return {job.label: out / f"{quote(job.label, safe='@+=')}.jsonl" if in_folder else out for job in jobs}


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

    def hand_in(job: Job, generated: Generated) -> Outcome:
        if job.label in waiting:
            path = unscored[job.label].path
            log.info("%s: using the outputs that waited in %s. To generate anew, delete it.", job.label, path)
        else:
            unscored[job.label].keep(generated)
        if job.label in files:
            write_text(files[job.label], to_jsonl(split.ids, generated.outputs))
        outcome = Outcome(job, "generated", generated.outputs)
        if not score:
            return outcome
        from numnlg.systems import submit

        submission = submit(
            generated.outputs, split, generated.info, metrics=metrics, new_version=new_version, record=record
        )
        unscored[job.label].discard()
        return replace(outcome, status="stored", submission=submission)

    yield from (Outcome(job, "skipped") for job in finished)
    for job, result in chain(
        ((job, waiting[job.label]) for job, _ in work if job.label in waiting),
        executor([each for each in work if each[0].label not in waiting], split.tables),
    ):
        if isinstance(result, Generated):
            try:
                outcome = hand_in(job, result)
            except Exception as error:  # One failed system must not stop the others.
                result = Failure.of(error)
        if isinstance(result, Failure):
            outcome = Outcome(job, "failed", error=result.message, exit_code=result.exit_code)
        yield outcome
