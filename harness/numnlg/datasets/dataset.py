"""What a data set is. It describes itself, and numnlg does the downloading, caching and identifying."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from numnlg.datasets.sources import Source, blob_id
from numnlg.datasets.split import SPLITS, Example
from numnlg.runtime import settings

LOCAL = "local-"
"""Opens the revision of a copy that is not the published one."""


@dataclass(frozen=True)
class Reported:
    """One system's figures in a paper."""

    name: str
    scores: Mapping[str, float]
    differs_from_naive: tuple[str, ...] = ()
    """The scores that the paper marks as significant, which the board marks with `*`."""


@dataclass(frozen=True)
class ReportedFigures:
    """A paper's figures. They were scored by other code, so they are never ranked with ours."""

    source: str
    """Such as `Suadaa et al. (2021), Table 2`."""
    rows: tuple[Reported, ...]
    note: str = ""

    @property
    def title(self) -> str:
        return f"Reported by {self.source}: not measured here, and not comparable with measured scores"


class Dataset(ABC):
    """Subclass this and register it in the entry point group `numnlg.datasets`, under the data set's name.

    A data set must be cheap to import and to construct: load libraries inside `read`.
    """

    title: str
    credit: str = ""
    """Who made it, such as `Suadaa et al., 2021`."""
    licence: str = ""
    splits: tuple[str, ...] = SPLITS
    """Those of `train`, `val` and `test` that it has."""
    yardsticks: tuple[str, ...] = ()
    """Quick baselines and controls, which are run on the user's copy when a board first needs them."""

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    def files(self, split: str) -> Sequence[str]:
        """The names of a split's files, inside `folder`."""

    @abstractmethod
    def read(self, split: str, paths: Sequence[Path]) -> Iterable[Example]:
        """The examples in those files, with ids that no other example of the data set has."""

    @property
    def source(self) -> Source | None:
        """Where the files are downloaded from. None if they come with the package, or the user provides them."""
        return None

    @property
    def folder(self) -> Path:
        """Where the files are, or would be, on this machine."""
        return settings.data_dir() / (self.source.name if self.source else self.name)

    def reported(self, split: str) -> ReportedFigures | None:
        """A paper's figures for the split, which the board shows apart."""
        return None

    def caveat(self, split: str) -> str:
        """What a reader must know of the checker's scores and findings on the split."""
        return ""

    @property
    def attribution(self) -> str:
        """Such as `numericNLG (Suadaa et al., 2021), under CC BY-SA 4.0`."""
        return self.title + f" ({self.credit})" * bool(self.credit) + f", under {self.licence}" * bool(self.licence)

    def paths(self, split: str) -> list[Path]:
        return [self.folder / file for file in self.files(split)]

    def is_present(self, split: str) -> bool:
        return all(path.is_file() for path in self.paths(split))

    def revision(self, split: str) -> str:
        """Tells this data from other versions of it, in signatures. It needs no download."""
        source, is_present = self.source, self.is_present(split)
        # A download is verified whenever it is loaded, so only the user's own copy can differ from the pinned commit.
        if source and not (settings.existing_data() and is_present):
            return source.commit[:7]
        if not is_present:
            return "absent"
        contents = {file: (self.folder / file).read_bytes() for file in self.files(split)}
        if source and all(source.is_published(*each) for each in contents.items()):
            return source.commit[:7]
        return (LOCAL if source else "") + blob_id(b"".join(contents.values()).replace(b"\r\n", b"\n"))[:7]
