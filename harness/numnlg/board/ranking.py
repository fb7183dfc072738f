"""The board: systems in order, in rank groups, with controls and reported figures apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike

from numnlg.datasets import DEFAULT_DATASET, Reported, SplitId, dataset_name, get_dataset, identify_split
from numnlg.errors import InputError, require_type
from numnlg.metrics import ScoreSpec, metric_of, score_specs
from numnlg.metrics.significance import differs_from, rank_groups
from numnlg.store.system import System
from numnlg.systems import list_systems
from numnlg.systems.contents import results_of
from numnlg.systems.yardsticks import add_yardsticks

DEFAULT_SORT = "fact-f1"
COPIES_REFERENCES = "copies references"
FLAGS = {
    COPIES_REFERENCES: ("copied-reference", 10.0),
    "copies input": ("copied-input", 75.0),
    "repeats itself": ("repetition", 20.0),
}
"""Each flag, with the score that raises it and the percentage from which it does."""
DETAILS = ("runs", "trained-on", "flags")
"""The columns that hold no score."""


def _flags(system: System) -> tuple[str, ...]:
    info = system.info
    if info.kind == "reference":
        return ()
    # By any run, or the others would hide one that copies.
    highest = {key: max(value or 0 for value in (each.value, *each.runs)) for key, each in system.estimates.items()}
    raised = [flag for flag, (key, least) in FLAGS.items() if highest.get(key, 0) >= least]
    return (*raised, *["trained on this split"] * _saw_split(system), *["cleaned"] * info.cleaned)


@dataclass(frozen=True)
class Entry:
    system: System
    rank: int | None = None
    """The rank group. Systems that the split cannot tell from their group's leader share it."""

    @property
    def flags(self) -> tuple[str, ...]:
        return (*self.system.symptoms, *_flags(self.system))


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
    chosen: tuple[str, ...] | None = None
    """The columns that were asked for, `DETAILS` among them; None for the usual ones."""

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


def _chosen(columns: Sequence[str]) -> tuple[str, ...]:
    require_type(columns, Sequence, "`columns`", "Give a list of names, such as ['bleu', 'runs'].")
    chosen = tuple(dict.fromkeys(str(name).lower() for name in ([columns] if isinstance(columns, str) else columns)))
    known = (*score_specs(), *DETAILS)
    for name in chosen or ("",):
        if name not in known:
            raise InputError(f"There is no column '{name}'. Choose from: {', '.join(known)}.")
    return chosen


def _default_sort(chosen: Sequence[str] | None) -> str:
    """A table is ordered by a score that it shows."""
    specs = score_specs()
    directed = [key for key in chosen or () if key in specs and specs[key].higher_is_better is not None]
    return directed[0] if directed and DEFAULT_SORT not in directed else DEFAULT_SORT


def _columns(sort: ScoreSpec, chosen: Sequence[str] | None) -> tuple[ScoreSpec, ...]:
    """Those chosen, or else the facts first."""
    if chosen:
        return tuple(score_specs()[key] for key in chosen if key not in DETAILS)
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


def arrange(
    systems: Sequence[System], split: SplitId, *, sort: str = DEFAULT_SORT, chosen: tuple[str, ...] | None = None
) -> Board:
    """The board that these stored systems make."""
    metric, spec = metric_of(sort).name, score_specs()[sort]
    ordered = _ordered(systems, spec)
    measured = [each for each in ordered if not _stands_apart(each)]
    ranked = rankable(measured, spec)
    results = results_of(ranked, [metric])
    groups = rank_groups([results[each.id][metric] for each in ranked], sort)
    unranked = [Entry(each) for each in measured if each.id not in results]
    figures = get_dataset(split.dataset).reported(split.split)
    return Board(
        split=split,
        sort=spec,
        columns=_columns(spec, chosen),
        entries=(*map(Entry, ranked, groups), *unranked),
        controls=tuple(Entry(each) for each in ordered if _stands_apart(each)),
        reported=figures.rows if figures else (),
        chosen=chosen,
    )


def leaderboard(
    dataset: str | PathLike[str] = DEFAULT_DATASET,
    split: str = "test",
    *,
    sort: str | None = None,
    keep: Callable[[System], bool] | None = None,
    among: str = "",
    columns: Sequence[str] | None = None,
    complete: bool = True,
) -> Board:
    """The board of a split, ordered by one score. Ranks are among the systems that `keep` accepts.

    `columns` are scores and `DETAILS`. `sort` is by default Fact F1, or their first score if that is not among them.
    With `complete`, a template and controls that the data set has no records of are scored first, once.
    """
    chosen = None if columns is None else _chosen(columns)
    metric_of(sort := _default_sort(chosen) if sort is None else sort)
    identity = identify_split(dataset_name(dataset), split)
    if complete:
        add_yardsticks(identity)
    systems = list_systems(identity)
    kept = [each for each in systems if each.info.kind in ("control", "reference") or keep is None or keep(each)]
    return replace(arrange(kept, identity, sort=sort, chosen=chosen), among=among)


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
