"""A row or column, and what its place among the others says about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from numnlg.accuracy.result_tables.caption import names_a_method
from numnlg.accuracy.result_tables.headers import Label
from numnlg.accuracy.result_tables.lexicon import TERMS, Term, is_tagged, tags_of
from numnlg.tables import Axis, Header

_COUNT = re.compile(
    r"^\W*(?:#(?! ?\d+\W*$)|no\.|num\b|number of\b)|= ?$"
    r"|^\W*(?:n|counts?|support|(?:\w+ )?size|samples|instances|examples)\W*$",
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


def arrow_in(header: Header) -> int:
    """1 or -1 where an arrow says which way is better. In a corner such as `train↓ / test→` it points at the lines."""
    labels = [*(label for label in header[:-1] if "→" not in label), *header[-1:]]
    return any("↑" in label for label in labels) - any("↓" in label for label in labels)


def measures_of(
    paths: Sequence[Sequence[Label]], given: Sequence[Label], axis: Axis, caption: str
) -> list[Term | None]:
    """What each line of an axis measures. `given` has the lines' metrics, where a data set names them."""
    counts = Counter(label for path in paths for label in set(path))

    def is_metric(label: Label) -> bool:
        return bool(label.measure) and not names_a_method(label, caption, is_title=counts[label] == len(paths) > 1)

    found = [next(filter(is_metric, (*path[::-1], *given[i : i + 1])), None) for i, path in enumerate(paths)]
    labels = [label for label in found if label]
    heads_a_block = any(len(label.words) == 1 and len(label.words[0]) > 2 and counts[label] > 2 for label in labels)
    # A word such as "loss" in the name of a system or two is no metric, nor are stray initials among many data sets.
    is_rare = len(labels) * (2 if axis == "row" else 8) <= len(paths) and not heads_a_block
    is_stray = len(labels) * 4 <= len(paths) and all(_is_initial(label) for label in labels)
    if not given and (is_rare or is_stray):
        return [None] * len(paths)
    measures = [label.measure if label else None for label in found]
    # "MR" is the mean rank only beside other measures of ranking.
    is_ranking = any(label.measure in (TERMS["hits"], TERMS["mrr"]) or "@" in label.text for label in labels)
    return [measure if is_ranking or measure is not TERMS["mr"] else None for measure in measures]


def _is_initial(label: Label) -> bool:
    return len(label.words[-1]) < 3 and label.words[-1].isalpha() and "(" not in label.text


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
