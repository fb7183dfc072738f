"""Data sets: numericNLG, SciGen, the bundled sample, other packages' and the user's own."""

from numnlg.datasets.dataset import Dataset, Reported, ReportedFigures
from numnlg.datasets.loading import (
    caveats,
    dataset_name,
    find_split_of,
    identify_split,
    is_known,
    is_present,
    keep_split,
    load_split,
)
from numnlg.datasets.registry import dataset_names, get_dataset, installed_datasets
from numnlg.datasets.sources import Source
from numnlg.datasets.split import REFERENCES, SPLITS, Example, Split, SplitId, require_split
from numnlg.runtime.settings import DEFAULT_DATASET

__all__ = [
    "DEFAULT_DATASET",
    "REFERENCES",
    "SPLITS",
    "Dataset",
    "Example",
    "Reported",
    "ReportedFigures",
    "Source",
    "Split",
    "SplitId",
    "caveats",
    "dataset_name",
    "dataset_names",
    "find_split_of",
    "get_dataset",
    "identify_split",
    "installed_datasets",
    "is_known",
    "is_present",
    "keep_split",
    "load_split",
    "require_split",
]
