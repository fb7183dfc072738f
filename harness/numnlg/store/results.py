"""Metrics' results. Each is kept under its signature, so a new definition never overwrites an old score."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict

from numnlg.metrics import Estimate
from numnlg.store.connection import Store, now
from numnlg.store.system import Missing, Origin, SavedResult

_CHOSEN = "system_id IN (SELECT unnest(?)) AND signature IN (SELECT unnest(?))"
ESTIMATE = "value, low, high, per_run"


def stored_estimate(value: float | None, low: float | None, high: float | None, per_run: list | None) -> Estimate:
    """From the columns `ESTIMATE`."""
    return Estimate(value, low, high, tuple(per_run or ()))


def save_results(
    store: Store, id: int, results: Sequence[SavedResult], missing: Mapping[str, Missing], origin: Origin = "local"
) -> None:
    """Store results, and the reasons for those that are missing.

    A result takes the place of one with the same signature, unless it is a record's and that one was computed here.
    """
    with store.transaction():
        if origin == "recorded":
            ours = store.query("SELECT signature FROM results WHERE system_id = ? AND origin = 'local'", id)
            results = [result for result in results if (result.signature,) not in ours]
        for metric in (*missing, *(result.metric for result in results)):
            store.query("DELETE FROM not_computed WHERE system_id = ? AND metric = ?", id, metric)
        store.insert(
            "not_computed", [{"system_id": id, "metric": name, **asdict(why)} for name, why in missing.items()]
        )
        rows = defaultdict(list)
        for result in results:
            key = {"system_id": id, "signature": result.signature}
            rows["results"].append(
                {**key, "metric": result.metric, "provenance": dict(result.provenance), "stored_at": now()}
                | {"origin": origin, "checked": origin == "local"}
            )
            rows["scores"] += [
                {**key, "score": score, "value": each.value, "low": each.low, "high": each.high}
                | {"per_run": each.runs or None}
                for score, each in result.estimates.items()
            ]
            rows["statistics"] += [
                {**key, "run": run, "statistic": name, "per_example": list(values)}
                for run, statistics in enumerate(result.runs, 1)
                for name, values in statistics.items()
            ]
        for table, new in rows.items():
            store.query(f"DELETE FROM {table} WHERE {_CHOSEN}", [id], [result.signature for result in results])
            store.insert(table, new)


def load_results(store: Store, ids: Sequence[int], signatures: Collection[str]) -> dict[int, list[SavedResult]]:
    """For each system, the results that it has under these signatures."""
    loaded: dict[int, list[SavedResult]] = {id: [] for id in ids}
    if not ids or not signatures:
        return loaded

    def select(columns: str, table: str) -> list[tuple]:
        sql = f"SELECT system_id, signature, {columns} FROM {table} WHERE {_CHOSEN} ORDER BY rowid"
        return store.query(sql, list(ids), list(signatures))

    estimates: dict[tuple[int, str], dict[str, Estimate]] = defaultdict(dict)
    statistics: dict[tuple[int, str], dict[int, dict[str, list[float]]]] = defaultdict(dict)
    for id, signature, score, *numbers in select(f"score, {ESTIMATE}", "scores"):
        estimates[id, signature][score] = stored_estimate(*numbers)
    for id, signature, run, name, values in select("run, statistic, per_example", "statistics"):
        statistics[id, signature].setdefault(run, {})[name] = values
    for id, signature, metric, provenance in select("metric, provenance", "results"):
        runs = [each for _, each in sorted(statistics[id, signature].items())] or [{}]
        loaded[id].append(SavedResult(metric, signature, json.loads(provenance), estimates[id, signature], runs))
    return loaded


def unchecked_results(store: Store, signatures: Collection[str]) -> list[tuple[int, str]]:
    """The system and the signature of each result under these signatures whose scores were taken on trust."""
    sql = "SELECT system_id, signature FROM results WHERE NOT checked AND signature IN (SELECT unnest(?))"
    return store.query(sql, list(signatures))


def mark_checked(store: Store, id: int, signatures: Collection[str]) -> None:
    if signatures:
        store.query(f"UPDATE results SET checked = true WHERE {_CHOSEN}", [id], list(signatures))


def delete_result(store: Store, id: int, signature: str) -> None:
    for table in ("results", "scores", "statistics"):
        store.query(f"DELETE FROM {table} WHERE {_CHOSEN}", [id], [signature])
