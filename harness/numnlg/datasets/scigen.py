"""SciGen: tables from arXiv papers, with what their authors wrote about them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from numnlg.datasets.dataset import Dataset
from numnlg.datasets.sources import Source, sources
from numnlg.datasets.split import Example

_FILES = {"train": ("train.json",), "val": ("dev.json",), "test": ("test-CL.json", "test-Other.json")}


class SciGen(Dataset):
    title = "SciGen"
    credit = "Moosavi et al., 2021"
    licence = "CC BY-NC-SA 4.0"
    # Those that write a paragraph at most. The controls that list cells take minutes each to check.
    yardsticks = (
        "template",
        "control-flipped-template",
        "control-caption",
        "control-padded-caption",
        "control-last-row",
        "control-key-facts",
    )

    @property
    def source(self) -> Source:
        return sources()["scigen"]

    def files(self, split: str) -> Sequence[str]:
        return _FILES[split]

    def read(self, split: str, paths: Sequence[Path]) -> Iterable[Example]:
        from numnlg.datasets.scigen_format import read_examples

        return [example for path in paths for example in read_examples(path)]

    def caveat(self, split: str) -> str:
        return (
            "The checker learned from texts about SciGen's test tables, so its scores and findings here may look "
            "better than on tables that are new to it."
        ) * (split == "test")
