"""The networks' scores for one window, as probabilities, averaged over the networks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from numnlg.accuracy.result_tables.reader.inputs import inputs_of
from numnlg.accuracy.result_tables.reader.network import CHOICE_SIZES, Inputs, Network, Scores
from numnlg.accuracy.result_tables.reader.windows import Window

_A_CLAIM = 0.25
"""Words that are less likely to carry a claim are not read further."""


class Chances(NamedTuple):
    """Of one claim."""

    kinds: np.ndarray
    choices: np.ndarray
    alone: np.ndarray
    """By line and side: that it is the side's only line of its axis."""
    among: np.ndarray
    """By line and side: that it is one of several."""
    modes: np.ndarray
    """By axis, side and mode."""
    rival_axes: np.ndarray


def _chances(network: Network, kinds: np.ndarray, scores: Scores, height: int) -> Chances:
    """By network and claim."""
    choices = np.split(scores.choices, np.cumsum(CHOICE_SIZES)[:-1], -1)
    by_axis = np.split(scores.lines[..., ::2].swapaxes(2, 3), [height], -1)
    return Chances(
        kinds,
        np.concatenate([network.softmax(choice) for choice in choices], -1),
        np.concatenate([network.softmax(axis) for axis in by_axis], -1).swapaxes(2, 3),
        network.sigmoid(scores.lines[..., 1::2]),
        network.softmax(scores.modes.reshape(*scores.modes.shape[:3], 2, -1)),
        network.softmax(scores.rival_axes),
    )


def chances_in(window: Window, network: Network, vocabulary: Mapping[str, int]) -> dict[int, Chances]:
    """By the token that carries each claim."""
    count = len(network.weights["words"])
    inputs = Inputs(*(np.broadcast_to(array, (count, *array.shape)) for array in inputs_of(window, vocabulary)))
    states, queries, logits = network.read_tokens(inputs)
    kinds = network.softmax(logits)
    at = np.flatnonzero((kinds[..., 0].mean(0) < 1 - _A_CLAIM) & ~window.copied)
    if not len(at):
        return {}
    scores = network.read_claims(
        inputs, states, queries, np.tile(at, (count, 1)), np.ones((count, len(at)), np.float32)
    )
    mean = [array.mean(0, dtype=float) for array in _chances(network, kinds[:, at, 1:], scores, window.grid.height)]
    return {int(place): Chances(*(array[i] for array in mean)) for i, place in enumerate(at) if place >= window.first}
