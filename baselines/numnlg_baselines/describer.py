"""A model with all that lies between it and a table: the input, the copy mechanism, training and decoding."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from numnlg.datasets import Example
from numnlg.errors import InputError
from numnlg.runtime import progress
from numnlg.tables import Table, linearise
from numnlg_baselines.devices import mixed_precision
from numnlg_baselines.hub import ModelSource, find_model
from numnlg_baselines.inputs import Source, fit_source
from numnlg_baselines.models.base import Generator, Pair, longest_first
from numnlg_baselines.models.beam_search import beam_search
from numnlg_baselines.placeholders import PLACEHOLDERS, fill, to_template
from numnlg_baselines.recipes import SETTING, Decoding, PointerSettings, PretrainedSettings, Settings
from numnlg_baselines.training.checkpoints import Epoch, open_checkpoints
from numnlg_baselines.training.loop import train
from numnlg_baselines.unfinished import without_unfinished_sentence
from numnlg_baselines.variants import Variant


@dataclass(frozen=True)
class Descriptions:
    texts: list[str]
    cuts: dict[str, int]


class Describer:
    def __init__(
        self, variant: Variant, settings: Settings, examples: Sequence[Example], seed: int, device: torch.device
    ) -> None:
        """An untrained model for these training examples."""
        self.variant, self.settings, self._examples, self._seed = variant, settings, examples, seed
        self.origin: ModelSource | None = None
        torch.manual_seed(seed)
        self.model = self._build(device).to(device)
        limit = settings.max_source_tokens
        if self.model.positions:
            limit = min(limit, self.model.positions - settings.max_target_tokens)
        self._room = limit - self.model.source_overhead
        if self._room < 1:
            raise InputError(
                f"max_target_tokens leaves no room for the table in the model's {self.model.positions} positions. "
                "Lower it with ",
                SETTING,
                ".",
            )

    def _build(self, device: torch.device) -> Generator:
        if isinstance(self.settings, PointerSettings):
            from numnlg_baselines.models.pointer_generator import PointerGenerator

            texts = [f"{linearise(each.table, 'naive')} {self._target(each)}" for each in self._examples]
            return PointerGenerator(texts, self.settings)
        from numnlg_baselines.models.gpt2 import Gpt2
        from numnlg_baselines.models.t5 import T5

        assert isinstance(self.settings, PretrainedSettings)
        self.origin = find_model(self.settings.model, self.settings.revision)
        family = T5 if self.variant.family == "t5" else Gpt2
        return family(self.origin, PLACEHOLDERS if self.variant.copy else {}, device)

    def source(self, table: Table) -> Source:
        return fit_source(table, self.variant.representation, self.model.count_tokens, self._room)

    def _target(self, example: Example) -> str:
        return to_template(example.reference, example.table) if self.variant.copy else example.reference.lower()

    def pair(self, example: Example) -> Pair:
        source = self.source(example.table).text
        target = self.model.encode_target(self._target(example), source)
        return Pair(self.model.encode_source(source), target[: self.settings.max_target_tokens])

    def train(self, held_out: Sequence[Example], workdir: Path, name: str, hardware: str) -> list[Epoch]:
        """Train, or resume, or load what was trained: the folder is named for all that the weights depend on."""
        pairs, held_out_pairs = ([self.pair(example) for example in part] for part in (self._examples, held_out))
        settings = self.settings.model_dump(exclude={*Decoding.model_fields, "model", "revision"})
        data = [[(pair.source, pair.target) for pair in part] for part in (pairs, held_out_pairs)]
        identity = json.dumps([str(self.variant), str(self.origin), self._seed, settings, data], sort_keys=True)
        folder = workdir / f"checkpoint-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
        with open_checkpoints(folder) as checkpoints:
            return train(
                self.model,
                pairs,
                held_out_pairs,
                self.settings,
                checkpoints,
                seed=self._seed,
                name=name,
                hardware=hardware,
            )

    def training_cuts(self) -> dict[str, int]:
        return {
            "inputs_cut": sum(self.source(example.table).dropped > 0 for example in self._examples),
            "targets_cut": sum(self.pair(example).target[-1] != self.model.end_token for example in self._examples),
        }

    def describe(self, tables: Sequence[Table], decoding: Decoding, name: str) -> Descriptions:
        """An output that reaches the length limit loses its unfinished last sentence."""
        sources = [self.source(table) for table in tables]
        encoded = [self.model.encode_source(source.text) for source in sources]
        texts = [""] * len(tables)
        cuts = Counter(inputs_cut=sum(source.dropped > 0 for source in sources), outputs_cut=0)
        batches = longest_first(encoded, decoding.generation_batch_size)
        for batch in progress.track(batches, f"{name}: generating"):
            with mixed_precision(self.model.device):
                best = beam_search(
                    self.model, [encoded[each] for each in batch], decoding, self.settings.max_target_tokens
                )
            for index, hypothesis in zip(batch, best, strict=True):
                text = self.model.decode(hypothesis.tokens, sources[index].text)
                text = text if hypothesis.ended else without_unfinished_sentence(text)
                texts[index] = fill(text, tables[index]) if self.variant.copy else text
                cuts["outputs_cut"] += not hypothesis.ended
        return Descriptions(texts, {**cuts, "facts_dropped": sum(source.dropped for source in sources)})
