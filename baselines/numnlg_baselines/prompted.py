"""An instruction-tuned model that is given a prompt, with or without worked examples, here or behind a server."""

import logging
import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from numnlg.baseline import Baseline, RunOptions
from numnlg.datasets import Example, Split
from numnlg.errors import InputError, Message
from numnlg.runtime.extras import require_extra
from numnlg.tables import Table, represent
from numnlg_baselines.provenance import library_versions, stopwatch
from numnlg_baselines.recipes import (
    PROMPT_RECIPES,
    SETTING,
    PromptSettings,
    ServedSettings,
    load_prompt_settings,
    load_served_settings,
)

log = logging.getLogger(__name__)

_STANDARD = "The standard prompt (`numnlg data export --representation prompt`) in the model's chat template"


class Prompted(Baseline):
    description = "An instruction-tuned model, given the standard prompt. Not in the paper."
    recipes = PROMPT_RECIPES
    can_be_served = True
    neutral_settings = ("concurrency", "retries", "timeout")

    def __init__(self, name: str, options: RunOptions | None = None) -> None:
        super().__init__(name, options)
        self._shots: list[Example] = []
        self._details: dict[str, Any] = {"training_data": "none"}

    @cached_property
    def _settings(self) -> PromptSettings | ServedSettings:
        load = load_served_settings if self.options.endpoint else load_prompt_settings
        return load(self.options.recipe or self.recipes[0], self.options.overrides)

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

    def _describe_here(self, tables: Sequence[Table], settings: PromptSettings) -> tuple[list[str], dict[str, Any]]:
        require_extra("neural", f"The baseline {self.name}")
        from numnlg_baselines.devices import announce_device, choose_device, computing
        from numnlg_baselines.models.chat import Chat

        device = choose_device(self.options.device)
        with computing(settings.threads, "generation_batch_size or max_source_tokens"), stopwatch() as times:
            hardware = announce_device(self.name, device)
            chat = Chat(settings, self._shots, self.options.seed, device)
            texts, cuts = chat.describe(tables, self.name)
        return texts, {
            "model": str(chat.origin),
            "decoding": f"{settings.description}, at most {settings.max_target_tokens} tokens",
            "run": {"hardware": hardware, "libraries": library_versions(), "generation": cuts | times},
        }

    def generate(self, tables: Sequence[Table]) -> list[str]:
        settings, options = self._settings, self.options
        if isinstance(settings, ServedSettings):
            from numnlg_baselines.served import describe_served

            texts, details = describe_served(tables, options.endpoint, settings, self._shots, options.seed, self.name)
        else:
            texts, details = self._describe_here(tables, settings)
        self._details |= details | {"prompt": settings.prompt or _STANDARD}
        if settings.prompt:
            self._details["description"] = "An instruction-tuned model, given a prompt of its own. Not in the paper."
        if cut := details["run"]["generation"]["outputs_cut"]:
            log.warning(
                "%d of %d outputs were cut before their end, and lose their unfinished sentence or reasoning. "
                "The limit is %d tokens: raise max_target_tokens with %s.",
                *(cut, len(tables), settings.max_target_tokens, Message(SETTING)),
            )
        return texts

    def details(self) -> dict[str, Any]:
        return self._details
