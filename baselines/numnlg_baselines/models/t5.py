"""T5, which reads "summarize:" and the table."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM

from numnlg_baselines.hub import ModelSource
from numnlg_baselines.models.base import IGNORED, Decoder, Pair
from numnlg_baselines.models.beam_memory import BeamMemory, attend, keep_rows, split_heads
from numnlg_baselines.models.pretrained import Pretrained


class T5(Pretrained):
    model_type = "t5"
    loader = AutoModelForSeq2SeqLM
    tiny: ClassVar[dict[str, Any]] = {
        **{"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4},
        **{"eos_token_id": 0, "pad_token_id": 0, "decoder_start_token_id": 0},
    }

    def __init__(self, source: ModelSource, placeholders: Mapping[str, str], device: torch.device) -> None:
        super().__init__(source, placeholders, device)
        config = self.network.config
        self.start_token = config.decoder_start_token_id
        self.source_overhead = len(self.encode_source(""))
        self._scale = (
            config.d_model**-0.5 if getattr(config, "scale_decoder_outputs", config.tie_word_embeddings) else 1
        )

    def encode_source(self, source: str) -> list[int]:
        return [*self.subwords.encode(f"summarize: {source}"), self.end_token]

    def logits(self, hidden: Tensor) -> Tensor:
        return self.network.lm_head(hidden * self._scale)

    def read(self, sources: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        """The encoder's states, and their mask."""
        ids, mask = self.padded(sources)
        return self.network.encoder(input_ids=ids, attention_mask=mask).last_hidden_state, mask

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        states, mask = self.read([pair.source for pair in batch])
        inputs, _ = self.padded([[self.start_token, *pair.target[:-1]] for pair in batch])
        labels, _ = self.padded([pair.target for pair in batch], IGNORED)
        decoded = self.network.decoder(
            input_ids=inputs, encoder_hidden_states=states, encoder_attention_mask=mask, use_cache=False
        )
        return self.labelled_loss(decoded.last_hidden_state, labels)

    def decoder(self, sources: Sequence[list[int]], beams: int, steps: int) -> Decoder:
        return _Decoder(self, sources, beams, steps)


class _Decoder:
    def __init__(self, model: T5, sources: Sequence[list[int]], beams: int, steps: int) -> None:
        self._model, self._stack, self._beams = model, model.network.decoder, beams
        self._heads = model.network.config.num_heads
        states, mask = model.read(sources)
        self._source_mask = mask[:, None, None]
        self._source = [
            [split_heads(project(states), self._heads).contiguous() for project in (attention.k, attention.v)]
            for attention in (block.layer[1].EncDecAttention for block in self._stack.block)
        ]
        no_prefix = [(keys[:, :, :0], values[:, :, :0]) for keys, values in self._source]
        self._memory = BeamMemory(no_prefix, mask[:, :0], beams, steps)
        self._position_bias = self._stack.block[0].layer[0].SelfAttention.compute_bias(steps, steps)

    def step(self, tokens: Tensor) -> Tensor:
        position = self._memory.length // self._beams
        bias = self._position_bias[:, :, position, None, : position + 1].repeat_interleave(self._beams, dim=3)
        bias = torch.where(self._memory.advance(), bias, -torch.inf)
        hidden = self._stack.embed_tokens(tokens)
        for index, block in enumerate(self._stack.block):
            own, cross, feed_forward = block.layer
            attention, normed = own.SelfAttention, own.layer_norm(hidden)
            query, *new = (split_heads(each(normed), self._heads) for each in (attention.q, attention.k, attention.v))
            hidden = hidden + attention.o(attend(query, *self._memory.write(index, *new), bias.to(query.dtype), 1))
            attention, (keys, values) = cross.EncDecAttention, self._source[index]
            query = split_heads(attention.q(cross.layer_norm(hidden)), self._heads)
            hidden = feed_forward(hidden + attention.o(attend(query, keys, values, self._source_mask, 1)))
        return self._model.logits(self._stack.final_layer_norm(hidden)).float().log_softmax(-1)

    def select(self, examples: list[int], parents: Tensor) -> None:
        self._memory.select(examples, parents)
        self._source_mask = self._source_mask[examples]
        self._source = [[keep_rows(states, examples) for states in layer] for layer in self._source]
