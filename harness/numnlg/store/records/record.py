"""A recorded system, and getting its outputs back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from numnlg.baseline import baseline_class
from numnlg.datasets import Split
from numnlg.datasets.texts import DatasetTexts
from numnlg.errors import NumnlgError
from numnlg.outputs import align_outputs
from numnlg.store.info import SystemInfo
from numnlg.store.records.pointers import Part, fill, texts_to_keep_out, with_pointers
from numnlg.store.system import SavedResult, outputs_hash, runs_hash

_PARTS = TypeAdapter(list[Part])

RecordedOutputs = Mapping[str, Sequence[Any]]
"""For each id, the parts of its output as JSON values: strings and pointers."""


@dataclass(frozen=True)
class Record:
    dataset: str
    split: str
    info: SystemInfo
    ids: tuple[str, ...]
    outputs_hash: str
    runs: tuple[RecordedOutputs, ...]
    """Each is empty for controls and references, which are little but the data set's own text and are made anew."""
    results: tuple[SavedResult, ...]


def is_derived(info: SystemInfo) -> bool:
    return info.kind in ("control", "reference")


def check_recordable(split: Split, info: SystemInfo) -> None:
    """Raise now, before any scoring, what `make_record` would for want of data."""
    if not is_derived(info):
        texts_to_keep_out(split.id.dataset, (split.id.split, *info.trained_on))


def _recorded(split: Split, info: SystemInfo, outputs: Mapping[str, str]) -> RecordedOutputs:
    parts = {} if is_derived(info) else with_pointers(outputs, split.id.dataset, split.id.split, info.trained_on)
    return {id: _PARTS.dump_python(each, mode="json", exclude_defaults=True) for id, each in parts.items()}


def make_record(
    split: Split, info: SystemInfo, runs: Sequence[Mapping[str, str]], results: Sequence[SavedResult]
) -> Record:
    recorded = tuple(_recorded(split, info, outputs) for outputs in runs)
    return Record(split.id.dataset, split.id.split, info, tuple(runs[0]), runs_hash(runs), recorded, tuple(results))


def rebuild_outputs(split: Split, info: SystemInfo, recorded: RecordedOutputs, expected_hash: str) -> dict[str, str]:
    """The outputs of a record's run by id, exactly as they were scored."""
    if is_derived(info):
        texts = (
            split.references
            if info.kind == "reference"
            else baseline_class(info.name)(info.name).generate(split.tables)
        )
        outputs = dict(zip(split.ids, align_outputs(texts, split).texts, strict=True))
    else:
        data = DatasetTexts(split.id.dataset)
        outputs = {id: fill(_PARTS.validate_python(recorded[id]), data) for id in split.ids if id in recorded}
    if len(outputs) != len(split) or outputs_hash(outputs) != expected_hash:
        raise NumnlgError(
            f"The recorded outputs of {info.label} do not match their checksum. Either the record was edited, or your "
            f"copy of {split.id} is not the published one (`numnlg data info` tells)."
        )
    return outputs


def rebuild_runs(split: Split, record: Record) -> list[dict[str, str]]:
    """`rebuild_outputs` for each run."""
    hashes = record.outputs_hash.split(" ")
    return [rebuild_outputs(split, record.info, run, digest) for run, digest in zip(record.runs, hashes, strict=True)]
