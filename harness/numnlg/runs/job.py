"""One baseline with one recipe and seed, and running it: the part of the work that a worker does."""

import logging
import os
import re
import time
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from numnlg.baseline import Baseline, RunOptions, baseline_class
from numnlg.datasets import Split
from numnlg.errors import NumnlgError
from numnlg.runtime import settings
from numnlg.store.info import SystemInfo
from numnlg.tables import Table

log = logging.getLogger(__name__)


def is_local_path(setting: Any) -> bool:
    """Whether a setting's value tells where something is on this machine, which is no business of the board's."""
    if not isinstance(setting, str) or "{" in setting:  # A prompt's template may well start with a slash.
        return False
    exists = os.path.exists(setting)  # noqa: PTH110 (Path.exists raises on a long text)
    return bool(re.match(r"[./~]", setting)) or (exists and len(Path(setting).parts) > 1)


@dataclass(frozen=True)
class Job:
    """Make these with `plan`."""

    name: str
    recipe: str | None = None
    seed: int = 0
    device: str = "auto"
    overrides: Mapping[str, Any] = field(default_factory=dict)
    shown_recipe: str | None = None
    """The recipe with what was changed in it, `paper+seed=1`, so that a changed run cannot pass for the recipe's."""
    system: str = ""
    """The label on the board, which the jobs that differ only in their seed share."""
    is_named: bool = False
    """Whether the user chose that label."""
    endpoint: str = field(default="", repr=False)

    @property
    def label(self) -> str:
        """Of this run."""
        if self.is_named:
            return self.system + f"+seed={self.seed}" * bool(self.seed)
        return f"{self.name}@{self.shown_recipe}" if self.shown_recipe else self.name

    @property
    def workdir(self) -> Path:
        """In the home of the machine that asks."""
        return settings.home() / "runs" / quote(f"{self.name}@{self.recipe}" if self.recipe else self.name, safe="@")

    def baseline(self) -> Baseline:
        options = RunOptions(self.recipe, self.seed, self.device, self.overrides, self.workdir, self.endpoint)
        return baseline_class(self.name)(self.name, options)


@dataclass(frozen=True)
class Generated:
    outputs: list[str]
    info: SystemInfo


@dataclass(frozen=True)
class Failure:
    """An error as plain data, which survives the way back from a worker."""

    message: str
    exit_code: int = 1

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if isinstance(error, NumnlgError):
            return cls(error.message, error.exit_code)
        if isinstance(error, OSError):
            return cls(f"{error}. Check the path, its permissions and the free space.")
        return cls("".join(traceback.format_exception(error)).rstrip())


def _generate(job: Job, tables: Sequence[Table], training: Mapping[str, Split]) -> Generated:
    started, cpu_started = time.monotonic(), time.process_time()
    baseline = job.baseline()
    baseline.fit(training)
    outputs = list(baseline.generate(tables))
    if len(outputs) != len(tables) or not all(isinstance(output, str) for output in outputs):
        raise NumnlgError(f"Its generate must return one string for each of the {len(tables)} tables. Mend it.")
    details = dict(baseline.details())
    shown = {name: Path(value).name if is_local_path(value) else value for name, value in baseline.settings().items()}
    run = {"seed": job.seed, "settings": shown}
    # A baseline that describes its run times it too, since this clock misses the work before a resume.
    run |= details.pop("run", None) or {
        "seconds": round(time.monotonic() - started, 1),
        "cpu_seconds": round(time.process_time() - cpu_started, 1),
    }
    known = {"name": job.name, "recipe": job.shown_recipe, "kind": baseline.kind, "run": run}
    defaults = {"description": baseline.description, "trained_on": tuple(training)}
    return Generated(outputs, SystemInfo.checked(**defaults | details | known))


def execute(job: Job, tables: Sequence[Table], training: Mapping[str, Split]) -> Generated | Failure:
    """Train and generate. Reads no data set and no store, and never sees the references of `tables`."""
    log.info("%s: running.", job.label)
    try:
        return _generate(job, tables, training)
    except Exception as error:  # One failed system must not stop the others.
        return Failure.of(error)
