"""What a baseline is, and the baselines that are installed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, ClassVar, Literal

from numnlg.datasets import Split
from numnlg.errors import InputError, UnavailableError
from numnlg.tables import Table

_GROUP = "numnlg.baselines"


@dataclass(frozen=True)
class RunOptions:
    """What the maintainer asked for."""

    recipe: str | None = None
    """None for a baseline that has no recipes."""
    seed: int = 0
    device: str = "auto"
    overrides: Mapping[str, Any] = field(default_factory=dict)
    """Settings that replace the recipe's."""
    workdir: Path | None = None
    """A folder for checkpoints, which may not exist yet. Runs that differ only in seed or overrides share it."""
    endpoint: str = field(default="", repr=False)
    """The address of the server that runs the model, if one does. It may hold credentials, so never show or keep it."""


class Baseline(ABC):
    """Subclass this and register it in the entry point group `numnlg.baselines`, under the baseline's name.

    A baseline must be cheap to import and to construct: load models inside `fit` and `generate`.
    """

    kind: ClassVar[Literal["baseline", "control"]] = "baseline"
    recipes: ClassVar[tuple[str, ...]] = ()
    """The first is the default."""
    can_be_served: ClassVar[bool] = False
    """Whether it takes `options.endpoint`. It then needs the setting `model`."""
    neutral_settings: ClassVar[tuple[str, ...]] = ()
    """Those that cannot change the outputs, and so do not change the system's name."""
    description: str = ""

    def __init__(self, name: str, options: RunOptions | None = None) -> None:
        self.name = name
        self.options = options or RunOptions()

    def settings(self) -> dict[str, Any]:
        """Every setting, with `options.overrides` applied, as JSON values. Only these can be overridden.

        Raise `InputError` for a bad value: this is called before any run starts.
        """
        return {}

    def training_splits(self) -> tuple[str, ...]:
        """The splits that `fit` needs. The system is never ranked on them."""
        return ()

    def fit(self, splits: Mapping[str, Split]) -> None:  # noqa: B027 - a baseline that does not learn leaves it out
        """Learn from the splits that `training_splits` named."""

    @abstractmethod
    def generate(self, tables: Sequence[Table]) -> list[str]:
        """One description for each table. A baseline never sees the references that it is scored against."""

    def details(self) -> dict[str, Any]:
        """What to record about the finished run, as fields of `SystemInfo`: `model`, `training_data`, `run`, ..."""
        return {}


def baseline_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def baseline_class(name: str) -> type[Baseline]:
    registered = entry_points(group=_GROUP)
    if name not in registered.names:
        raise InputError(f"There is no baseline '{name}'. `numnlg baselines` lists them.")
    try:
        loaded: type[Baseline] = registered[name].load()
    except Exception as error:  # Another package's import can fail in any way.
        raise UnavailableError(f"The baseline '{name}' cannot be loaded: {error}. Mend or uninstall it.") from error
    return loaded
