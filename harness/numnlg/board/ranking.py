"""The board: systems in order, in rank groups, with controls and reported figures apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from numnlg.board.reported import Reported, reported_rows
from numnlg.datasets import SplitId, identify_split
from numnlg.metrics import ScoreSpec, metric_of, score_specs
from numnlg.metrics.significance import differs_from, rank_groups
from numnlg.store import open_store
from numnlg.store.info import SystemInfo
from numnlg.store.system import System
from numnlg.systems import list_systems
from numnlg.systems.contents import results_of

DEFAULT_SORT = "fact-f1"
COPIES_REFERENCES = "copies references"
FLAGS = {
    COPIES_REFERENCES: ("copied-reference", 10.0),
    "copies input": ("copied-input", 75.0),
    "repeats itself": ("repetition", 20.0),
}
"""Each flag, with the score that raises it and the percentage from which it does."""


def flags_of(info: SystemInfo, split: str, scores: Mapping[str, float | None]) -> tuple[str, ...]:
    if info.kind == "reference":
        return ()
    raised = [flag for flag, (key, least) in FLAGS.items() if (scores.get(key) or 0) >= least]
    return (*raised, *["trained on this split"] * (split in info.trained_on), *["cleaned"] * info.cleaned)


@dataclass(frozen=True)
class Entry:
    system: System
    rank: int | None = None
    """The rank group. Systems that the split cannot tell from their group's leader share it."""

    @property
    def flags(self) -> tuple[str, ...]:
        return (*self.system.symptoms, *flags_of(self.system.info, self.system.split.split, self.system.scores))


@dataclass(frozen=True)
class Board:
    split: SplitId
    sort: ScoreSpec
    columns: tuple[ScoreSpec, ...]
    entries: tuple[Entry, ...]
    """Baselines and submitted systems: the ranked ones, best first, then those that cannot be ranked."""
    controls: tuple[Entry, ...]
    """The controls and the systems that copy the references, then the references' own row. None is ranked."""
    reported: tuple[Reported, ...]
    among: str = ""
    """In words, the filter that the systems have passed."""

    @property
    def signatures(self) -> dict[str, str]:
        """The signature of every metric that some row has."""
        rows = (*self.entries, *self.controls)
        return {name: signature for entry in rows for name, signature in entry.system.signatures.items()}


@dataclass(frozen=True)
class Standing:
    """How the systems stand in one column, by system id."""

    best: frozenset[int]
    worse: frozenset[int]
    """Significantly worse than the best, by the paired permutation test, corrected for all pairs."""


def _saw_split(system: System) -> bool:
    return system.split.split in system.info.trained_on


def _stands_apart(system: System) -> bool:
    return system.info.kind in ("control", "reference") or COPIES_REFERENCES in Entry(system).flags


def _columns(sort: ScoreSpec) -> tuple[ScoreSpec, ...]:
    """The facts first."""
    shown = (spec for spec in score_specs().values() if spec.headline or spec is sort)
    return tuple(sorted(shown, key=lambda spec: metric_of(spec.key) is not metric_of(DEFAULT_SORT)))


def _ordered(systems: Sequence[System], spec: ScoreSpec) -> list[System]:
    """Best first, and those without the score last."""
    sign = 1 if spec.higher_is_better is False else -1

    def key(system: System) -> tuple[bool, bool, float, str]:
        value = system.scores.get(spec.key)
        return system.info.kind == "reference", value is None, sign * (value or 0), system.label

    return sorted(systems, key=key)


def rankable(systems: Sequence[System], spec: ScoreSpec) -> list[System]:
    """Those that can be ranked by this score, the best first."""
    if spec.higher_is_better is None:
        return []
    return [each for each in _ordered(systems, spec) if each.scores.get(spec.key) is not None and not _saw_split(each)]


def leading(ranked: Sequence[System], spec: ScoreSpec) -> frozenset[int]:
    """The ids of those from `rankable` that are level with its first, within the metric's tolerance."""
    top, tolerance = ranked[0].scores[spec.key] or 0, metric_of(spec.key).tolerance
    return frozenset(each.id for each in ranked if abs((each.scores[spec.key] or 0) - top) <= tolerance)


def leaderboard(
    dataset: str = "numericnlg",
    split: str = "test",
    *,
    sort: str = DEFAULT_SORT,
    keep: Callable[[System], bool] | None = None,
    among: str = "",
) -> Board:
    """The board of a split, ordered by one score. Ranks are among the systems that `keep` accepts. Needs no data."""
    metric, spec = metric_of(sort).name, score_specs()[sort]
    identity = identify_split(dataset, split)
    with open_store():
        systems = _ordered(list_systems(identity), spec)
        kept = [each for each in systems if each.info.kind in ("control", "reference") or keep is None or keep(each)]
        apart = [each for each in kept if _stands_apart(each)]
        measured = [each for each in kept if not _stands_apart(each)]
        ranked = rankable(measured, spec)
        results = results_of(ranked, [metric])
    groups = rank_groups([results[each.id][metric] for each in ranked], sort)
    unranked = [Entry(each) for each in measured if each.id not in results]
    return Board(
        split=identity,
        sort=spec,
        columns=_columns(spec),
        entries=(*map(Entry, ranked, groups), *unranked),
        among=among,
        controls=tuple(map(Entry, apart)),
        reported=reported_rows() if (dataset, split) == ("numericnlg", "test") else (),
    )


def standings(board: Board) -> Mapping[str, Standing]:
    """For each column that has a better direction, who leads and who is significantly behind."""
    systems = [entry.system for entry in board.entries]
    results = results_of(systems, {metric_of(spec.key).name for spec in board.columns})
    found = {}
    for spec in board.columns:
        if ranked := rankable(systems, spec):
            leader, *others = (results[each.id][metric_of(spec.key).name] for each in ranked)
            differs = differs_from(leader, others, spec.key)
            worse = [each.id for each, is_worse in zip(ranked[1:], differs, strict=True) if is_worse]
            found[spec.key] = Standing(leading(ranked, spec), frozenset(worse))
    return found
