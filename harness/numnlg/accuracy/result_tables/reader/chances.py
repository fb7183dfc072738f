"""The networks' scores for one window, as probabilities, averaged over the networks."""

from collections.abc import Mapping, Sequence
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
    choices = np.split(scores.choices[0], np.cumsum(CHOICE_SIZES)[:-1], -1)
    lines = scores.lines[0]
    by_axis = np.split(lines[..., ::2].swapaxes(1, 2), [height], -1)
    return Chances(
        kinds,
        np.concatenate([network.softmax(choice) for choice in choices], -1),
        np.concatenate([network.softmax(axis) for axis in by_axis], -1).swapaxes(1, 2),
        network.sigmoid(lines[..., 1::2]),
        network.softmax(scores.modes[0].reshape(len(lines), 2, 2, -1)),
        network.softmax(scores.rival_axes[0]),
    )


def chances_in(window: Window, networks: Sequence[Network], vocabulary: Mapping[str, int]) -> dict[int, Chances]:
    """By the token that carries each claim."""
    inputs = Inputs(*(array[None] for array in inputs_of(window, vocabulary)))
    read = [network.read_tokens(inputs) for network in networks]
    kinds = np.mean([networks[0].softmax(logits[0]) for _, _, logits in read], 0)
    at = np.flatnonzero((kinds[:, 0] < 1 - _A_CLAIM) & ~window.copied)
    if not len(at):
        return {}
    real = np.ones((1, len(at)), np.float32)
    each = [
        _chances(network, kinds[at, 1:], network.read_claims(inputs, *states[:2], at[None], real), window.grid.height)
        for network, states in zip(networks, read, strict=True)
    ]
    mean = [np.mean(arrays, 0, dtype=float) for arrays in zip(*each, strict=True)]
    return {int(place): Chances(*(array[i] for array in mean)) for i, place in enumerate(at) if place >= window.first}
