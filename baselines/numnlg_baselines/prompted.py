"""An instruction-tuned model that is given the standard prompt, with or without worked examples."""

import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from numnlg.baseline import Baseline, RunOptions
from numnlg.datasets import Example, Split
from numnlg.errors import InputError
from numnlg.runtime.extras import require_extra
from numnlg.tables import Table, represent
from numnlg_baselines.provenance import library_versions, stopwatch
from numnlg_baselines.recipes import PROMPT_RECIPES, PromptSettings, load_prompt_settings


class Prompted(Baseline):
    description = "An instruction-tuned model, given the standard prompt. Not in the paper."
    recipes = PROMPT_RECIPES

    def __init__(self, name: str, options: RunOptions | None = None) -> None:
        super().__init__(name, options)
        self._shots: list[Example] = []
        self._details: dict[str, Any] = {"training_data": "none"}

    @cached_property
    def _settings(self) -> PromptSettings:
        return load_prompt_settings(self.options.recipe or self.recipes[0], self.options.overrides)

    def settings(self) -> dict[str, Any]:
        return self._settings.model_dump()

    def training_splits(self) -> tuple[str, ...]:
        return (self._settings.training_split,) if self._settings.shots else ()

    def fit(self, splits: Mapping[str, Split]) -> None:
        """Draw the worked examples, from the shorter half of the split, since every prompt repeats them."""
        if not (count := self._settings.shots):
            return
        split = splits[self._settings.training_split]
        if count > len(split):
            raise InputError(f"shots is {count}, but {split.id} has only {len(split)} tables. Lower it.")
        by_length = sorted(split, key=lambda each: len(represent(each.table, "prompt") + each.reference))
        self._shots = random.Random(self.options.seed).sample(by_length[: max(count, len(split) // 2)], count)
        ids = ", ".join(example.id for example in self._shots)
        self._details["training_data"] = f"{count} worked examples from {split.id} in the prompt: {ids}"

    def generate(self, tables: Sequence[Table]) -> list[str]:
        require_extra("neural", f"The baseline {self.name}")
        from numnlg_baselines.devices import announce_device, choose_device, computing
        from numnlg_baselines.models.chat import Chat

        settings, device = self._settings, choose_device(self.options.device)
        with computing(settings.threads, "generation_batch_size or max_source_tokens"), stopwatch() as times:
            hardware = announce_device(self.name, device)
            chat = Chat(settings, self._shots, self.options.seed, device)
            texts, cuts = chat.describe(tables, self.name)
        self._details |= {
            "model": str(chat.origin),
            "prompt": "The standard prompt (`numnlg data export --representation prompt`) in the model's chat template",
            "decoding": f"{settings.description}, at most {settings.max_target_tokens} tokens",
            "run": {"hardware": hardware, "libraries": library_versions(), "generation": cuts | times},
        }
        return texts

    def details(self) -> dict[str, Any]:
        return self._details
