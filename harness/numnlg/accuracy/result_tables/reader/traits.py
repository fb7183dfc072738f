"""What the headers and the caption say about each line, and how lines are related. None of it rests on the values."""

import re
from collections.abc import Sequence

import numpy as np

from numnlg.accuracy.result_tables.headers import name_atoms
from numnlg.accuracy.result_tables.lines import Line
from numnlg.accuracy.result_tables.schema import Lines, Schema
from numnlg.tables import Axis

TRAITS = 34
RELATIONS = 8

_CALLED_OURS = re.compile(
    r"\b(?:our|proposed)\b(?: (?:new|novel|proposed|model|method|system|approach))*[ ,(]+(.{1,40})", re.I
)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_KINDS = ("higher", "lower", "time", "speed", "size", "count")


def ours(schema: Schema, axis: Axis) -> Lines:
    """The lines that the caller calls ours, else those that their headers do, else those that the caption does."""
    if schema.given_ours:
        return schema.named(axis, schema.given_ours)
    if by_header := schema.where(axis, "ours") - schema.where(axis, "baseline"):
        return by_header
    called = (name_atoms(found[1]) for found in _CALLED_OURS.finditer(schema.table.caption))
    return schema.named(axis, ["".join(words[:end]) for words in called for end in range(1, len(words) + 1)])


def _extremes(lines: Sequence[Line]) -> tuple[Lines, Lines]:
    """The lines whose header has the smallest number, and the largest: the ends of a series of settings."""
    numbers = {i: float(found[-1][:20]) for i, line in enumerate(lines) if (found := _NUMBER.findall(line.name))}
    if len(set(numbers.values())) < 2:
        return Lines(), Lines()
    low, high = min(numbers.values()), max(numbers.values())
    return Lines(i for i in numbers if numbers[i] == low), Lines(i for i in numbers if numbers[i] == high)


def traits(schema: Schema, axis: Axis) -> np.ndarray:
    """By line and trait."""
    lines = schema.lines[axis]
    own, cited = ours(schema, axis), schema.where(axis, "cited")
    targets = Lines() if schema.given_ours else schema.named(axis, schema.table.targets)
    competing = [i for i in range(len(lines)) if i not in schema.unrivalled[axis]] or [0]
    last_cited = max(cited, default=len(lines))
    sets = (
        own,
        cited,
        targets,
        schema.where(axis, "baseline"),
        schema.unrivalled[axis],
        schema.empty[axis],
        *_extremes(lines),
    )
    rows = [
        [
            *(i in found for found in sets),
            bool(own),
            len(targets) / len(lines),
            i == competing[0],
            i == competing[-1],
            2 * i >= len(lines),
            i > last_cited,
            i == 0 or lines[i - 1].labels[:-1] != line.labels[:-1],
            i == len(lines) - 1 or lines[i + 1].labels[:-1] != line.labels[:-1],
            line.is_ablation,
            any(label.words[0] == "+" for label in line.labels),
            "+" in line.words,
            line.has("summary"),
            line.has("derived"),
            bool(line.setting),
            bool(line.words) and schema.caption.words.issuperset(line.labels[-1].words),
            min(len(line.words), 4) / 4,
            not line.words,
            1 / len(lines),
            axis == "row",
            axis == schema.system_axis,
            *(bool(line.measure and line.measure.kind == kind) for kind in _KINDS),
        ]
        for i, line in enumerate(lines)
    ]
    return np.array(rows, np.float32).reshape(len(lines), TRAITS)


def relations(lines: Sequence[Line]) -> np.ndarray:
    """By relation, line and other line.

    In order: the other is what it varies; the reverse; is next; is before; is in its block; has its last label; has
    its outer labels; has similar words.
    """
    size = len(lines)

    def same(keys: Sequence[object]) -> np.ndarray:
        ids = np.array([keys.index(key) for key in keys])
        return ids[:, None] == ids

    vocabulary = sorted({word for line in lines for word in line.words})
    has = np.array([[word in line.words for word in vocabulary] for line in lines], np.float32).reshape(size, -1)
    common, counts = has @ has.T, has.sum(1)
    block = same([line.block for line in lines])
    inside = ((common == counts) & (counts < counts[:, None]) & block) * counts
    varies = (inside > 0) & (inside == inside.max(1, keepdims=True))
    whole = None
    for i, line in enumerate(lines):
        if not (line.labels and (line.labels[-1].removed or line.labels[-1].words[0] in ("+", "w", "with"))):
            whole = i
        elif whole is not None and not varies[i].any():
            varies[i, whole] = True
    similar = common / (counts + counts[:, None] - common).clip(1)
    related = (
        varies,
        varies.T,
        np.eye(size, k=1),
        np.eye(size, k=-1),
        block,
        same([line.labels[-1:] for line in lines]),
        same([line.labels[:-1] for line in lines]),
        similar,
    )
    return (np.stack(related) * (1 - np.eye(size))).astype(np.float32)
