"""numericNLG and the bundled sample."""

from numnlg.datasets.loading import find_split_of, identify_split, is_present, load_split
from numnlg.datasets.split import DATASETS, REFERENCES, SPLITS, Example, Split, SplitId

__all__ = [
    "DATASETS",
    "REFERENCES",
    "SPLITS",
    "Example",
    "Split",
    "SplitId",
    "find_split_of",
    "identify_split",
    "is_present",
    "load_split",
]
