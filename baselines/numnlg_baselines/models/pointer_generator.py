"""The pointer-generator network of See, Liu and Manning (2017), without coverage."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from numnlg.text.tokens import tokenise
from numnlg_baselines.models.base import Decoder, Generator, Pair
from numnlg_baselines.models.words import END, START, UNKNOWN, Words
from numnlg_baselines.recipes import PointerSettings

_SMALLEST = 1e-12


class _Read(NamedTuple):
    """The encoded sources, one row an example."""

    ids: Tensor
    mask: Tensor
    states: Tensor
    keys: Tensor


class _Prediction(NamedTuple):
    """Two parts of one distribution, already weighted by the generation gate."""

    generated: Tensor
    """By word of the vocabulary."""
    copied: Tensor
    """By position in the source."""


class PointerGenerator(Generator):
    start_token, end_token = START, END

    def __init__(self, texts: Iterable[str], settings: PointerSettings) -> None:
        super().__init__()
        self.words = Words(texts, settings.min_word_count)
        embedding, hidden = settings.embedding_size, settings.hidden_size
        self.embedding = nn.Embedding(len(self.words), embedding)
        self.encoder = nn.LSTM(embedding, hidden, batch_first=True, bidirectional=True)
        self.bridges = nn.ModuleList(nn.Linear(2 * hidden, hidden) for _ in ("state", "cell"))
        self.recurrence = nn.LSTM(embedding, hidden, batch_first=True)
        self.key = nn.Linear(2 * hidden, hidden, bias=False)
        self.query = nn.Linear(hidden, hidden)
        self.energy = nn.Linear(hidden, 1, bias=False)
        self.output = nn.Sequential(nn.Linear(3 * hidden, hidden), nn.Linear(hidden, len(self.words)))
        self.gate = nn.Linear(3 * hidden + embedding, 1)

    def count_tokens(self, text: str) -> int:
        return len(tokenise(text))

    def encode_source(self, source: str) -> list[int]:
        return self.words.encode(source, source) or [UNKNOWN]

    def encode_target(self, target: str, source: str) -> list[int]:
        return [*self.words.encode(target, source), END]

    def decode(self, tokens: Sequence[int], source: str) -> str:
        return self.words.decode(tokens, source)

    def embed(self, ids: Tensor) -> Tensor:
        return self.embedding(ids.masked_fill(ids >= len(self.words), UNKNOWN))

    def read(self, sources: Sequence[list[int]]) -> tuple[_Read, tuple[Tensor, ...]]:
        """The encoded sources, and the decoder's first state."""
        ids, mask = self.padded(sources)
        packed = pack_padded_sequence(self.embed(ids), mask.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        encoded, final = self.encoder(packed)
        states, _ = pad_packed_sequence(encoded, batch_first=True)
        first = (bridge(torch.cat([*each], -1)).relu()[None] for bridge, each in zip(self.bridges, final, strict=True))
        return _Read(ids, mask, states, self.key(states)), tuple(first)

    def predict(self, read: _Read, states: Tensor, inputs: Tensor) -> _Prediction:
        """The second axis of `states` and `inputs` is time in training, and the beam in search."""
        energies = self.energy((read.keys[:, None] + self.query(states)[:, :, None]).tanh_()).squeeze(-1)
        attention = energies.masked_fill(~read.mask[:, None], -torch.inf).softmax(-1)
        features = torch.cat([states, attention @ read.states], -1)
        gate = self.gate(torch.cat([features, inputs], -1)).sigmoid()
        return _Prediction(gate * self.output(features).softmax(-1), (1 - gate) * attention)

    def full_precision(self) -> torch.autocast:
        # Probabilities are added here, not logits, and bf16 has too few digits for that.
        return torch.autocast("cuda" if self.device.type == "cuda" else "cpu", enabled=False)

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        with self.full_precision():
            read, first = self.read([pair.source for pair in batch])
            inputs = self.embed(self.padded([[START, *pair.target[:-1]] for pair in batch])[0])
            prediction = self.predict(read, self.recurrence(inputs, first)[0], inputs)
            labels, labelled = self.padded([pair.target for pair in batch])
            known = labels < len(self.words)
            generated = prediction.generated.gather(2, (labels * known)[:, :, None]).squeeze(2) * known
            copied = (prediction.copied * (read.ids[:, None] == labels[:, :, None])).sum(2)
            return -(generated + copied + _SMALLEST)[labelled].log().sum()

    def decoder(self, sources: Sequence[list[int]], beams: int, steps: int) -> Decoder:
        return _Decoder(self, sources, beams)


class _Decoder:
    def __init__(self, model: PointerGenerator, sources: Sequence[list[int]], beams: int) -> None:
        self._model, self._beams = model, beams
        self._unknown_words = max(0, max(map(max, sources)) + 1 - len(model.words))
        with model.full_precision():
            self._read, first = model.read(sources)
        self._state = tuple(each.repeat_interleave(beams, dim=1) for each in first)

    def step(self, tokens: Tensor) -> Tensor:
        with self._model.full_precision():
            inputs = self._model.embed(tokens)
            states, self._state = self._model.recurrence(inputs.flatten(0, 1)[:, None], self._state)
            generated, copied = self._model.predict(self._read, states.view(*tokens.shape, -1), inputs)
        probabilities = nn.functional.pad(generated + _SMALLEST, (0, self._unknown_words))
        probabilities.scatter_add_(2, self._read.ids[:, None].expand_as(copied), copied)
        probabilities[:, :, [UNKNOWN, START]] = 0
        return probabilities.log()

    def select(self, examples: list[int], parents: Tensor) -> None:
        rows = (torch.tensor(examples, device=parents.device)[:, None] * self._beams + parents).flatten()
        self._state = tuple(each[:, rows] for each in self._state)
        if len(examples) < len(self._read.ids):
            self._read = _Read(*(each[examples] for each in self._read))
