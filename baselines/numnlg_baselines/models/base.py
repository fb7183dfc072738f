"""What training and beam search need from a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor, nn

IGNORED = -100
"""The label of a position without loss."""
_ATTENTION_CELLS = 4096**2


@dataclass(frozen=True)
class Pair:
    """Token ids. The target ends with the end token unless it was cut, so that a cut does not teach stopping."""

    source: list[int]
    target: list[int]


class Decoder(Protocol):
    """A batch of examples that are being decoded, each with the same number of beams."""

    def step(self, tokens: Tensor) -> Tensor:
        """Log-probabilities (example, beam, word) of what follows `tokens` (example, beam)."""

    def select(self, examples: list[int], parents: Tensor) -> None:
        """Go on with these examples only, each new beam continuing the old beam that `parents` names."""


class Generator(nn.Module, ABC):
    start_token: int
    end_token: int
    positions: int | None = None
    """How many tokens source and target may have together, where there is a limit."""
    source_overhead = 0
    """How many tokens `encode_source` adds to those of the text."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def count_tokens(self, text: str) -> int: ...

    @abstractmethod
    def encode_source(self, source: str) -> list[int]: ...

    @abstractmethod
    def encode_target(self, target: str, source: str) -> list[int]: ...

    @abstractmethod
    def decode(self, tokens: Sequence[int], source: str) -> str: ...

    @abstractmethod
    def loss(self, batch: Sequence[Pair]) -> Tensor:
        """The negative log-likelihood of the targets, summed over their tokens."""

    @abstractmethod
    def decoder(self, sources: Sequence[list[int]], beams: int, steps: int) -> Decoder:
        """Read the sources, once for all beams, ready for at most `steps` steps."""

    def length_key(self, pair: Pair) -> tuple[int, int]:
        """Pairs that are close in this order need little padding in one batch."""
        return len(pair.source) // 48, len(pair.target)

    def padded(self, rows: Sequence[list[int]], value: int = 0, *, left: bool = False) -> tuple[Tensor, Tensor]:
        """The rows as one tensor, and the mask of its real positions."""
        width = max(map(len, rows))
        gaps = [[value] * (width - len(row)) for row in rows]
        ids = [gap + row if left else row + gap for row, gap in zip(rows, gaps, strict=True)]
        mask = torch.arange(width) < torch.tensor([len(row) for row in rows])[:, None]
        return torch.tensor(ids, device=self.device), (mask.flip(1) if left else mask).to(self.device)


def fits_in_memory(count: int, longest: int) -> bool:
    """Whether so many inputs can be read at once. Attention takes memory by the square of the length."""
    return count * longest**2 <= _ATTENTION_CELLS


def longest_first(sources: Sequence[list[int]], size: int) -> list[list[int]]:
    """Batches of indices, smaller where inputs are long. The longest come first, so a lack of memory shows at once."""
    batches: list[list[int]] = []
    for index in sorted(range(len(sources)), key=lambda index: -len(sources[index])):
        last = batches[-1] if batches else []
        if 0 < len(last) < size and fits_in_memory(len(last) + 1, len(sources[last[0]])):
            last.append(index)
        else:
            batches.append([index])
    return batches
