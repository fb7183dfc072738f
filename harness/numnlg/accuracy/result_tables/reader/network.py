"""The network that scores the possible readings. It is written once, for numpy to run and for torch to train.

A two-layer bidirectional LSTM reads the tokens, and says which kind of claim each carries. For each claim, attention
heads then pick the tokens that name its sides, and hand those tokens' evidence to the lines that they fit. The lines
are scored twice: from names alone, and then also from the other numbers of the text, from related lines, and from the
first scores of the claims nearby. A claim sees how large its own number is, but never what it equals, so that a wrong
number cannot steer its reading.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from numnlg.accuracy.result_tables.forms import CHOICES, KINDS
from numnlg.accuracy.result_tables.reader import figures, names, positions
from numnlg.accuracy.result_tables.reader.traits import RELATIONS, TRAITS
from numnlg.accuracy.result_tables.reader.windows import FEATURES, LONGEST

Tensor = Any
"""A numpy array or a torch tensor."""

WORD, INPUT, HIDDEN, QUERY, LINE, KEY = 48, 96, 80, 128, 64, 12
NAME_HEADS, FIGURE_HEADS, STATE_HEADS, CLAIM_HEADS = 10, 4, 3, 3
HEADS = NAME_HEADS + FIGURE_HEADS + STATE_HEADS + CLAIM_HEADS
MODES = ("one", "all", "some")
"""How many lines of an axis a side has."""
RIVAL_AXES = ("row", "column", "both", "neither")
"""Along which axis the rival differs from the own side."""
CHOICE_SIZES = [len(flags) for flags in CHOICES.values()]

_STATE = 2 * HIDDEN
_OFFSETS = np.arange(-LONGEST, LONGEST + 1)
DISTANCES = (np.sign(_OFFSETS) * np.ceil(2.5 * np.log1p(np.abs(_OFFSETS))) + 14).astype(np.int64)
_REACH = 4
PAIRS = 29 + 4 * (2 * _REACH + 1) + 4
"""The ways in which a token can stand to a claim: by distance, by what lies between, and by their places in lists."""
_MASKED = -1e4
_GATE_SCALE = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), HIDDEN)
"""In torch's order of the gates. A sigmoid is a scaled tanh, so one call serves all four."""


def layer_sizes() -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each linear layer."""
    return {
        "input": (WORD + FEATURES, INPUT),
        "token": (_STATE, QUERY),
        "kind": (QUERY, 1 + len(KINDS)),
        "query": (QUERY, HEADS * KEY),
        "key": (_STATE, HEADS * KEY),
        "value": (_STATE, 32),
        "claim": (QUERY + STATE_HEADS * 32, QUERY),
        "choices": (QUERY + LINE, sum(CHOICE_SIZES)),
        "trait": (TRAITS + WORD, LINE),
        "asked": (QUERY, 3 * LINE),
        "named": (NAME_HEADS * len(names.CHANNELS) + figures.ROUGH, LINE),
        "first": (LINE, LINE),
        "first axis": (LINE, LINE),
        "first lines": (LINE, 4),
        "second": (LINE + FIGURE_HEADS * len(figures.CHANNELS) + 4 * (1 + CLAIM_HEADS) + 2 * RELATIONS, LINE),
        "third": (LINE, LINE),
        "third axis": (2 * LINE, LINE),
        "lines": (LINE, 4),
        "axis": (3 * LINE, LINE),
        "modes": (LINE, 2 * len(MODES) + 1),
        "rival": (QUERY, 2),
    }


class Inputs(NamedTuple):
    """The first axis counts windows, padded to one size."""

    words: Tensor
    features: Tensor
    present: Tensor
    positions: Tensor
    names: Tensor
    figures: Tensor
    traits: Tensor
    label_words: Tensor
    relations: Tensor
    axes: Tensor
    """By window, axis and line: 1 where the line is on the axis."""


class Scores(NamedTuple):
    """Logits, by window and claim."""

    choices: Tensor
    lines: Tensor
    """By line: as the one own line, as one of several, as the one rival line, and as one of several."""
    first_lines: Tensor
    pointed: Tensor
    """By line and side: how much of one head's attention is on tokens that name the line. Only training reads it."""
    modes: Tensor
    """By axis: the own side's `MODES`, then the rival's."""
    rival_axes: Tensor


class Network:
    """Runs on numpy, where the first axis of the weights and of the inputs counts networks that read one window.

    The trainer has one network and many windows, and replaces the few methods that differ.
    """

    xp: Any = np
    distances: Tensor = DISTANCES

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights = weights

    def dropped(self, values: Tensor) -> Tensor:
        return values

    def softmax(self, logits: Tensor) -> Tensor:
        raised = np.exp(logits - logits.max(-1, keepdims=True))
        return raised / raised.sum(-1, keepdims=True)

    def sigmoid(self, logits: Tensor) -> Tensor:
        return 0.5 + 0.5 * np.tanh(0.5 * logits)

    def relu(self, values: Tensor) -> Tensor:
        return np.maximum(values, 0)

    def affine(self, values: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
        return values.reshape(len(weights), -1, values.shape[-1]) @ weights + bias[:, None]

    def lookup(self, name: str, indexes: Tensor) -> Tensor:
        return self.weights[name][:, indexes[0]]

    def summed(self, name: str, indexes: Tensor) -> Tensor:
        """Of the rows that the last axis lists."""
        table = self.weights[name]
        listed = np.zeros((*indexes.shape[1:-1], table.shape[1]), table.dtype)
        np.put_along_axis(listed, indexes[0], 1, -1)
        return listed @ table[:, None]

    @cached_property
    def _scaled(self) -> dict[str, Tensor]:
        return {name: each * _GATE_SCALE for name, each in self.weights.items() if name.startswith("lstm")}

    def recur(self, layer: int, values: Tensor, present: Tensor) -> Tensor:
        """One bidirectional layer. It works in place, since most of its time would go to making arrays."""
        into, onward, bias = (self._scaled[f"lstm {layer} {name}"] for name in ("input", "hidden", "bias"))
        gates = np.stack([values, values[:, ::-1]], 1) @ into
        gates += bias
        states = np.zeros((values.shape[1], len(values), 2, 1, HIDDEN), gates.dtype)
        state, memory = states[0].copy(), states[0].copy()
        opened = np.zeros((*state.shape[:-1], 4 * HIDDEN), gates.dtype)
        scale, shift = opened + _GATE_SCALE, opened + (1 - _GATE_SCALE)
        admit, forget, candidate, release = np.split(opened, 4, -1)
        for gate, following in zip(np.moveaxis(gates, 2, 0)[..., None, :], states, strict=True):
            np.matmul(state, onward, opened)
            opened += gate
            np.tanh(opened, opened)
            opened *= scale
            opened += shift
            memory *= forget
            memory += admit * candidate
            state = np.tanh(memory, following)
            state *= release
        return np.concatenate([states[:, :, 0, 0], states[::-1, :, 1, 0]], -1).swapaxes(0, 1)

    def _linear(self, name: str, *parts: Tensor) -> Tensor:
        joined = parts[0] if len(parts) == 1 else self._join(parts)
        flat = self.affine(joined.reshape(-1, joined.shape[-1]), self.weights[name], self.weights[f"{name} bias"])
        return flat.reshape(*joined.shape[:-1], -1)

    def _join(self, parts: Sequence[Tensor]) -> Tensor:
        return self.xp.concatenate(list(parts), axis=-1)

    def read_tokens(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """Each token's state, its query, and the logits of the kinds of claim, of which the first is none."""
        embedded = self.dropped(self._linear("input", self.lookup("words", inputs.words), inputs.features))
        lower = self.recur(0, embedded, inputs.present)
        states = self.dropped(lower + self.recur(1, self.dropped(lower), inputs.present))
        queries = self.relu(self._linear("token", states))
        return states, queries, self._linear("kind", queries)

    def _pairs(self, inputs: Inputs, at: Tensor, windows: Tensor) -> Tensor:
        """By window, claim and token, some of the `PAIRS`."""
        xp, tokens = self.xp, inputs.positions[:, None]
        apart = tokens - inputs.positions[windows, at][:, :, None]
        mentions = xp.where(
            tokens[..., positions.IS_ROW] > 0, apart[..., positions.ROWS], apart[..., positions.COLUMNS]
        )
        counts = (apart[..., positions.SENTENCE], apart[..., positions.BREAKS], apart[..., positions.NUMBERS], mentions)
        in_lists = (tokens[..., positions.LENGTH] > 0) & (tokens[..., positions.LENGTH] > apart[..., positions.LENGTH])
        listed = in_lists * (1 + (apart[..., positions.LENGTH] == 0) * (1 + (apart[..., positions.PLACE] == 0)))
        found = [count.clip(-_REACH, _REACH) + 29 + _REACH + i * (2 * _REACH + 1) for i, count in enumerate(counts)]
        distance = self.distances[xp.arange(tokens.shape[2]) - at[..., None] + LONGEST]
        return xp.stack([distance, *found, listed + PAIRS - 4], -1)

    def _attention(self, inputs: Inputs, states: Tensor, queries: Tensor, at: Tensor, windows: Tensor) -> Tensor:
        """Logits by window, claim, head and token."""
        (count, claims), length = at.shape, states.shape[1]
        asked = self._linear("query", queries).reshape(count, claims, HEADS, KEY).swapaxes(1, 2)
        keys = self._linear("key", states).reshape(count, length, HEADS, KEY).swapaxes(1, 2)
        pairs = self.summed("pairs", self._pairs(inputs, at, windows)).swapaxes(2, 3)
        logits = (asked @ keys.swapaxes(2, 3)).swapaxes(1, 2) + asked.swapaxes(1, 2) @ pairs[:, :, HEADS:]
        logits = logits * KEY**-0.5 + 2 * pairs[:, :, :HEADS]
        return logits.clip(-25, 25) + (1 - inputs.present[:, None, None]) * _MASKED

    def _gathered(self, weights: Tensor, evidence: Tensor) -> Tensor:
        """The weighted sum of the tokens' evidence, by window, claim, line, head and channel."""
        count, claims, heads, length = weights.shape
        summed = weights.reshape(count, claims * heads, length) @ evidence.reshape(count, length, -1)
        return summed.reshape(count, claims, heads, *evidence.shape[2:]).swapaxes(2, 3)

    def _named(self, inputs: Inputs, logits: Tensor) -> Tensor:
        """Half of the heads choose among the tokens that fit some line of the axis; the others judge each alone."""
        half = NAME_HEADS // 2
        fits = self.xp.amax(inputs.names[..., names.BEST][:, :, None] * inputs.axes[:, None], -1) @ inputs.axes
        raised = self.xp.exp(logits[:, :, :half])
        totals = 1 + (raised @ fits[:, None]).swapaxes(2, 3)[..., None]
        chosen = self._gathered(raised, inputs.names) / totals
        judged = self._gathered(self.sigmoid(logits[:, :, half:] - 2), inputs.names)
        return self._join([each.reshape(*each.shape[:3], -1) for each in (chosen, self.xp.log1p(judged))])

    def _by_axis(self, inputs: Inputs, lines: Tensor) -> Tensor:
        """The largest of each unit over the lines of each axis."""
        parts = (self.xp.amax(lines * inputs.axes[:, None, axis, :, None], 2)[:, :, None] for axis in (0, 1))
        return self.xp.concatenate(list(parts), axis=2)

    def _chances(self, inputs: Inputs, logits: Tensor) -> Tensor:
        """By line, from logits such as `Scores.lines`."""
        masked = logits[..., ::2].swapaxes(2, 3)[:, :, :, None] + (1 - inputs.axes[:, None, None]) * _MASKED
        alone = self.softmax(masked).sum(3).swapaxes(2, 3)
        return self._join([alone, self.sigmoid(logits[..., 1::2])]) * inputs.axes.sum(1)[:, None, :, None]

    def read_claims(self, inputs: Inputs, states: Tensor, queries: Tensor, at: Tensor, real: Tensor) -> Scores:
        """`at` has the token of each claim, and `real` is 0 for padding."""
        xp, (count, claims) = self.xp, at.shape
        windows = xp.arange(count)[:, None]
        queries = queries[windows, at]
        logits = self._attention(inputs, states, queries, at, windows)
        figure_heads, state_heads, claim_heads = np.cumsum([NAME_HEADS, FIGURE_HEADS, STATE_HEADS]).tolist()
        around = self.softmax(logits[:, :, state_heads:claim_heads]) @ self._linear("value", states)[:, None]
        queries = self.dropped(self.relu(self._linear("claim", queries, around.reshape(count, claims, -1))))
        asked = self._linear("asked", queries)[:, :, None]
        words = self.lookup("words", inputs.label_words) * (inputs.label_words > 1)[..., None]
        traits = self._linear("trait", inputs.traits, words.sum(2) * 0.5)[:, None]
        onto_lines = inputs.axes.swapaxes(1, 2)[:, None]

        named = self._named(inputs, logits[:, :, :figure_heads])
        lines = self._linear("named", named, inputs.figures[windows, at][..., -figures.ROUGH :])
        lines = self.relu(lines + asked[..., :LINE] + traits * (1 + asked[..., LINE : 2 * LINE]))
        others = onto_lines @ self._linear("first axis", self._by_axis(inputs, lines))
        lines = lines + self.relu(self._linear("first", lines) + others)
        first = self._linear("first lines", lines)

        chances = self._chances(inputs, first)
        is_self = at[..., None] == xp.arange(states.shape[1])
        gates = self.sigmoid(logits[:, :, figure_heads:state_heads] - 2) * ~is_self[:, :, None]
        equal = xp.log1p(self._gathered(gates, inputs.figures))
        between = logits[:, :, claim_heads:].swapaxes(1, 3)[windows, at].swapaxes(1, 3)
        heard = self._gathered(self.softmax(between + (1 - real[:, None, None]) * _MASKED), chances)
        own = chances[..., 0] + chances[..., 2], chances[..., 1] + chances[..., 3]
        related = [(inputs.relations @ side.swapaxes(1, 2)[:, None]).swapaxes(1, 3).clip(0, 2) for side in own]
        flat = [each.reshape(*lines.shape[:3], -1) for each in (equal, heard)]
        lines = self.relu(lines + self._linear("second", lines, chances, *flat, *related) + asked[..., 2 * LINE :])
        by_axis = self._by_axis(inputs, lines)
        others = onto_lines @ self._linear("third axis", by_axis, by_axis[:, :, [1, 0]])
        lines = lines + self.relu(self._linear("third", lines) + others)

        by_axis = self._by_axis(inputs, lines)
        mean = (inputs.axes / inputs.axes.sum(-1)[..., None])[:, None] @ lines
        axes = self.relu(self._linear("axis", by_axis, mean, by_axis[:, :, [1, 0]]))
        modes = self._linear("modes", axes)
        return Scores(
            self._linear("choices", queries, axes.sum(2)),
            self._linear("lines", lines),
            first,
            named[..., names.BEST : 2 * len(names.CHANNELS) : len(names.CHANNELS)],
            modes[..., :-1],
            self._join([modes[..., -1], self._linear("rival", queries)]),
        )
