"""Where jobs run: one after another here, or as tasks of an existing Ray cluster."""

import logging
import math
import os
import re
import socket
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, Protocol

from numnlg.datasets import Split
from numnlg.errors import InputError, UnavailableError, option
from numnlg.runs.job import Failure, Generated, Job, execute
from numnlg.runtime import progress
from numnlg.runtime.extras import require_extra
from numnlg.tables import Table

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 15

Work = Sequence[tuple[Job, Mapping[str, Split]]]
"""Each job with its training splits."""
Results = Iterator[tuple[Job, Generated | Failure]]


class Executor(Protocol):
    def __call__(self, work: Work, tables: Sequence[Table]) -> Results:
        """Yield each job's result as soon as it is there."""


def run_here(work: Work, tables: Sequence[Table]) -> Results:
    for job, training in work:
        yield job, execute(job, tables, training)


@dataclass(frozen=True)
class RayExecutor:
    """One task a job. Data goes out and outputs come back through Ray, so workers need no disk in common."""

    address: str | None = None
    """Default: `RAY_ADDRESS`, else the cluster that runs on this machine."""
    gpus_per_task: float | None = None
    """Default: one, if the device is `cuda`, or is `auto` and the cluster has any."""

    def __call__(self, work: Work, tables: Sequence[Table]) -> Results:
        if not work:
            return
        require_extra("cluster", "The Ray executor")
        import ray

        connected_here = not ray.is_initialized()
        if connected_here:
            self._connect(ray)
        try:
            yield from self._spread(ray, work, tables)
        finally:
            if connected_here:
                ray.shutdown()

    def _connect(self, ray: Any) -> None:
        # Without an address Ray would start a cluster of its own.
        address = self.address or os.environ.get("RAY_ADDRESS") or "auto"
        if address.startswith("ray://") and not find_spec("grpc"):
            raise UnavailableError(
                "An address that starts with ray:// needs Ray's client: `pip install 'ray[client]'`. On a node of the "
                "cluster, HOST:6379 does not."
            )
        try:
            # Ray itself retries an address that does not answer for many minutes.
            if place := re.fullmatch(r"(?:ray://)?([\w.-]+):(\d+)", address):
                socket.create_connection((place[1], int(place[2])), timeout=_CONNECT_SECONDS).close()
            ray.init(address=address, logging_level="error", log_to_driver=False)
        except (OSError, ValueError, RuntimeError) as error:
            if isinstance(error, getattr(ray.exceptions, "AuthenticationError", ())):
                raise UnavailableError(
                    f"The Ray cluster at '{address}' wants its token. Copy ~/.ray/auth_token from its head node, or "
                    "set RAY_AUTH_MODE=disabled if the cluster was started so."
                ) from error
            raise UnavailableError(
                f"No Ray cluster answers at '{address}': {str(error).strip()}\n"
                "Start one with `ray get-auth-token --generate` (if your Ray has that command) and `ray start --head`, "
                "or name yours with ",
                option("address", flag="--ray-address"),
                " or RAY_ADDRESS.",
            ) from error

    def _resources(self, job: Job, nodes: Sequence[Mapping[str, float]]) -> dict[str, float]:
        """What the job asks for. Ray would wait for ever for more than any node has."""
        gpus = self.gpus_per_task
        if job.recipe is None or job.endpoint or job.device in ("cpu", "mps"):
            gpus = 0
        elif gpus is None:
            gpus = int(job.device == "cuda" or any(node.get("GPU", 0) >= 1 for node in nodes))
        if not math.isfinite(gpus) or gpus < 0 or (gpus > 1 and gpus % 1):
            raise InputError(option("gpus_per_task"), " must be a whole number, or a share of one GPU such as 0.5.")
        fitting = [node.get("CPU", 0) for node in nodes if node.get("GPU", 0) >= gpus]
        if not fitting:
            raise InputError(
                f"{job.label} asks for {gpus:g} GPU, and no node of the Ray cluster has that. Add such a node, lower ",
                option("gpus_per_task"),
                ", or use ",
                option("device", "cpu"),
                ".",
            )
        if not max(fitting):
            raise InputError(f"No node of the Ray cluster has a CPU for {job.label}. Add a worker node.")
        return {"num_gpus": gpus, "num_cpus": min(job.baseline().settings().get("threads") or 1, max(fitting))}

    def _spread(self, ray: Any, work: Work, tables: Sequence[Table]) -> Results:
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        resources = [self._resources(job, nodes) for job, _ in work]
        # A worker that is used again keeps the GPU of its first task, and its memory. `options` cannot set this.
        task, shared_tables = ray.remote(max_calls=1)(execute), ray.put(list(tables))
        running = {
            task.options(name=job.label, **asked).remote(job, shared_tables, training): job
            for (job, training), asked in zip(work, resources, strict=True)
        }
        try:
            for _ in progress.track(work, "Ray tasks"):
                (done,), _ = ray.wait(list(running))
                try:
                    result = ray.get(done)
                except ray.exceptions.RayError as error:
                    result = Failure(f"Its Ray task failed: {error}\nEvery worker needs this version of numnlg.")
                if isinstance(result, Generated) and (hardware := result.info.run.get("hardware")):
                    log.info("%s: ran on %s.", running[done].label, hardware)
                yield running.pop(done), result
        finally:
            for unfinished in running:
                ray.cancel(unfinished, force=True)
