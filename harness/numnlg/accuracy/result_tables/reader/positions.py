"""Where each token stands: how many sentences, breaks, numbers and names precede it, and its place in a list."""

from collections.abc import Sequence

import numpy as np

from numnlg.accuracy.result_tables.reader import names
from numnlg.accuracy.result_tables.reader.tokens import Token

SENTENCE, BREAKS, NUMBERS, ROWS, COLUMNS, IS_ROW, PLACE, LENGTH = range(8)

_BREAKS = frozenset((",", ";", ":", "(", ")", "and", "but", "while", "whereas"))
_SEPARATORS = frozenset((",", "and", "or", "/", "&"))
_FILLERS = _SEPARATORS | {"%", "the", "+", "-", "on", "for", "in"}
_LONGEST_GAP = 4


def _mentions(evidence: np.ndarray) -> list[tuple[int, int]]:
    """The runs of tokens that go on naming the same lines of one axis."""
    named = (evidence[..., names.BEST] > 0.5) & (
        (evidence[..., names.NEARBY] > 0.3) | (evidence[..., names.RARE] > 0.3)
    )
    runs: list[tuple[int, int]] = []
    for place in np.flatnonzero(named.any(1)).tolist():
        if runs and runs[-1][1] == place and (named[place] & named[place - 1]).any():
            runs[-1] = runs[-1][0], place + 1
        else:
            runs.append((place, place + 1))
    return runs


def _lists(runs: Sequence[tuple[int, int]], words: Sequence[str]) -> list[list[tuple[int, int]]]:
    found: list[list[tuple[int, int]]] = []
    for run in runs:
        between = words[found[-1][-1][1] : run[0]] if found else ()
        strangers = sum(word not in _FILLERS for word in between)
        if len(between) <= _LONGEST_GAP and strangers <= 1 and not _SEPARATORS.isdisjoint(between):
            found[-1].append(run)
        else:
            found.append([run])
    return [listed for listed in found if len(listed) > 1]


def positions(tokens: Sequence[Token], sentences: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """By token. `rows` and `columns` are the evidence of the names on each axis."""
    words = [token.word for token in tokens]
    found = np.zeros((len(tokens), LENGTH + 1), np.int64)
    found[:, BREAKS] = [word in _BREAKS for word in words]
    in_name = np.maximum(rows[..., names.WHOLE].max(1), columns[..., names.WHOLE].max(1))
    numbers = [
        (i, i + 1) for i, token in enumerate(tokens) if token.word[-1].isdigit() and token.number and not in_name[i]
    ]
    for counter, runs in ((COLUMNS, _mentions(columns)), (ROWS, _mentions(rows)), (NUMBERS, numbers)):
        found[[start for start, _ in runs], counter] = 1
        for listed in _lists(runs, words):
            for place, (start, end) in enumerate(listed):
                found[start:end, PLACE:] = place, len(listed)
    found[:, :IS_ROW] = found[:, :IS_ROW].cumsum(0)
    found[:, SENTENCE] = sentences
    found[:, IS_ROW] = rows[..., names.NEARBY].max(1) >= columns[..., names.NEARBY].max(1)
    return found
