"""Attention keys and values during beam search, which are written once and never reordered."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional


def keep_rows(tensor: Tensor, rows: list[int]) -> Tensor:
    """`tensor[rows]`, in place, copying only the rows that move."""
    if moved := [place for place, row in enumerate(rows) if place != row]:
        tensor[moved] = tensor[[rows[place] for place in moved]]
    return tensor[: len(rows)]


def split_heads(states: Tensor, heads: int) -> Tensor:
    return states.unflatten(-1, (heads, -1)).transpose(1, 2)


def attend(query: Tensor, keys: Tensor, values: Tensor, mask: Tensor, scale: float) -> Tensor:
    heads = functional.scaled_dot_product_attention(query, keys, values, attn_mask=mask, scale=scale)
    return heads.transpose(1, 2).flatten(2)


class BeamMemory:
    """One sequence for each example: a prefix, then the token of every beam at every step.

    The beams of an example are its queries, and a mask shows each the prefix and its own ancestors. So the prefix is
    stored and read once for all beams, and choosing beams reorders only the mask.
    """

    def __init__(self, prefix: Sequence[tuple[Tensor, Tensor]], prefix_mask: Tensor, beams: int, steps: int) -> None:
        self.length = prefix_mask.shape[1]
        self._beams = beams
        self._visible = prefix_mask[:, None].expand(-1, beams, -1)
        self._layers = [[self._with_room(states, beams * steps) for states in layer] for layer in prefix]

    def _with_room(self, states: Tensor, room: int) -> Tensor:
        examples, heads, _, size = states.shape
        grown = states.new_empty(examples, heads, self.length + room, size)
        grown[:, :, : self.length] = states
        return grown

    def advance(self) -> Tensor:
        """Make room for one more token a beam. Returns what each beam may attend to: (example, 1, beam, position)."""
        own = torch.eye(self._beams, dtype=torch.bool, device=self._visible.device)
        self._visible = torch.cat([self._visible, own.expand(len(self._visible), -1, -1)], dim=2)
        self.length += self._beams
        return self._visible[:, None]

    def write(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """Store this step's keys and values, and return all so far."""
        all_keys, all_values = (states[:, :, : self.length] for states in self._layers[layer])
        all_keys[:, :, -self._beams :] = keys
        all_values[:, :, -self._beams :] = values
        return all_keys, all_values

    def select(self, examples: list[int], parents: Tensor) -> None:
        self._visible = self._visible[examples].take_along_dim(parents[:, :, None], dim=1)
        self._layers = [[keep_rows(states, examples) for states in layer] for layer in self._layers]
