"""The data sets that can be named: those that packages register, and the user's own."""

import logging
from functools import cache
from importlib.metadata import entry_points

from numnlg.datasets.dataset import Dataset
from numnlg.datasets.own import NAME, OwnDataset, own_names
from numnlg.datasets.split import SPLITS
from numnlg.errors import InputError, require_type
from numnlg.runtime.settings import DEFAULT_DATASET

_GROUP = "numnlg.datasets"

log = logging.getLogger(__name__)


@cache
def installed_datasets() -> dict[str, Dataset]:
    """Those that packages register, by name, the default one first."""
    datasets: dict[str, Dataset] = {}
    entries = entry_points(group=_GROUP)
    # numnlg's own come first, so that no other package takes one of their names.
    for entry in sorted(entries, key=lambda e: (not e.module.startswith("numnlg."), e.name != DEFAULT_DATASET, e.name)):
        try:
            dataset = entry.load()(entry.name)
            if entry.name in datasets or not NAME.fullmatch(entry.name):
                raise ValueError("its name is taken, or is not made of letters, digits, - and _")
            if not (dataset.title and dataset.splits and set(dataset.splits) <= set(SPLITS)):
                raise ValueError(f"it needs a title, and splits among {', '.join(SPLITS)}")
        except Exception as error:  # Another package's fault must not take the board down.
            log.warning("The data set '%s' (%s) is left out: %s. Mend or uninstall it.", entry.name, entry.value, error)
        else:
            datasets[entry.name] = dataset
    return datasets


def dataset_names() -> list[str]:
    return list(dict.fromkeys((*installed_datasets(), *own_names())))


def get_dataset(name: str) -> Dataset:
    """By name only, so it is safe for a name that a record or a visitor gives."""
    require_type(name, str, "The data set", "Give its name, such as 'numericnlg'.")
    if name in installed_datasets():
        return installed_datasets()[name]
    if name not in own_names():
        raise InputError(
            f"There is no data set '{name}'. Choose from: {', '.join(installed_datasets())}; "
            "or give the path of your own JSON Lines file, such as ./tables.jsonl."
        )
    return OwnDataset(name)
