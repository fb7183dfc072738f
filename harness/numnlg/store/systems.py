"""Systems, their versions and their outputs."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from numnlg.datasets import SplitId
from numnlg.metrics import installed_metrics
from numnlg.store.connection import Store, now
from numnlg.store.info import REFERENCE_METRICS, SystemInfo
from numnlg.store.results import ESTIMATE, stored_estimate
from numnlg.store.symptoms import symptoms_of
from numnlg.store.system import NOT_ASKED, Missing, Origin, System

_STALE = Missing("stale", "The metric's definition or the data changed since. `numnlg rescore` renews the score.")
_SAME_SYSTEM = "dataset = ? AND split = ? AND name = ? AND recipe IS NOT DISTINCT FROM ?"
_RUN = "system_id = ? AND run = ?"


def _identity(split: SplitId, info: SystemInfo) -> tuple[str, str, str, str | None]:
    return split.dataset, split.split, info.name, info.recipe


def _by_system(store: Store, columns: str, table: str, ids: list[int]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    sql = f"SELECT system_id, {columns} FROM {table} WHERE system_id IN (SELECT unnest(?)) ORDER BY rowid"
    for id, *rest in store.query(sql, ids) if ids else ():
        grouped[id].append(rest)
    return grouped


def _load(store: Store, split: SplitId, source: str, *parameters: Any) -> list[System]:
    rows = store.query(
        f"SELECT id, info, version, origin, outputs_hash, runs, created_at, removed_at FROM {source} ORDER BY id",
        *parameters,
    )
    ids = [row[0] for row in rows]
    results = _by_system(store, "metric, signature", "results", ids)
    scores = _by_system(store, f"signature, score, {ESTIMATE}", "scores", ids)
    failures = _by_system(store, "metric, state, reason", "not_computed", ids)
    symptoms = symptoms_of(store, ids)
    current = {name: metric.signature(split) for name, metric in installed_metrics().items()}
    systems = []
    for id, fields, version, origin, outputs_hash, runs, created_at, removed_at in rows:
        info = SystemInfo.model_validate_json(fields)
        signatures = {name: signature for name, signature in current.items() if [name, signature] in results[id]}
        why = {name: Missing(state, reason) for name, state, reason in failures[id]} | {
            name: _STALE for name, _ in results[id]
        }
        wanted = [name for name in current if info.kind != "reference" or name in REFERENCE_METRICS]
        systems.append(
            System(
                id=id,
                split=split,
                info=info,
                version=version,
                origin=origin,
                outputs_hash=outputs_hash,
                created_at=created_at,
                removed=removed_at is not None,
                estimates={
                    key: stored_estimate(*numbers)
                    for signature in signatures.values()
                    for stored, key, *numbers in scores[id]
                    if stored == signature
                },
                signatures=signatures,
                missing={name: why.get(name, NOT_ASKED) for name in wanted if name not in signatures},
                symptoms=symptoms.get(id, ()) if info.kind in ("submitted", "baseline") else (),
                runs=runs,
            )
        )
    return systems


def current_systems(store: Store, split: SplitId) -> list[System]:
    """The latest version of every system that has not been removed."""
    return _load(store, split, "current_systems WHERE dataset = ? AND split = ?", split.dataset, split.split)


def removed_systems(store: Store, split: SplitId) -> list[System]:
    """The latest version of every system that has been removed, unless its name is in use again."""
    latest = "SELECT max(id) FROM systems WHERE dataset = ? AND split = ? GROUP BY name, recipe"
    return _load(store, split, f"systems WHERE removed_at IS NOT NULL AND id IN ({latest})", split.dataset, split.split)


def versions(store: Store, split: SplitId, info: SystemInfo) -> list[System]:
    """Every version of the system with this name and recipe, removed ones too, oldest first."""
    return _load(store, split, f"systems WHERE {_SAME_SYSTEM}", *_identity(split, info))


def current_labels(store: Store, split: SplitId) -> list[str]:
    sql = "SELECT concat_ws('@', name, recipe) FROM current_systems WHERE dataset = ? AND split = ? ORDER BY id"
    return [label for (label,) in store.query(sql, split.dataset, split.split)]


def get_system(store: Store, split: SplitId, id: int) -> System:
    [system] = _load(store, split, "systems WHERE id = ?", id)
    return system


def used_splits(store: Store) -> list[tuple[str, str]]:
    """The data set and split of every board that has a system."""
    return store.query("SELECT DISTINCT dataset, split FROM current_systems ORDER BY ALL")


def add_system(
    store: Store,
    split: SplitId,
    info: SystemInfo,
    origin: Origin,
    outputs_hash: str,
    runs: Sequence[Mapping[str, str | None]],
    recorded: Sequence[Mapping[str, Sequence[Any]]] = (),
) -> int:
    """Add the next version of a system and return its id. An output that is None awaits `fill_outputs`."""
    [(id, version)] = store.query(
        f"SELECT coalesce(max(id), 0) + 1, coalesce(max(version) FILTER ({_SAME_SYSTEM}), 0) + 1 FROM systems",
        *_identity(split, info),
    )
    identity = dict(zip(("dataset", "split", "name", "recipe"), _identity(split, info), strict=True))
    described = json.loads(info.model_dump_json())  # Through JSON text, which turns a setting of NaN into null.
    row = {"id": id, "version": version, "kind": info.kind, "origin": origin, "info": described, "runs": len(runs)}
    store.insert("systems", [{**identity, **row, "outputs_hash": outputs_hash, "created_at": now()}])
    for run, outputs in enumerate(runs, 1):
        _insert_outputs(store, id, run, outputs, recorded[run - 1] if recorded else {})
    return int(id)


def _insert_outputs(
    store: Store, id: int, run: int, outputs: Mapping[str, str | None], recorded: Mapping[str, Sequence[Any]]
) -> None:
    rows = [
        {
            "system_id": id,
            "run": run,
            "position": position,
            "example_id": example,
            "output": text,
            "recorded": recorded.get(example),
        }
        for position, (example, text) in enumerate(outputs.items())
    ]
    store.insert("outputs", rows)


def update_info(store: Store, id: int, info: SystemInfo) -> None:
    store.query("UPDATE systems SET kind = ?, info = ? WHERE id = ?", info.kind, info.model_dump_json(), id)


def mark_removed(store: Store, split: SplitId, info: SystemInfo) -> None:
    store.query(
        f"UPDATE systems SET removed_at = ? WHERE removed_at IS NULL AND {_SAME_SYSTEM}", now(), *_identity(split, info)
    )


def unmark_removed(store: Store, system: System) -> None:
    """Bring back the versions that were removed together with this one."""
    store.query(
        f"UPDATE systems SET removed_at = NULL WHERE {_SAME_SYSTEM} "
        "AND removed_at = (SELECT removed_at FROM systems WHERE id = ?)",
        *_identity(system.split, system.info),
        system.id,
    )


def example_orders(store: Store, signatures: Collection[str]) -> list[tuple[tuple[str, ...], Origin]]:
    """For each system that has a result under one of these signatures, its example ids in order, and its origin."""
    rows = store.query(
        "SELECT list(example_id ORDER BY position), any_value(origin) FROM outputs JOIN systems ON id = system_id "
        "WHERE run = 1 AND id IN (SELECT system_id FROM results WHERE signature IN (SELECT unnest(?))) "
        "GROUP BY id ORDER BY id",
        list(signatures),
    )
    return [(tuple(ids), origin) for ids, origin in rows]


def stored_outputs(store: Store, id: int, run: int = 1) -> dict[str, str | None]:
    """Outputs by example id, in the order of the statistics. None stands for one that is not filled in yet."""
    return dict(store.query(f"SELECT example_id, output FROM outputs WHERE {_RUN} ORDER BY position", id, run))


def recorded_outputs(store: Store, id: int, run: int) -> dict[str, list[Any]]:
    """The outputs as the system's record gave them, with their pointers, until they are filled in."""
    rows = store.query(f"SELECT example_id, recorded FROM outputs WHERE {_RUN} AND recorded IS NOT NULL", id, run)
    return {example: json.loads(parts) for example, parts in rows}


def fill_outputs(store: Store, id: int, run: int, outputs: Mapping[str, str]) -> None:
    with store.transaction():
        order = list(stored_outputs(store, id, run))
        store.query(f"DELETE FROM outputs WHERE {_RUN}", id, run)
        _insert_outputs(store, id, run, {example: outputs[example] for example in order}, {})


def imported_records(store: Store) -> set[tuple[str, str]]:
    """The fingerprint of each record that was read, and the stamp that its files had, if that is known."""
    return set(
        store.query("SELECT split_part(fingerprint, '@', 1), split_part(fingerprint, '@', 2) FROM imported_records")
    )


def set_imported(store: Store, records: Collection[tuple[str, str]]) -> None:
    store.query("DELETE FROM imported_records")
    store.insert("imported_records", [{"fingerprint": "@".join(record)} for record in sorted(records)])
