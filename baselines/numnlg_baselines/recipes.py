"""The settings of the trained baselines. The values are in `recipes.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from numnlg.errors import Cure, InputError, option
from numnlg.store.info import describe_problems
from numnlg_baselines.prompts import checked_template

RECIPES = ("paper", "few-shot", "smoke")
GPU_RECIPES = ("paper",)
"""These run on a CPU only when that is asked for."""
PROMPT_RECIPES = ("zero-shot", "few-shot", "smoke")
SETTING = option("overrides", flag="--set")
MODEL = Cure("model", "`overrides['model']`", "--model")
"""How a user changes a setting of a recipe, and its model."""

TINY_RANDOM = "tiny-random"
"""In place of a model's name: a tiny model with random weights, which needs no download."""


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Decoding(Checked):
    """Settings that can change without training again."""

    beams: PositiveInt
    length_penalty: float = Field(ge=-10, le=10)
    no_repeat_ngram: NonNegativeInt
    generation_batch_size: PositiveInt

    @property
    def description(self) -> str:
        search = f"beam {self.beams}, length penalty {self.length_penalty:g}" if self.beams > 1 else "greedy"
        return search + (f", no repeated {self.no_repeat_ngram}-gram" if self.no_repeat_ngram else "")


class Settings(Decoding):
    training_split: Literal["train", "val"]
    held_out_share: float = Field(default=0, ge=0, lt=1)
    """The part of the training split that decides when to stop. With 0, the val split does."""
    epochs: PositiveInt
    patience: PositiveInt
    batch_size: PositiveInt
    optimiser: Literal["adam", "adamw", "adafactor", "adagrad"]
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat = 0
    max_gradient_norm: NonNegativeFloat
    """With 0, gradients are not clipped."""
    max_source_tokens: int = Field(ge=32)
    max_target_tokens: PositiveInt
    threads: NonNegativeInt = 0
    """With 0, torch chooses."""


class PretrainedSettings(Settings):
    model: str = Field(min_length=1)
    revision: str = ""


class PointerSettings(Settings):
    embedding_size: PositiveInt
    hidden_size: PositiveInt
    min_word_count: PositiveInt
    initial_accumulator: NonNegativeFloat


class Prompting(Checked):
    """What a prompted model has, wherever it runs."""

    prompt: Annotated[str, Field(max_length=20_000), AfterValidator(checked_template)] = ""
    """A template. Without one, the standard prompt."""
    shots: NonNegativeInt
    training_split: Literal["train", "val"]
    max_target_tokens: PositiveInt
    temperature: NonNegativeFloat = 0
    top_p: float = Field(default=1, gt=0, le=1)

    @property
    def sampling(self) -> str:
        return f"temperature {self.temperature:g}, top-p {self.top_p:g}" if self.temperature else ""


class PromptSettings(Prompting, Decoding):
    model: str = Field(min_length=1)
    revision: str = ""
    max_source_tokens: PositiveInt
    threads: NonNegativeInt = 0

    @property
    def description(self) -> str:
        search = super().description
        return f"{self.sampling}, {search}".replace(", greedy", "") if self.sampling else search


def _further_fields(fields: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if taken := sorted(fields.keys() & {"model", "messages", "stream", "n"}):
        raise ValueError(f"numnlg decides the field '{taken[0]}' itself. Leave it out")
    return fields


class ServedSettings(Prompting):
    model: str = ""
    extra: Annotated[dict[str, JsonValue], AfterValidator(_further_fields)] = {}
    """Further fields of each request. One that is null is not sent."""
    concurrency: int = Field(ge=1, le=1000)
    retries: NonNegativeInt
    timeout: PositiveFloat

    @property
    def description(self) -> str:
        return self.sampling or "greedy"


S = TypeVar("S", bound=Checked)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files("numnlg_baselines").joinpath("recipes.toml").read_text(encoding="utf-8"))


def pinned_revision(model: str) -> str:
    return str(_data()["revisions"].get(model, ""))


def _with_overrides(kind: type[S], values: Mapping[str, Any], overrides: Mapping[str, Any]) -> S:
    if unknown := sorted(set(overrides) - set(kind.model_fields)):
        raise InputError(f"There is no setting '{unknown[0]}'. Choose from: {', '.join(sorted(kind.model_fields))}.")
    try:
        return kind(**{**values, **overrides})
    except ValidationError as error:
        raise InputError(describe_problems(error, "The setting")) from error


def _values(section: str, part: str) -> dict[str, Any]:
    shared = {name: value for name, value in _data()[section].items() if not isinstance(value, dict)}
    return {**shared, **_data()[section].get(part, {})}


def _check_recipe(recipe: str, recipes: tuple[str, ...]) -> None:
    if recipe not in recipes:
        raise InputError(f"There is no recipe '{recipe}'. Choose from: {', '.join(recipes)}.")


def load_prompt_settings(recipe: str, overrides: Mapping[str, Any]) -> PromptSettings:
    _check_recipe(recipe, PROMPT_RECIPES)
    return _with_overrides(PromptSettings, _values("prompted", recipe), overrides)


def load_served_settings(recipe: str, overrides: Mapping[str, Any]) -> ServedSettings:
    _check_recipe(recipe, PROMPT_RECIPES)
    examples = {name: _values("prompted", recipe)[name] for name in ("shots", "training_split")}
    return _with_overrides(ServedSettings, examples | _values("served", recipe), overrides)


def load_settings(recipe: str, family: str, overrides: Mapping[str, Any]) -> Settings:
    _check_recipe(recipe, RECIPES)
    values = _values("defaults", family) | _values(recipe, family)
    kind: type[Settings] = PointerSettings if family == "pointer-generator" else PretrainedSettings
    settings = _with_overrides(kind, values, overrides)
    if settings.training_split == "val" and not settings.held_out_share:
        raise InputError("Training on val leaves nothing to stop on. Set held_out_share above 0.")
    return settings
