"""A linearised table, cut to the room that a model has."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from numnlg.tables import Table, linear_facts, operation_table

_CAPTION_SHARE = 2 / 3


@dataclass(frozen=True)
class Source:
    text: str
    dropped: int
    """How many facts, list items and caption words were left out."""


def _kinds_of_facts(table: Table, representation: str, facts: list[str]) -> list[list[str]]:
    if representation == "naive":
        return [re.split(r"(?<!^value:) " if fact.startswith("value:") else r"(?<=,) ", fact) for fact in facts]
    if representation == "data":
        return [facts]
    operations = operation_table(table)
    differences = len(facts) - len(operations.differences)
    maxima = differences - len(operations.maxima)
    return [facts[:maxima], facts[maxima:differences], facts[differences:]]


def fit_source(table: Table, representation: str, count: Callable[[str], int], room: int) -> Source:
    """The linearisation in at most `room` tokens, in its own order, without a broken fact.

    Values, maxima and differences take turns. Cutting from the end would leave `data-ops` no operations.
    """
    caption, *facts = linear_facts(table, representation)
    sections = [caption.split(), *_kinds_of_facts(table, representation, facts)]
    kept = [0] * len(sections)
    left = room

    def take(section: int, reserve: float = 0) -> bool:
        nonlocal left
        if kept[section] == len(sections[section]):
            return False
        cost = count(sections[section][kept[section]])
        if cost > left - reserve:
            return False
        left -= cost
        kept[section] += 1
        return True

    while take(0, reserve=room * (1 - _CAPTION_SHARE)):
        pass
    turns = deque(range(1, len(sections)))
    while turns:
        if take(section := turns.popleft()):
            turns.append(section)
    while take(0):
        pass
    pieces = [piece for section, length in zip(sections, kept, strict=True) for piece in section[:length]]
    return Source(" ".join(pieces), sum(map(len, sections)) - len(pieces))
