"""Outputs to look into, wherever they are: on the board, in a record's folder or in files. Nothing here is stored."""

import logging
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from numnlg import limits
from numnlg.accuracy import Finding, check
from numnlg.datasets import Split, SplitId, identify_split, load_split
from numnlg.errors import InputError
from numnlg.metrics import Metric, installed_metrics
from numnlg.metrics.comparison import on_common_examples
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.registry import select_metrics
from numnlg.metrics.runs import accept_runs, evaluate_runs
from numnlg.outputs import Outputs, read_outputs
from numnlg.runtime import progress
from numnlg.store.records import Record, read_record
from numnlg.store.records.folder import is_record, read_claim
from numnlg.store.records.record import rebuild_runs
from numnlg.store.records.soundness import current_signatures, unsoundness
from numnlg.store.system import System
from numnlg.systems.catalogue import find_system
from numnlg.systems.contents import check_run, evaluation_of, findings_of, open_run, outputs_of

_LOOKS_LIKE_PATH = re.compile(r"[/\\]|\.[A-Za-z]\w{1,6}$")

log = logging.getLogger(__name__)


class Source(ABC):
    label: str
    split: SplitId
    runs: int
    scored: Collection[str] | None = None
    """The metrics that it has results for; None if it has to be scored first."""
    unasked: Collection[str] = ()
    """Those that it was never to be scored on."""

    def load_split(self) -> Split:
        return load_split(self.split.dataset, self.split.split)

    @abstractmethod
    def outputs(self, run: int) -> dict[str, str]:
        """By example id. Runs count from 1."""

    def findings(self, run: int, ids: Sequence[str]) -> dict[str, list[Finding]]:
        """The checker's, in these of the run's outputs."""
        split, outputs = self.load_split(), self.outputs(run)
        return {id: check(split[id].table, outputs[id]) for id in progress.track(ids, f"Checking {self.label}")}

    @abstractmethod
    def evaluation(self, metrics: Sequence[Metric]) -> Evaluation:
        """On those of the metrics that can be had."""


class _Stored(Source):
    def __init__(self, system: System) -> None:
        self._system = system
        self.label, self.split, self.runs, self.scored = system.label, system.split, system.runs, system.signatures
        self.unasked = [name for name, why in system.missing.items() if not why.was_asked]

    def outputs(self, run: int) -> dict[str, str]:
        return outputs_of(open_run(self._system, run))

    def findings(self, run: int, ids: Sequence[str]) -> dict[str, list[Finding]]:
        found = findings_of(open_run(self._system, run))
        return {id: found[id] for id in ids}

    def evaluation(self, metrics: Sequence[Metric]) -> Evaluation:
        for name in (metric.name for metric in metrics):
            if why := self._system.missing.get(name):
                log.warning("%s of %s is %s, so it is left out. %s", name, self.label, why.state, why.reason)
        return evaluation_of(self._system, [metric.name for metric in metrics])


class _Recorded(Source):
    def __init__(self, folder: str, record: Record, split: SplitId) -> None:
        if (own := identify_split(record.dataset, record.split)) != split:
            raise InputError(f"{folder} is a record for {own}, not {split}: choose that with ", own.choice(split), ".")
        self._record = record
        self._current = {each.metric: each for each in record.results if each.signature in current_signatures(split)}
        self.label, self.split, self.runs, self.scored = folder, split, len(record.runs), self._current
        self.unasked = installed_metrics().keys() - {each.metric for each in record.results}

    def outputs(self, run: int) -> dict[str, str]:
        check_run(self.label, self.runs, run)
        return rebuild_runs(self.load_split(), self._record)[run - 1]

    def evaluation(self, metrics: Sequence[Metric]) -> Evaluation:
        results = {}
        for name in (metric.name for metric in metrics):
            if name not in self._current:
                log.warning("%s has no current %s, so that is left out.", self.label, name)
            elif fault := unsoundness(self._current[name]):
                raise InputError(f"In {self.label}, {name} does not hold: {fault}. `numnlg verify` checks all of it.")
            else:
                results[name] = self._current[name].revived()
        return Evaluation(self.split, self._record.ids, results)


class _Files(Source):
    def __init__(self, label: str, runs: Sequence[Outputs], split: SplitId) -> None:
        self._runs = [dict(zip(run.ids, run.texts, strict=True)) for run in runs]
        self.label, self.split, self.runs = label, split, len(runs)

    def outputs(self, run: int) -> dict[str, str]:
        check_run(self.label, self.runs, run)
        return self._runs[run - 1]

    def evaluation(self, metrics: Sequence[Metric]) -> Evaluation:
        return evaluate_runs(self._runs, self.load_split(), metrics)


def read_runs(files: Sequence[Path], split: Split, **reading: Any) -> list[Outputs]:
    """One run from each file. `reading` are the options of `read_outputs`."""
    limits.RUNS.check(len(files), "This system")
    places = [os.path.realpath(file) for file in files]
    if twice := next((file for file, place in zip(files, places, strict=True) if places.count(place) > 1), None):
        raise InputError(f"{twice} is named twice. Give one file for each run.")
    runs = []
    for number, file in enumerate(files, 1):
        try:
            runs.append(read_outputs(file, split, **reading))
        except InputError as error:
            if len(files) == 1:
                raise
            raise InputError(f"Run {number}, {file}: ", error) from error
    return runs


def _files_in(text: str) -> list[Path]:
    """The file of that name, or the files that it joins with commas."""
    for names in ([text], text.split(",")):
        # Not `Path.exists`, which raises on a long name. A pipe counts as a file.
        if all(os.path.exists(name) and not os.path.isdir(name) for name in names):  # noqa: PTH110, PTH112
            return list(map(Path, names))
    return []


def recorded_split(texts: Sequence[str]) -> tuple[str, str] | None:
    """The data set and split of the first of these that is a record's folder."""
    return next((read_claim(Path(text))[:2] for text in texts if is_record(Path(text))), None)


def find_source(text: str, split: SplitId, *, partial: bool = False, **reading: Any) -> Source:
    """A system's name, a record's folder, or files of outputs joined by commas, one for each run.

    A bare word is a system if the board has one of that name; `./word` is always a path.
    """
    files, is_folder, is_pathlike = _files_in(text), is_record(Path(text)), _LOOKS_LIKE_PATH.search(text)
    if not (is_pathlike and (files or is_folder)):
        try:
            return _Stored(find_system(text, split))
        except InputError as error:
            if not (files or is_folder):
                raise InputError(error, " Nor is it a file or a record's folder." * bool(is_pathlike)) from error
    if is_folder:
        return _Recorded(text, read_record(Path(text)), split)
    loaded = load_split(split.dataset, split.split)
    runs = read_runs(files, loaded, partial=partial, **reading)
    return _Files(text, accept_runs(runs, loaded, partial=partial), split)


def paired_evaluations(sources: Sequence[Source], metrics: Sequence[str] | None = None) -> list[Evaluation]:
    """For comparing the first with each of the others, on the examples that all have.

    Files are scored only on metrics for which the other side has a result.
    """
    chosen = select_metrics(metrics)

    def wanted(source: Source, rivals: Sequence[Source]) -> list[Metric]:
        if source.scored is not None:
            # So that a metric which nobody has, or asks for now, is not missed.
            of_rivals = {name for rival in rivals for name in rival.scored or ()}
            return [each for each in chosen if metrics or each.name in of_rivals or each.name not in source.unasked]
        return [each for each in chosen if any(rival.scored is None or each.name in rival.scored for rival in rivals)]

    first, *others = sources
    evaluations = [
        first.evaluation(wanted(first, others)),
        *(each.evaluation(wanted(each, [first])) for each in others),
    ]
    return on_common_examples(evaluations, first.split)
