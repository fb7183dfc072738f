"""A row or column, and what its place among the others says about it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from numnlg.accuracy.result_tables.headers import Label
from numnlg.accuracy.result_tables.lexicon import Term, is_tagged, tags_of

_COUNT = re.compile(
    r"^\W*(?:#|no\.|num\b|number of\b)|= ?$|^\W*(?:n|counts?|support|(?:\w+ )?size|samples|instances|examples)\W*$",
    re.IGNORECASE,
)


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

    @cached_property
    def block(self) -> tuple[object, ...]:
        """Lines compete only with lines of the same block."""
        return self.setting, self.measure

    @cached_property
    def identity(self) -> tuple[tuple[str, ...], ...]:
        """What a system is called in every block; empty in a table without blocks."""
        return tuple(label.words for label in self.labels if self.setting and "".join(label.words) not in self.setting)

    @cached_property
    def ends_in_measure(self) -> bool:
        """Whether a label is little more than the name of a metric."""
        return bool(self.measure) and any(label.measure and len(label.words) <= 3 for label in self.labels)

    @cached_property
    def is_ablation(self) -> bool:
        return any(label.removed for label in self.labels)

    @cached_property
    def is_count(self) -> bool:
        """Whether it holds counts or sizes, such as `# Docs`."""
        return any(_COUNT.search(label.text) for label in self.labels[-1:])

    @cached_property
    def _tags(self) -> frozenset[str]:
        whole = {tag for label in self.labels for tag in tags_of("".join(label.words))}
        return frozenset(whole | {tag for word in self.words for tag in tags_of(word)} - {"summary"})

    def has(self, tag: str) -> bool:
        """Whether a label is one of the words with this tag, give or take a metric."""
        return tag in self._tags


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
