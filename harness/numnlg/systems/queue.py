"""Scoring in the background. All that is still to do is on disk, so a restart takes it up again.

There are two lanes, each of which runs one job at a time: the quick metrics of new submissions, and the metrics
that need a model. A new submission therefore never waits for another's BERTScore.
"""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from filelock import FileLock, Timeout

from numnlg.datasets import Split, SplitId, is_present, load_split
from numnlg.errors import InputError, NumnlgError
from numnlg.outputs import Outputs
from numnlg.runtime import progress
from numnlg.store import open_store, tickets
from numnlg.store.info import SystemInfo
from numnlg.store.system import System, runs_hash
from numnlg.systems import list_splits, list_systems, rescore, submit_runs, versions_of
from numnlg.systems.inbox import Inbox, Receipt, Upload, issued_at
from numnlg.systems.names import check_against_waiting, check_distinct, predecessor, repeated_version
from numnlg.systems.submitting import run_order
from numnlg.systems.yardsticks import add_yardstick

_OVERTAKEN = "Its scoring failed, and a later submission has taken its name."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Activity:
    """How a piece of work stands that is not finished."""

    task: str = ""
    """Empty while it waits for its turn."""
    fraction: float = 0.0
    failure: str = ""
    """Why it stopped. `resume` tries it again."""


class _Stopped(BaseException):
    """Not an `Exception`, so that no metric takes it for a failure of its own."""


def pending_metrics(system: System) -> list[str]:
    return [name for name, why in system.missing.items() if why.state == "pending"]


def _add_yardsticks(names: Sequence[str], split: SplitId) -> None:
    for name in names:
        add_yardstick(name, split)


class ScoringQueue:
    def __init__(self) -> None:
        self._inbox = Inbox()
        self._lanes = {name: ThreadPoolExecutor(1, f"numnlg-{name}") for name in ("quick", "slow")}
        self._activities: dict[str | int, Activity] = {}
        self._accepting = threading.Lock()
        self._stopping = threading.Event()

    def accept(
        self, outputs: Outputs | Sequence[Outputs], split: Split, info: SystemInfo, *, new_version: bool = False
    ) -> str:
        """Take a submission, of one run or several, and return its ticket. From then on it cannot be lost."""
        runs = [outputs] if isinstance(outputs, Outputs) else outputs
        first, *further = (dict(zip(run.ids, run.texts, strict=True)) for run in runs)
        job = Upload(
            dataset=split.id.dataset,
            split=split.id.split,
            info=info.model_copy(update={"cleaned": info.cleaned or any(run.cleaned for run in runs)}),
            outputs=first,
            further_runs=tuple(further),
            new_version=new_version,
        )
        with self._accepting:
            ticket = self._same_job(job) or self._add(job, split.id)
        self._schedule("quick", ticket, partial(self._score, ticket))
        return ticket

    def resume(self) -> None:
        """Take up the submissions and the metrics that failed, or that an earlier run left unfinished."""
        for ticket in self._inbox.waiting():
            self._schedule("quick", ticket, partial(self._score, ticket))
        for split in list_splits():
            if is_present(split.dataset, split.split):
                for system in list_systems(split):
                    self._complete_later(system)

    def complete_board(self, split: SplitId, due: Sequence[str]) -> Activity:
        """Add the template and controls that are `due`, unless that has begun, and tell how it stands."""
        # What failed for want of data is tried again once the data is there.
        key = f"{split}@{split.revision}, present: {is_present(split.dataset, split.split)}"
        activity = Activity()
        if self._activities.setdefault(key, activity) is activity:
            self._schedule("slow", key, partial(_add_yardsticks, due, split))
        return self._activities.get(key, activity)

    def state_of(self, ticket: str) -> Receipt | Activity | None:
        """A receipt once the submission is stored or refused; None for a ticket that was never given out."""
        # In this order, because a job gets its receipt before it leaves the inbox.
        waiting = ticket in self._inbox.waiting()
        return self._inbox.receipt(ticket) or (self._activities.get(ticket, Activity()) if waiting else None)

    def system_of(self, ticket: str) -> System | None:
        """The very version that a submission became, even if it has since been replaced or removed."""
        receipt = self._inbox.receipt(ticket)
        with open_store() as store:
            if stored := tickets.load_ticket(store, ticket):
                return stored[0]
            if receipt and receipt.status != "refused" and receipt.version is None:
                after = receipt.status != "unchanged"
                return tickets.stored_next_to(store, receipt.label, issued_at(ticket), after=after)
        return None

    def activity_of(self, system: System) -> Activity:
        """The work on a system's pending metrics."""
        return self._activities.get(system.id, Activity())

    def wait(self) -> None:
        """Return when all the work that is queued now has ended."""
        for lane in self._lanes.values():
            lane.submit(lambda: None).result()

    def stop(self, *, wait: bool = False) -> None:
        """End the running work at its next report of progress, and leave the rest for `resume`."""
        self._stopping.set()
        for lane in self._lanes.values():
            lane.shutdown(wait=wait, cancel_futures=True)

    def _same_job(self, job: Upload) -> str | None:
        """The ticket of this very submission, if it is waiting already, as after a double click."""
        namesakes = self._namesakes(job)
        if same := next((ticket for ticket, other in namesakes.items() if other == job), None):
            return same
        is_waiting = not all(map(self._has_failed, namesakes))
        check_against_waiting(job.info, is_waiting=is_waiting, new_version=job.new_version)
        return None

    def _namesakes(self, job: Upload) -> dict[str, Upload]:
        """By ticket, the waiting jobs for the same system."""
        found = {}
        for ticket in self._inbox.waiting():
            with suppress(NumnlgError):
                if (other := self._inbox.job(ticket)) and other.system == job.system:
                    found[ticket] = other
        return found

    def _has_failed(self, key: str | int) -> bool:
        return bool(self._activities.get(key, Activity()).failure)

    def _add(self, job: Upload, split: SplitId) -> str:
        info = job.info
        with open_store() as store:
            known = versions_of(info, split)
            check_distinct(store, split, info)
            # The version that it follows may still be waiting. If that is stored meanwhile, it is found here.
            if job.new_version and not self._namesakes(job):
                info = info.following(predecessor(store, split, info))
        digest = runs_hash([job.runs[place] for place in run_order(job.runs, known)])
        repeated_version(known, info, digest, new_version=job.new_version, visitor=True)
        return self._inbox.add(job)

    def _score(self, ticket: str) -> None:
        if not (job := self._inbox.job(ticket)):
            return
        split = load_split(job.dataset, job.split)
        aligned = [Outputs(tuple(run), tuple(run.values())) for run in job.runs]
        try:
            done = submit_runs(
                aligned, split, job.info, new_version=job.new_version, defer_slow=True, visitor=True, ticket=ticket
            )
        except InputError as error:
            self._inbox.close(ticket, Receipt(label=job.info.label, status="refused", reason=error.message))
            return
        # Or a retry of one that failed would put its outputs in place of these.
        for earlier in filter(self._has_failed, self._namesakes(job)):
            if earlier < ticket:
                self._inbox.close(earlier, Receipt(label=job.info.label, status="refused", reason=_OVERTAKEN))
        self._complete_later(done.system)
        self._inbox.close(ticket, Receipt(label=job.info.label, status=done.status, version=done.system.version))

    def _complete_later(self, system: System) -> None:
        if pending_metrics(system):
            self._schedule("slow", system.id, partial(self._complete, system))

    def _complete(self, queued: System) -> None:
        # Looked up again: while it waited, it may have been rescored, replaced or removed.
        for system in versions_of(queued.info, queued.split)[-1:]:
            if system.id == queued.id and not system.removed and (pending := pending_metrics(system)):
                rescore(system, pending)

    def _schedule(self, lane: str, key: str | int, work: Callable[[], None]) -> None:
        if self._has_failed(key):
            self._activities.pop(key, None)
        with suppress(RuntimeError):  # The queue was stopped, and the work stays on disk.
            self._lanes[lane].submit(self._run, lane, key, work)

    @contextmanager
    def _turn(self, lane: str) -> Iterator[None]:
        """Wait for other apps that use the same store."""
        self._inbox.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._inbox.folder / f"{lane}.lock")
        while not lock.is_locked:
            if self._stopping.is_set():
                raise _Stopped
            with suppress(Timeout):
                lock.acquire(timeout=0.5)
        try:
            yield
        finally:
            lock.release()

    def _run(self, lane: str, key: str | int, work: Callable[[], None]) -> None:
        def listen(task: str, done: float, total: float) -> None:
            if self._stopping.is_set():
                raise _Stopped
            self._activities[key] = Activity(task, min(1.0, done / total) if total else 0.0)

        try:
            with suppress(_Stopped), self._turn(lane), progress.listening(listen):
                listen("Scoring", 0, 0)
                work()
            self._activities.pop(key, None)
        except Exception as error:  # One job's fault must not end the queue, nor go unseen.
            reason = error.message if isinstance(error, NumnlgError) else f"{type(error).__name__}: {error}"
            log.warning("Scoring failed, and is tried again at the next start. %s", reason)
            self._activities[key] = Activity(failure=reason)
