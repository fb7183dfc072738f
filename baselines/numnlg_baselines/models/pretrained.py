"""What T5 and GPT-2 share: a checkpoint, its tokeniser, and embeddings for the added tokens."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoConfig, AutoTokenizer

from numnlg.errors import InputError
from numnlg_baselines.hub import ModelSource
from numnlg_baselines.models.base import IGNORED, Generator
from numnlg_baselines.models.subwords import Subwords, byte_tokenizer
from numnlg_baselines.recipes import TINY_RANDOM


class Pretrained(Generator):
    model_type: ClassVar[str]
    loader: ClassVar[Any]
    tiny: ClassVar[dict[str, Any]]

    def __init__(self, source: ModelSource, placeholders: Mapping[str, str], device: torch.device) -> None:
        super().__init__()
        # On a CPU, only eager attention lets `FastDropout` reach the attention weights.
        options = {"dtype": torch.float32} | ({"attn_implementation": "eager"} if device.type == "cpu" else {})
        if source.name == TINY_RANDOM:
            tokenizer = byte_tokenizer()
            config = AutoConfig.for_model(self.model_type, vocab_size=tokenizer.get_vocab_size(), **self.tiny)
            self.network = self.loader.from_config(self.adjusted(config), **options)
        else:
            config = source.load(AutoConfig)
            if config.model_type != self.model_type:
                raise InputError(
                    f"'{source.name}' is a {config.model_type} model, and this baseline needs a {self.model_type} one. "
                    "Choose a checkpoint of the same family, or the `prompted` baseline."
                )
            tokenizer = source.load(AutoTokenizer).backend_tokenizer
            self.network = source.load(self.loader, config=self.adjusted(config), **options)
        self.end_token = config.eos_token_id
        self.subwords = Subwords(tokenizer, list(placeholders))
        self._embed_added_tokens(placeholders)

    def adjusted(self, config: Any) -> Any:
        return config

    @abstractmethod
    def logits(self, hidden: Tensor) -> Tensor: ...

    @torch.no_grad()
    def _embed_added_tokens(self, placeholders: Mapping[str, str]) -> None:
        """Start added tokens near related words: a few hundred steps cannot carry a random vector there."""
        first, size = self.subwords.first_added, len(self.subwords)
        if size > self.network.get_input_embeddings().num_embeddings:
            self.network.resize_token_embeddings(size, mean_resizing=False)
        related = dict.fromkeys(range(first, size), "* + = /")
        related |= {self.subwords.encode(placeholder)[0]: words for placeholder, words in placeholders.items()}
        for weights in {self.network.get_input_embeddings().weight, self.network.get_output_embeddings().weight}:
            centre = weights[:first].mean(0)
            noise = torch.Generator().manual_seed(0)
            for token, words in related.items():
                offsets = weights[[self.subwords.encode(word)[-1] for word in words.split()]] - centre
                # The noise tells apart the tokens that start from the same words.
                direction = offsets.mean(0) + 0.1 * offsets.std() * torch.randn(len(centre), generator=noise)
                weights[token] = centre + direction * offsets.norm(dim=1).mean() / direction.norm()

    def count_tokens(self, text: str) -> int:
        return len(self.subwords.encode(text))

    def encode_target(self, target: str, source: str) -> list[int]:
        return [*self.subwords.encode(target), self.end_token]

    def decode(self, tokens: Sequence[int], source: str) -> str:
        return self.subwords.decode(tokens)

    def labelled_loss(self, hidden: Tensor, labels: Tensor) -> Tensor:
        """The summed loss, without computing logits where there is no label."""
        labelled = labels != IGNORED
        return functional.cross_entropy(self.logits(hidden[labelled]).float(), labels[labelled], reduction="sum")
