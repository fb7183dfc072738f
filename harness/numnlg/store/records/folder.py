"""A record on disk: one folder with `system.json`, `outputs.jsonl` and `statistics.json`."""

import hashlib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from numnlg import limits
from numnlg.datasets import DEFAULT_DATASET
from numnlg.datasets.own import NAME
from numnlg.errors import InputError
from numnlg.files.atomic import current, write_together
from numnlg.files.decode import read_text
from numnlg.metrics import Estimate
from numnlg.store.info import SystemInfo, describe_problems
from numnlg.store.records.pointers import Part
from numnlg.store.records.record import Record, is_derived
from numnlg.store.system import SavedResult

FORMAT = 2
"""Format 2 adds several runs. A single run is still written in format 1, which every release reads."""
_SYSTEM, _OUTPUTS, _STATISTICS = _FILES = ("system.json", "outputs.jsonl", "statistics.json")
_DECIMALS = 7
_CURE = "Write the record again with `numnlg submit --record`."


class _Versioned(BaseModel):
    format: int


class _Result(BaseModel):
    signature: str
    provenance: dict[str, str]
    scores: dict[str, tuple[FiniteFloat | None, FiniteFloat | None, FiniteFloat | None]]
    per_run: dict[str, tuple[FiniteFloat | None, ...]] = {}


class _SystemFile(_Versioned):
    dataset: str = Field(pattern=f"^{NAME.pattern}$")
    split: Literal["train", "val", "test"]
    system: SystemInfo
    runs: int = Field(1, ge=1, le=limits.RUNS.most)
    outputs_hash: str
    results: dict[str, _Result]


class _StatisticsFile(BaseModel):
    outputs_hash: str
    ids: list[str] = Field(min_length=1, max_length=limits.EXAMPLES.most)
    statistics: dict[str, dict[str, list[FiniteFloat]]]
    later_runs: list[dict[str, dict[str, list[FiniteFloat]]]] = []


class _OutputLine(BaseModel):
    run: int = 1
    id: str
    parts: list[Part]


M = TypeVar("M", bound=BaseModel)


def is_record(folder: Path) -> bool:
    """Whether the folder has any of a record's files."""
    # A folder that may not be entered, such as lost+found, holds none.
    with suppress(OSError):
        return any(current(folder, name).is_file() for name in _FILES)
    return False


def record_folders(parent: Path) -> list[Path]:
    return sorted(filter(is_record, parent.glob("*")))


def folder_name(dataset: str, split: str, info: SystemInfo) -> str:
    """A name that every file system accepts, and that differs between systems."""
    safe = re.sub(r"[^A-Za-z0-9@_-]+", "-", info.label).strip("-")
    if safe != info.label:
        safe = f"{safe or 'system'}-{hashlib.sha256(info.label.encode()).hexdigest()[:6]}"
    return safe if (dataset, split) == (DEFAULT_DATASET, "test") else f"{safe}.{dataset}-{split}"


def stamp(folder: Path) -> str:
    """Changes whenever one of the record's files is written or moved. No file is read."""
    facts: list[object] = [str(folder)]
    for name in _FILES:
        with suppress(OSError):
            status = current(folder, name).stat()
            facts.append((name, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def fingerprint(folder: Path) -> str:
    """Changes whenever the record does."""
    digest = hashlib.sha256()
    for name in _FILES:
        with suppress(OSError):  # A control has no outputs, and `read_record` explains any other failure.
            digest.update(current(folder, name).read_bytes())
    return digest.hexdigest()


def _parse(model: type[M], text: str, place: str) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise InputError(f"{describe_problems(error, f'In {place},')} {_CURE}") from error


def _read_outputs(path: Path) -> dict[int, dict[str, list[Any]]]:
    """By run and id."""
    numbered = [(number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    lines = [_parse(_OutputLine, line, f"{path}, line {number}") for number, line in numbered]
    runs: dict[int, dict[str, list[Any]]] = {}
    for line in lines:
        runs.setdefault(line.run, {})[line.id] = line.model_dump(mode="json", exclude_defaults=True)["parts"]
    return runs


def _read_system(folder: Path) -> _SystemFile:
    path = current(folder, _SYSTEM)
    if not path.is_file():
        raise InputError(f"{folder} has no {_SYSTEM}. {_CURE}")
    text, place = read_text(path), str(path)
    if (version := _parse(_Versioned, text, place).format) > FORMAT:
        raise InputError(f"{place} is in format {version}, from a newer numnlg. Upgrade numnlg to read it.")
    return _parse(_SystemFile, text, place)


def read_claim(folder: Path) -> tuple[str, str, SystemInfo]:
    """The data set, split and system that the folder says it records. Reads none of its numbers."""
    system = _read_system(folder)
    return system.dataset, system.split, system.system


def read_record(folder: Path) -> Record:
    paths = {name: current(folder, name) for name in _FILES}
    system = _read_system(folder)
    for name, result in system.results.items():
        if result.signature.partition("|")[0] != name:
            raise InputError(f"In {paths[_SYSTEM]}, the result called '{name[:40]}' is another metric's. {_CURE}")
    numbers = _parse(_StatisticsFile, read_text(paths[_STATISTICS]), str(paths[_STATISTICS]))
    outputs = {} if is_derived(system.system) else _read_outputs(paths[_OUTPUTS])
    runs, statistics = range(1, system.runs + 1), [numbers.statistics, *numbers.later_runs]
    if (
        numbers.outputs_hash != system.outputs_hash
        or not system.runs == len(statistics) == len(system.outputs_hash.split(" "))
        or any(run.keys() != system.results.keys() for run in statistics)
        or len(set(numbers.ids)) != len(numbers.ids)
        or any(set(map(len, each.values())) != {len(numbers.ids)} for run in statistics for each in run.values())
        or not (
            is_derived(system.system)
            or {run: [*each] for run, each in outputs.items()} == dict.fromkeys(runs, numbers.ids)
        )
    ):
        raise InputError(f"The files in {folder} do not belong together. {_CURE}")
    results = tuple(
        SavedResult(
            name,
            result.signature,
            result.provenance,
            {key: Estimate(*numbers, result.per_run.get(key, ())) for key, numbers in result.scores.items()},
            [run[name] for run in statistics],
        )
        for name, result in system.results.items()
    )
    recorded = tuple(outputs.get(run, {}) for run in runs)
    return Record(
        system.dataset, system.split, system.system, tuple(numbers.ids), system.outputs_hash, recorded, results
    )


def _rounded(values: Iterable[float | None]) -> list[float | None]:
    return [None if value is None else int(value) if value % 1 == 0 else round(value, _DECIMALS) for value in values]


def _json(value: Any, indent: str = "") -> str:
    """Indented JSON with each list of numbers on one line, which keeps a record short enough to review."""
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        return f"[{', '.join(_json(each, indent) for each in value)}]"
    if not (isinstance(value, dict) and value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    inner = f"{indent}  "
    members = ",\n".join(f"{inner}{_json(key)}: {_json(each, inner)}" for key, each in value.items())
    return f"{{\n{members}\n{indent}}}"


def _summary(result: SavedResult) -> dict[str, Any]:
    scores = {key: _rounded((each.value, each.low, each.high)) for key, each in result.estimates.items()}
    summary = {"signature": result.signature, "provenance": dict(result.provenance), "scores": scores}
    per_run = {key: _rounded(each.runs) for key, each in result.estimates.items() if each.runs}
    return summary | {"per_run": per_run} if per_run else summary


def write_record(folder: Path, record: Record) -> None:
    """A kill at any point leaves the earlier record or this one, whole."""
    results = sorted(record.results, key=lambda result: result.metric)
    first, *later = (
        {each.metric: {name: _rounded(row) for name, row in each.runs[run].items()} for each in results}
        for run in range(len(record.runs))
    )

    def if_several(**fields: Any) -> dict[str, Any]:
        return fields if later else {}

    numbers = {
        "outputs_hash": record.outputs_hash,
        "ids": record.ids,
        "statistics": first,
        **if_several(later_runs=later),
    }
    system = {
        "format": FORMAT if later else 1,
        "dataset": record.dataset,
        "split": record.split,
        "system": record.info.model_dump(mode="json", exclude_defaults=True),
        **if_several(runs=len(record.runs)),
        "outputs_hash": record.outputs_hash,
        "results": {result.metric: _summary(result) for result in results},
    }
    texts = {_SYSTEM: f"{_json(system)}\n", _STATISTICS: f"{_json(numbers)}\n"}
    if any(record.runs):
        texts[_OUTPUTS] = "".join(
            json.dumps({**if_several(run=run), "id": id, "parts": parts}) + "\n"
            for run, outputs in enumerate(record.runs, 1)
            for id, parts in outputs.items()
        )
    write_together(folder, texts)
