"""Training the network with torch, on the CPU."""

import math
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from torch.nn import functional

from numnlg.accuracy.result_tables.learning.lessons import IGNORED, Answers, Lesson
from numnlg.accuracy.result_tables.reader import network
from numnlg.accuracy.result_tables.reader.figures import ROUGH
from numnlg.accuracy.result_tables.reader.inputs import UNKNOWN
from numnlg.accuracy.result_tables.reader.names import BEST
from numnlg.accuracy.result_tables.reader.network import HEADS, HIDDEN, INPUT, WORD, Inputs, Network, Scores, Tensor
from numnlg.accuracy.result_tables.reader.windows import CASE, IN_RANGE
from numnlg.runtime import progress

_TOKENS_A_BATCH = 1100
_RATE, _DECAY, _DROPOUT = 4e-3, 0.12, 0.25
_NEVER = -1e4
_HAS_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()
_Arrays = TypeVar("_Arrays", Inputs, Answers)


class Learner(Network):
    xp = torch
    distances = torch.from_numpy(network.DISTANCES)

    def __init__(self, words: int) -> None:
        weights = {
            "words": torch.randn(words, WORD) * 0.3,
            "pairs": torch.randn(network.PAIRS, HEADS + network.KEY) * 0.1,
        }
        # Attention starts on what is near.
        weights["pairs"][:29, :HEADS] -= (torch.arange(29) - 14).abs()[:, None] / 10 - 0.5
        for name, (inputs, outputs) in network.layer_sizes().items():
            weights[name] = torch.randn(inputs, outputs) * 0.7 / math.sqrt(inputs)
            weights[f"{name} bias"] = torch.zeros(outputs)
        super().__init__({name: weight.requires_grad_() for name, weight in weights.items()})
        self._lstms = [
            [torch.nn.LSTM(size, HIDDEN, batch_first=True) for _ in range(2)] for size in (INPUT, 2 * HIDDEN)
        ]
        self.is_learning = True

    def parameters(self) -> list[Tensor]:
        return [
            *self.weights.values(),
            *(each for layer in self._lstms for lstm in layer for each in lstm.parameters()),
        ]

    def dropped(self, values: Tensor) -> Tensor:
        """The same units for all tokens of a window, which also spares drawing a number for each."""
        return values * functional.dropout(torch.ones_like(values[:, :1]), _DROPOUT, self.is_learning)

    def softmax(self, logits: Tensor) -> Tensor:
        return torch.softmax(logits, -1)

    def sigmoid(self, logits: Tensor) -> Tensor:
        return torch.sigmoid(logits)

    def relu(self, values: Tensor) -> Tensor:
        return torch.relu(values)

    def affine(self, values: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16 and len(values) > 400 and weights.shape[1] > 16):
            return torch.addmm(bias, values, weights).float()

    def lookup(self, name: str, indexes: Tensor) -> Tensor:
        table = self.weights[name]
        return table.index_select(0, indexes.flatten()).view(*indexes.shape, -1)

    def summed(self, name: str, indexes: Tensor) -> Tensor:
        table = self.weights[name]
        return torch.zeros(*indexes.shape[:-1], len(table)).scatter_(-1, indexes, 1.0) @ table

    def recur(self, layer: int, values: Tensor, present: Tensor) -> Tensor:
        # Reversing each window within its own length keeps the padding behind it.
        backwards = (present.sum(1).long()[:, None] - 1 - torch.arange(values.shape[1])) % values.shape[1]
        order = (backwards + values.shape[1] * torch.arange(len(values))[:, None]).flatten()

        def reversed_(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, order).view_as(states)

        forward, backward = self._lstms[layer]
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            return torch.cat([forward(values)[0], reversed_(backward(reversed_(values))[0])], -1).float()

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as `Network` takes them."""
        weights = dict(self.weights)
        for layer, pair in enumerate(self._lstms):
            weights[f"lstm {layer} input"] = torch.stack([lstm.weight_ih_l0.T for lstm in pair])
            weights[f"lstm {layer} hidden"] = torch.stack([lstm.weight_hh_l0.T for lstm in pair])
            weights[f"lstm {layer} bias"] = torch.stack([(lstm.bias_ih_l0 + lstm.bias_hh_l0)[None] for lstm in pair])
        return {name: weight.detach().numpy().copy() for name, weight in weights.items()}


def padded(items: Sequence[_Arrays]) -> _Arrays:
    def stacked(name: str, arrays: Sequence[np.ndarray]) -> Tensor:
        filler = IGNORED if name in ("kinds", "choices", "rival_axes") else 0
        whole = np.full((len(arrays), *np.max([array.shape for array in arrays], 0)), filler, arrays[0].dtype)
        for index, array in enumerate(arrays):
            whole[index][tuple(slice(size) for size in array.shape)] = array
        return torch.from_numpy(whole)

    return type(items[0])(*map(stacked, items[0]._fields, zip(*items, strict=True)))


def _disturbed(inputs: Inputs, random: np.random.Generator) -> Inputs:
    """With unknown words, without capitals, and with wrong numbers, so that the network learns to do without them."""
    is_name = inputs.names.any((1, 2))
    words = np.where(random.random(len(is_name)) < np.where(is_name, 0.25, 0.05), UNKNOWN, inputs.words)
    features, disturbed = inputs.features.copy(), inputs.figures.copy()
    figures = disturbed[..., :-ROUGH]
    if random.random() < 0.2:
        features[:, CASE] = 0
    # Planted errors are near the truth, so a number far from every cell would pass for one from outside the table.
    for place in np.flatnonzero(figures.any((1, 2)) & (random.random(len(figures)) < 0.06)):
        figures[place], features[place, IN_RANGE] = 0, 0
        disturbed[place, :, -ROUGH:] *= random.random() < 0.4, random.uniform(0.4, 1), 1
    height, size = int(inputs.axes[0].sum()), inputs.axes.shape[1]

    def shuffled() -> np.ndarray:
        order = np.arange(size)
        random.shuffle(order[:height] if random.random() < 0.7 else order[height:])
        return order

    draw = random.random()
    if draw < 0.15:
        figures[:] = 0
    elif draw < 0.21:
        figures[:] = figures[:, shuffled()]
    for place in np.flatnonzero(figures.any((1, 2)) & (random.random(len(figures)) < 0.06)):
        figures[place] = figures[place, shuffled()] * (random.random() < 0.5)
    label_words = np.where(random.random(inputs.label_words.shape) < 0.45, UNKNOWN, inputs.label_words)
    traits = inputs.traits * (random.random(inputs.traits.shape[1]) > 0.12)
    return inputs._replace(label_words=label_words, words=words, features=features, figures=disturbed, traits=traits)


def _batches(lessons: Sequence[Lesson], random: np.random.Generator) -> list[list[int]]:
    """Windows of about one length and one number of lines, so that little is padding."""

    def size(index: int) -> tuple[int, int, float]:
        tokens, lines, _ = lessons[index][0].names.shape
        return (
            round(3.5 * math.log(tokens) + random.random() / 2),
            round(3 * math.log(lines) + random.random() / 2),
            len(lessons[index][1].at) + 3 * random.random(),
        )

    batches: list[list[int]] = [[]]
    tokens = 0
    for index in sorted(range(len(lessons)), key=size):
        if tokens > _TOKENS_A_BATCH:
            batches.append([])
            tokens = 0
        batches[-1].append(index)
        tokens += len(lessons[index][0].words) + 8
    return [batches[index] for index in random.permutation(len(batches))]


def _side(logits: Tensor, chosen: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
    """By axis, the log-probability of the chosen lines as one line, and as several. `allowed` is by axis and line."""
    chosen = chosen[:, :, None] * allowed
    alone = torch.log_softmax(logits[:, :, None, :, 0] + (1 - allowed) * _NEVER, -1)
    one = torch.where(chosen.sum(-1) == 1, (alone * chosen).sum(-1), _NEVER)
    several = (functional.logsigmoid(logits[:, :, None, :, 1] * (2 * chosen - 1)) * allowed).sum(-1)
    return one, several


def _cells_loss(scores: Scores, inputs: Inputs, answers: Answers) -> Tensor:
    axes = inputs.axes[:, None]
    total = torch.zeros(())
    for side, (chosen, allowed) in enumerate(
        ((answers.own, axes), (answers.rival, axes * (1 - answers.own[:, :, None])))
    ):
        count = (chosen[:, :, None] * axes).sum(-1)
        counts = (count > 0) * answers.real[..., None]
        is_all = answers.is_all[..., side]
        one, several = _side(scores.lines[..., 2 * side : 2 * side + 2], chosen, allowed)
        ways = torch.stack([one, torch.where(is_all, 0.0, _NEVER), several + (count < 2) * _NEVER], -1)
        modes = torch.log_softmax(scores.modes[..., 3 * side : 3 * side + 3], -1)
        total = total - (torch.logsumexp(modes + ways, -1) * counts).sum()
        first_one, first_several = _side(scores.first_lines[..., 2 * side : 2 * side + 2], chosen, allowed)
        hint = 0.3 * torch.where(count == 1, first_one, 0.0) + (0.15 * first_several + 0.1 * several) * ~is_all
        is_named = inputs.names[..., BEST].amax(1)[:, None] > 0.5
        pointed = ((torch.log(scores.pointed[..., side] + 0.02) * chosen * is_named)[:, :, None] * axes).sum(-1)
        total = total - ((hint + 0.4 * pointed / count.clip(1) * (~is_all | (count == 1))) * counts).sum()
    return total


def losses(learner: Learner, inputs: Inputs, answers: Answers) -> Tensor:
    """Summed over the claims: of the kinds, the choices and the cells."""

    def entropy(logits: Tensor, wanted: Tensor) -> Tensor:
        return functional.cross_entropy(logits.flatten(0, 1), wanted.flatten(), reduction="sum")

    states, queries, kinds = learner.read_tokens(inputs)
    scores = learner.read_claims(inputs, states, queries, answers.at, answers.real)
    choices = zip(scores.choices.split(network.CHOICE_SIZES, -1), answers.choices.unbind(-1), strict=True)
    chosen = sum(entropy(*choice) for choice in choices) + entropy(scores.rival_axes, answers.rival_axes)
    return torch.stack([entropy(kinds, answers.kinds), chosen, _cells_loss(scores, inputs, answers)])


def train(lessons: Sequence[Lesson], words: int, epochs: int, seed: int) -> Learner:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    random = np.random.default_rng(seed)
    learner = Learner(words)
    parameters = learner.parameters()
    optimiser: Any = torch.optim.AdamW(parameters, _RATE, (0.9, 0.98), weight_decay=_DECAY, fused=True)
    for epoch in progress.track(range(epochs), "Training the reader"):
        batches = _batches(lessons, random)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = _RATE * min(done / 0.02 + 0.01, 1, (1 - done) / 0.7 + 0.01)
            inputs = padded([_disturbed(lessons[index][0], random) for index in batch])
            losses(learner, inputs, padded([lessons[index][1] for index in batch])).sum().backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            optimiser.zero_grad()
    return learner
