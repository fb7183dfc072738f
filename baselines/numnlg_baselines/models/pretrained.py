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
        """Start each added token where it is of use at once: a few hundred steps hardly move an embedding.

        A placeholder has to be written where its like would be, so it starts among related words. A symbol has to be
        copied from the input, which the model can do only if no other token is near it and it stands well out.
        """
        first, size = self.subwords.first_added, len(self.subwords)
        if size == first:
            return
        if size > self.network.get_input_embeddings().num_embeddings:
            self.network.resize_token_embeddings(size, mean_resizing=False)
        related = {self.subwords.encode(placeholder)[0]: words for placeholder, words in placeholders.items()}
        for weights in {self.network.get_input_embeddings().weight, self.network.get_output_embeddings().weight}:
            centre, spread = weights[:first].mean(0), weights[:first].std(0)
            far = (weights[:first] - centre).norm(dim=1).quantile(0.99)
            draws = torch.Generator().manual_seed(0)
            for token in range(first, size):
                if token in related:
                    offsets = weights[self.subwords.encode(related[token])] - centre
                    direction, distance = offsets.mean(0), offsets.norm(dim=1).mean()
                else:
                    direction, distance = spread * torch.randn(len(centre), generator=draws), far
                weights[token] = centre + direction * distance / direction.norm()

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
