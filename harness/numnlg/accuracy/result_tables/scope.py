"""Stage 3's ground: the cells that a set of mentions picks out, and which of them face which."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from numnlg.accuracy.result_tables.layout import Layout, Lines, across
from numnlg.accuracy.result_tables.tokens import Mention
from numnlg.tables import Axis, Cell

Tiers = Sequence[Sequence[Mention]]
"""Mentions in falling order of authority. One that conflicts with those before it is ignored."""

_MOST_CASES = 64
_FEW = 1 / 2


def value(cell: Cell) -> float:
    return cell.value or 0.0


def _groups(tier: Iterable[Mention]) -> list[list[Mention]]:
    """Mentions that exclude each other are alternatives (`News and Web`); the others narrow (`F1 on Web`)."""
    groups: list[list[Mention]] = []
    for mention in dict.fromkeys(tier):
        group = next((group for group in groups if all(mention.lines.isdisjoint(other.lines) for other in group)), None)
        if group is None:
            groups.append([mention])
        else:
            group.append(mention)
    return groups


def alternatives(layout: Layout, axis: Axis, tiers: Tiers) -> list[Lines]:
    """The lines of each thing that the mentions name on this axis; all lines as one, if they name nothing."""
    found = [layout.everything[axis]]
    for tier in tiers:
        for group in _groups(mention for mention in tier if mention.axis == axis):
            narrowed = [
                both for lines in found for mention in group if (both := lines & mention.lines or lines & mention.wider)
            ]
            found = list(dict.fromkeys(narrowed))[:_MOST_CASES] or found
    return found


def cells_in(layout: Layout, tiers: Tiers) -> list[Cell]:
    """The cells with a number that the mentions leave."""
    rows, columns = (sorted(Lines().union(*alternatives(layout, axis, tiers))) for axis in ("row", "column"))
    return [cell for row in rows for column in columns if (cell := layout.table.rows[row][column]).number is not None]


@dataclass(frozen=True)
class Contest:
    """Comparable cells of two sides. A side has several where its mention fits several lines."""

    own: tuple[Cell, ...]
    rivals: tuple[Cell, ...]
    own_each: bool
    rivals_each: bool
    polarity: int

    def decisive(self, sign: int) -> tuple[Cell, Cell]:
        """The pair that decides a claim that `own` is higher (`sign` 1) or lower (-1).

        A side that means each of its lines sends the hardest case, and one that means some line sends its best.
        """
        best = self.polarity or sign
        own = max(self.own, key=lambda cell: (-sign if self.own_each else best) * value(cell))
        return own, max(self.rivals, key=lambda cell: (sign if self.rivals_each else best) * value(cell))

    def holds(self, sign: int) -> bool | None:
        """None for a tie, and where it depends on which of the lines are meant."""
        own, rival = self.decisive(sign)
        lead = sign * (value(own) - value(rival))
        if lead >= 0:
            return True if lead else None
        rivals = sorted(sign * value(cell) for cell in ((rival,) if self.rivals_each else self.rivals))
        mine = (own,) if self.own_each else self.own
        wins = sum(bisect_left(rivals, sign * value(cell)) for cell in mine)
        return None if wins > _FEW * len(mine) * len(rivals) else False


Case = list[Contest]
"""The contests behind one thing that a claim names: one system against one rival in one setting."""


def _contest(layout: Layout, own: Mention, rival: Mention, ours: tuple[Cell, ...], theirs: tuple[Cell, ...]) -> Contest:
    polarity = layout.polarity(ours[0])
    if rival.role == "best_rival":
        theirs = (max(theirs, key=lambda cell: polarity * value(cell)),)
    return Contest(ours, theirs, own.each, rival.each, polarity)


def rival_lines(layout: Layout, own: Mention, rival: Mention) -> Lines:
    if not rival.is_rival:
        return rival.lines - own.wider or rival.lines - own.lines or rival.wider - own.lines
    if not own.is_system:
        return frozenset(i for i, line in enumerate(layout.lines[own.axis]) if not line.has("summary")) - own.lines
    lines = rival.lines - own.lines
    if rival.role == "others":
        return lines
    if rival.role == "baseline" and not layout.baselines and len(own.lines) == 1:
        lines = layout.bases(min(own.lines)) & lines or lines
    if not layout.ours and not layout.baselines and own.lines:
        # Where the table does not say whose systems are whose, the baselines are those listed first.
        lines = frozenset(line for line in lines if line < max(own.lines)) or lines
    return lines - own.wider or lines


def _facing(
    layout: Layout, mention: Mention, own: Lines, rivals: Lines, *, named: bool
) -> list[tuple[list[int], list[int]]]:
    """The lines that face each other: those whose headers otherwise agree, or failing that those of one block."""
    lines = layout.lines[mention.axis]

    def grouped(key: Callable[[int], object]) -> list[tuple[list[int], list[int]]]:
        groups: dict[object, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, indexes in enumerate((own, rivals)):
            for index in sorted(indexes):
                groups[key(index)][side].append(index)
        return [group for group in groups.values() if all(group)]

    if not (own and rivals):
        return []
    if named:
        common = frozenset().union(*(frozenset.intersection(*(lines[i].words for i in side)) for side in (own, rivals)))
        if aligned := grouped(lambda index: lines[index].words - common):
            return aligned
    return grouped(lambda i: lines[i].block if mention.is_system else lines[i].measure) or (
        grouped(lambda _: None) if named else []
    )


def cases(layout: Layout, own: Mention, rival: Mention, tiers: Tiers, without: Iterable[Mention] = ()) -> list[Case]:
    """The contests between two mentions, for each setting that the tiers name. `without` are named exceptions."""
    axis, other = own.axis, across(own.axis)
    left_out = {each: Lines().union(*(m.lines for m in without if m.axis == each)) for each in (axis, other)}
    rivals = rival_lines(layout, own, rival) - left_out[axis]
    fitting = [[m for m in tier if m.axis == other or (m.lines & own.lines and m.lines & rivals)] for tier in tiers]
    # In "With CoT, A beats B with Direct", the first setting is A's alone.
    blocks = Lines().union(*(m.lines for tier in tiers for m in tier if m.axis == axis and not m.is_system))
    if blocks & own.lines and not blocks & rivals:
        own = replace(own, lines=own.lines & blocks)
    found = []
    for block, crossing in islice(
        product(alternatives(layout, axis, fitting), alternatives(layout, other, fitting)), _MOST_CASES
    ):
        case = []
        mine = (own.lines & block) - left_out[axis]
        for sides in _facing(layout, own, mine, rivals & block, named=not rival.is_rival):
            for line in sorted(crossing - left_out[other]):
                ours, theirs = (
                    tuple(cell for index in side if (cell := layout.cell(axis, index, line)).number is not None)
                    for side in sides
                )
                if ours and theirs:
                    case.append(_contest(layout, own, rival, ours, theirs))
        if case:
            found.append(case)
    return found
