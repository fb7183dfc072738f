"""The paper's 17 trained baselines."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numnlg.baseline import Baseline, RunOptions
from numnlg.datasets import Split
from numnlg.errors import NumnlgError
from numnlg.runtime.extras import require_extra
from numnlg.tables import Table
from numnlg_baselines.provenance import library_versions, stopwatch
from numnlg_baselines.recipes import GPU_RECIPES, RECIPES, PointerSettings, Settings, load_settings
from numnlg_baselines.training.held_out import divide
from numnlg_baselines.variants import Variant

if TYPE_CHECKING:
    from numnlg_baselines.describer import Describer


class NeuralBaseline(Baseline):
    """The pointer-generator, GPT-2 or T5, as its name says: `t5-data-ops-copy`."""

    recipes = RECIPES

    def __init__(self, name: str, options: RunOptions | None = None) -> None:
        super().__init__(name, options)
        self._variant = Variant.named(name)
        self.description = self._variant.description
        self._describer: Describer | None = None
        self._details: dict[str, Any] = {}
        self._run: dict[str, Any] = {}

    @cached_property
    def _settings(self) -> Settings:
        return load_settings(self.options.recipe or RECIPES[0], self._variant.family, self.options.overrides)

    def settings(self) -> dict[str, Any]:
        return self._settings.model_dump()

    def training_splits(self) -> tuple[str, ...]:
        return (self._settings.training_split,) if self._settings.held_out_share else ("train", "val")

    def _computing(self, batch_setting: str) -> AbstractContextManager[None]:
        from numnlg_baselines.devices import computing

        return computing(self._settings.threads, f"{batch_setting} or max_source_tokens")

    def fit(self, splits: Mapping[str, Split]) -> None:
        require_extra("neural", f"The baseline {self.name}")
        from numnlg_baselines.describer import Describer
        from numnlg_baselines.devices import announce_device, choose_device
        from numnlg_baselines.training.loop import best_epoch

        settings = self._settings
        device = choose_device(self.options.device, needs_gpu=(self.options.recipe or RECIPES[0]) in GPU_RECIPES)
        examples, held_out = divide(splits, settings)
        with self._computing("batch_size"), tempfile.TemporaryDirectory() as scratch:
            hardware = announce_device(self.name, device, mixed=not isinstance(settings, PointerSettings))
            describer = Describer(self._variant, settings, examples, self.options.seed, device)
            epochs = describer.train(held_out, self.options.workdir or Path(scratch), self.name, hardware)
        self._describer = describer
        trained_on = splits[settings.training_split].id
        stopped_on = "other tables of it" if settings.held_out_share else f"tables of {splits['val'].id}"
        self._details = {
            "model": str(describer.origin or "trained from scratch"),
            "training_data": f"{len(examples)} tables of {trained_on}; stopped on {len(held_out)} {stopped_on}",
            "decoding": settings.description,
        }
        trained = " and ".join(dict.fromkeys(epoch.hardware for epoch in epochs))
        self._run = {
            "hardware": hardware if trained == hardware else f"trained on {trained}; generated on {hardware}",
            "libraries": library_versions(),
            "training": {
                "data_revision": trained_on.revision,
                "losses": [round(epoch.training_loss, 4) for epoch in epochs],
                "held_out_losses": [round(epoch.held_out_loss, 4) for epoch in epochs],
                "best_epoch": best_epoch(epochs),
                **describer.training_cuts(),
                "seconds": round(sum(epoch.seconds for epoch in epochs), 1),
                "cpu_seconds": round(sum(epoch.cpu_seconds for epoch in epochs), 1),
            },
        }

    def generate(self, tables: Sequence[Table]) -> list[str]:
        if self._describer is None:
            raise NumnlgError(f"{self.name} is not trained. Call fit first; it loads a checkpoint where there is one.")
        with self._computing("generation_batch_size"), stopwatch() as times:
            descriptions = self._describer.describe(tables, self._settings, self.name)
        self._run["generation"] = descriptions.cuts | times
        return descriptions.texts

    def details(self) -> dict[str, Any]:
        return self._details | {"run": self._run}
