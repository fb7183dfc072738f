"""A row or column, and what its place among the others says about it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from numnlg.accuracy.result_tables.headers import Label
from numnlg.accuracy.result_tables.lexicon import Term, is_tagged


@dataclass(frozen=True)
class Line:
    """One row or column."""

    labels: tuple[Label, ...]
    """Those that tell it from the other lines of its axis."""
    measure: Term | None
    arrow: int
    setting: tuple[str, ...]
    """The labels, such as a data set, under which the same systems come back."""

    @property
    def name(self) -> str:
        return " ".join(label.text for label in self.labels)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for label in self.labels for word in label.words)

    @property
    def block(self) -> tuple[object, ...]:
        """Lines compete only with lines of the same block."""
        return self.setting, self.measure

    def has(self, tag: str) -> bool:
        """Whether a label is one of the words with this tag, give or take a metric."""
        return any(
            is_tagged("".join(label.words), tag) or (tag != "summary" and any(is_tagged(w, tag) for w in label.words))
            for label in self.labels
        )


def setting_levels(paths: Sequence[Sequence[Label]]) -> list[int]:
    """The header levels that hold settings: those titled so, and those under whose labels the systems recur."""
    depth = min(map(len, paths), default=0)
    varying = [level for level in range(depth) if len({path[level].words for path in paths}) > 1]
    levels = []
    for level in varying if len(varying) > 1 else ():
        title = paths[0][level - 1].words if level and level - 1 not in varying else ()
        if any(path[level].ours or path[level].baseline for path in paths) or is_tagged("".join(title[-1:]), "system"):
            continue
        seen = defaultdict(set)
        for path in paths:
            seen[tuple(label.words for label in path[level + 1 :])].add(path[level].words)
        # A level that names nearly every line apart holds the systems, even if they share a backbone or a size.
        groups = 3 * len({path[level].words for path in paths}) <= 2 * len(paths)
        recurs = groups and 3 * sum(len(labels) > 1 for labels in seen.values()) >= len(seen) > 1
        if recurs or is_tagged("".join(title), "setting_header"):
            levels.append(level)
    return levels[:-1] if len(levels) == len(varying) else levels


def _move_apart(one: Sequence[float | None], other: Sequence[float | None], sign: int) -> bool:
    pairs = [(sign * x, y) for x, y in zip(one, other, strict=True) if x is not None and y is not None]
    if len(pairs) < 3:
        return False
    middle = sum(x for x, _ in pairs) / len(pairs)
    return sum((x - middle) * y for x, y in pairs) < 0


def contrary(lines: Sequence[Line], values: Sequence[Sequence[float | None]]) -> frozenset[int]:
    """The unlisted metrics that rank the systems against the first listed one, and so may be better when lower."""
    for guide, line in zip(values, lines, strict=True):
        if line.measure and line.measure.kind in ("higher", "lower") and not line.has("derived"):
            sign = line.arrow or line.measure.polarity
            unlisted = (index for index, other in enumerate(lines) if not other.measure)
            return frozenset(index for index in unlisted if _move_apart(guide, values[index], sign))
    return frozenset()
