"""numericNLG, and the invented sample in its format."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from numnlg.datasets.dataset import Dataset, Reported, ReportedFigures
from numnlg.datasets.sources import Source, sources
from numnlg.datasets.split import Example
from numnlg.runtime import settings


class TablesAndDescriptions(Dataset):
    """A data set in numericNLG's format, whose descriptions can be read without its tables."""

    def files(self, split: str) -> Sequence[str]:
        return f"table_{split}.json", f"table_desc_{split}.json"

    def read(self, split: str, paths: Sequence[Path]) -> Iterable[Example]:
        from numnlg.datasets.numericnlg_format import read_examples

        return read_examples(*paths)


class NumericNlg(TablesAndDescriptions):
    title = "numericNLG"
    credit = "Suadaa et al., 2021"
    licence = "CC BY-SA 4.0"

    @property
    def source(self) -> Source:
        return sources()["numericnlg"]

    def reported(self, split: str) -> ReportedFigures | None:
        if split != "test":
            return None
        rows = json.loads((settings.bundled("data") / "reported.json").read_bytes())["rows"]
        return ReportedFigures(
            "Suadaa et al. (2021), Table 2",
            tuple(Reported(row["name"], row["scores"], tuple(row["differs_from_naive"])) for row in rows),
            "* differs from the naive model of its family, by the paper's Wilcoxon test.",
        )


class Sample(TablesAndDescriptions):
    title = "Invented sample"

    @property
    def folder(self) -> Path:
        return settings.bundled("data") / "sample"
