"""Labelled texts as what the network is given and what it should answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from numnlg.accuracy.result_tables.contests import lines_on
from numnlg.accuracy.result_tables.corpus.notation import Mark
from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.forms import APPLIES, CHOICES, KINDS, WITH_AMOUNT, Form
from numnlg.accuracy.result_tables.reader.inputs import entry, inputs_of
from numnlg.accuracy.result_tables.reader.network import RIVAL_AXES, Inputs, Tensor
from numnlg.accuracy.result_tables.reader.tokens import read_sentences
from numnlg.accuracy.result_tables.reader.windows import Grid, Window, Windows
from numnlg.accuracy.result_tables.schema import AXES, Schema

IGNORED = -100
_FEWEST_PAPERS = 3
"""A word must come up about this many papers to be learned, which keeps the names of their systems out."""


class Answers(NamedTuple):
    kinds: Tensor
    """By token. The others are by claim, for the claims that have cells."""
    at: Tensor
    real: Tensor
    choices: Tensor
    rival_axes: Tensor
    own: Tensor
    rival: Tensor
    """By line. It leaves out the own lines."""
    is_all: Tensor
    """By axis and side: whether "all lines" gives the same verdict as the labelled lines."""


Lesson = tuple[Inputs, Answers]
Encoded = tuple[Labelled, Schema, list[Window]]


def encoded(texts: Iterable[Labelled]) -> Iterator[Encoded]:
    last = None
    for text in texts:
        if text.source is not last:
            last, schema = text.source, Schema(text.source.table)
            windows = Windows(schema)
        yield text, schema, list(windows.of(read_sentences(text.text, schema.abbreviations)))


def vocabulary_of(texts: Iterable[Encoded]) -> list[str]:
    papers = defaultdict(set)
    for text, _, windows in texts:
        for word in {entry(token) for window in windows for token in window.tokens}:
            papers[word].add(text.source.paper)
    return ["<padding>", "<unknown>", *sorted(word for word in papers if len(papers[word]) >= _FEWEST_PAPERS)]


def _sides(form: Form, grid: Grid, schema: Schema) -> tuple[int, np.ndarray, np.ndarray, list[list[bool]]]:
    assert form.own
    own_lines, rival_lines, is_all, differs = [], [], [], []
    for axis in AXES:
        lines = schema.lines[axis]
        own = set(lines_on(form.own, axis))
        rival = set(lines_on(form.rival or form.own, axis)) - own
        blocks = {lines[line].block for line in own}
        competing = {i for i, line in enumerate(lines) if line.block in blocks} - own - schema.unrivalled[axis]
        own_lines += [line in own for line in grid.kept[axis]]
        rival_lines += [line in rival for line in grid.kept[axis]]
        is_all.append(
            [len(own | schema.empty[axis]) == len(lines), len(rival | own) == len(lines) or rival >= competing > set()]
        )
        differs.append(bool(rival))
    axes = {(True, False): "row", (False, True): "column", (True, True): "both", (False, False): "neither"}
    rival_axis = RIVAL_AXES.index(axes[differs[0], differs[1]]) if form.rival else IGNORED
    return rival_axis, np.array(own_lines, np.float32), np.array(rival_lines, np.float32), is_all


def _token_of(mark: Mark, window: Window) -> int | None:
    inside = [i for i, token in enumerate(window.tokens) if token.start < mark.end and mark.start < token.end]
    numbers = [i for i in inside if window.tokens[i].number and mark.form.kind in WITH_AMOUNT]
    return next(iter(numbers or [i for i in inside if not window.tokens[i].is_mark] or inside), None)


def lesson(window: Window, marks: Sequence[Mark], schema: Schema, vocabulary: Mapping[str, int]) -> Lesson:
    kinds = np.zeros(len(window.tokens), np.int64)
    claims = []
    for mark in marks:
        if (place := _token_of(mark, window)) is not None:
            form = mark.form
            kinds[place] = 1 + KINDS.index(form.kind)
            if form.own:
                chosen = [
                    i if applies else IGNORED for i, applies in zip(form.choices, APPLIES[form.kind], strict=True)
                ]
                claims.append((place, 1.0, chosen, *_sides(form, window.grid, schema)))
    none = np.zeros(len(window.grid.traits), np.float32)
    claims = claims or [(0, 0.0, [IGNORED] * len(CHOICES), IGNORED, none, none, [[True, True]] * 2)]
    at, real, choices, rival_axes, own, rival, is_all = (np.array(column) for column in zip(*claims, strict=True))
    answers = Answers(kinds, at, real.astype(np.float32), choices, rival_axes, own, rival, is_all)
    return inputs_of(window, vocabulary), answers
