"""GPT-2, which continues the table with its description."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM

from numnlg_baselines.hub import ModelSource
from numnlg_baselines.models.base import IGNORED, Decoder, Pair
from numnlg_baselines.models.beam_memory import BeamMemory, attend, split_heads
from numnlg_baselines.models.pretrained import Pretrained


class Gpt2(Pretrained):
    model_type = "gpt2"
    loader = AutoModelForCausalLM
    tiny: ClassVar[dict[str, Any]] = {"n_embd": 32, "n_layer": 2, "n_head": 4, "bos_token_id": 0, "eos_token_id": 0}

    def __init__(self, source: ModelSource, placeholders: Mapping[str, str], device: torch.device) -> None:
        super().__init__(source, placeholders, device)
        # The separator's last token is the first that the decoder is fed.
        *self._separator, self.start_token = self.subwords.encode("description:")
        self.source_overhead = len(self._separator)
        self.positions = self.network.config.n_positions

    def adjusted(self, config: Any) -> Any:
        # The same function in one kernel instead of eight.
        if config.activation_function == "gelu_new":
            config.activation_function = "gelu_pytorch_tanh"
        return config

    def encode_source(self, source: str) -> list[int]:
        return [*self.subwords.encode(source), *self._separator]

    def logits(self, hidden: Tensor) -> Tensor:
        return self.network.lm_head(hidden)

    def length_key(self, pair: Pair) -> tuple[int, int]:
        return 0, len(pair.source) + len(pair.target)

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        # Padding on the right needs no mask: no real position looks ahead.
        inputs, _ = self.padded([[*pair.source, self.start_token, *pair.target[:-1]] for pair in batch])
        labels, _ = self.padded([[IGNORED] * len(pair.source) + pair.target for pair in batch], IGNORED)
        return self.labelled_loss(self.network.transformer(inputs, use_cache=False).last_hidden_state, labels)

    def decoder(self, sources: Sequence[list[int]], beams: int, steps: int) -> Decoder:
        return _Decoder(self, sources, beams, steps)


class _Decoder:
    def __init__(self, model: Gpt2, sources: Sequence[list[int]], beams: int, steps: int) -> None:
        self._model, self._stack, self._config = model, model.network.transformer, model.network.config
        ids, mask = model.padded(sources, left=True)
        positions = (mask.cumsum(1) - 1).clamp(min=0)
        _, cache = self._stack(ids, attention_mask=mask, position_ids=positions, use_cache=True).to_tuple()
        self._memory = BeamMemory([(layer.keys, layer.values) for layer in cache.layers], mask, beams, steps)
        self._positions = mask.sum(1, keepdim=True)

    def _scale(self, layer: int) -> float:
        config = self._config
        scale = (config.n_embd / config.n_head) ** -0.5 if config.scale_attn_weights else 1.0
        return float(scale / (layer + 1) if config.scale_attn_by_inverse_layer_idx else scale)

    def step(self, tokens: Tensor) -> Tensor:
        visible = self._memory.advance()
        hidden = self._stack.wte(tokens) + self._stack.wpe(self._positions)
        self._positions = self._positions + 1
        for index, block in enumerate(self._stack.h):
            projected = block.attn.c_attn(block.ln_1(hidden)).chunk(3, dim=-1)
            query, *new = (split_heads(states, self._config.n_head) for states in projected)
            attended = attend(query, *self._memory.write(index, *new), visible, self._scale(index))
            hidden = hidden + block.attn.c_proj(attended.contiguous())
            hidden = hidden + block.mlp(block.ln_2(hidden))
        return self._model.logits(self._stack.ln_f(hidden)).float().log_softmax(-1)

    def select(self, examples: list[int], parents: Tensor) -> None:
        self._memory.select(examples, parents)
        self._positions = self._positions[examples]
