"""What a metric is: outputs become per-example statistics, and sums of statistics become scores."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from numnlg.accuracy.findings import Finding
from numnlg.datasets import Example, SplitId

Array = NDArray[np.float64]


@dataclass(frozen=True)
class ScoreSpec:
    """One of the scores that a metric gives."""

    key: str
    label: str
    description: str
    higher_is_better: bool | None = True
    """None for a score that describes a system without judging it, such as its length."""
    headline: bool = True
    """Whether the board has a column for it."""
    most: float | None = None
    """The highest value that it can have, at which an interval over several runs ends."""


class Metric(ABC):
    """Subclass this and register it in the entry point group `numnlg.metrics`.

    A metric must be cheap to import and to construct: the board reads its scores and signature, and nothing else.
    Load libraries and models inside `statistics`.
    """

    name: ClassVar[str]
    scores: ClassVar[tuple[ScoreSpec, ...]]
    version: ClassVar[int] = 1
    """Raise it whenever any result changes. Stored scores then count as stale."""
    definition: ClassVar[Mapping[str, str]] = {}
    """The settings that define the metric, for its signature."""
    libraries: ClassVar[tuple[str, ...]] = ()
    """Distributions whose versions are recorded beside a result."""
    slow: ClassVar[bool] = False
    """Whether it needs a model. The app computes such metrics last."""
    tolerance: ClassVar[float] = 1e-6
    """Differences this small are rounding: they count as ties, and do not fail verification."""

    @abstractmethod
    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        """Named numbers for each output, which must not depend on the other outputs.

        Raise `UnavailableError`, with the cure, when something that the metric needs is missing.
        """

    def examine(
        self, outputs: Sequence[str], examples: Sequence[Example]
    ) -> tuple[list[dict[str, float]], Sequence[Sequence[Finding]]]:
        """The statistics and, from a metric that counts the checker's findings, those of each output."""
        return self.statistics(outputs, examples), ()

    def aggregate(self, sums: Mapping[str, Array], count: int) -> dict[str, Array]:
        """Each score from the sums of the statistics over `count` examples; NaN where it is undefined.

        The sums are arrays, with one element a resample. By default a score is the mean of the statistic of its name.
        """
        return {score.key: sums[score.key] / count for score in self.scores}

    def example_scores(self, statistics: Mapping[str, Array]) -> dict[str, Array]:
        """Each score for every example alone, as the Wilcoxon test needs it."""
        return self.aggregate(statistics, 1)

    def notes(self, statistics: Mapping[str, Array]) -> list[str]:
        """What a user should know about a result, such as that some outputs were cut."""
        return []

    def provenance(self) -> dict[str, str]:
        """What computed a result on this machine. Called after `statistics`."""
        return {library: metadata.version(library) for library in self.libraries}

    def signature(self, split: SplitId) -> str:
        """Two scores are comparable exactly when their signatures are equal."""
        fields = {"data": f"{split}@{split.revision}", "ref": split.reference, **self.definition, "v": self.version}
        return "|".join([self.name, *(f"{key}:{value}" for key, value in fields.items())])
