"""Where numnlg reads and writes. The environment is read on every call."""

import os
from pathlib import Path

import platformdirs

DEFAULT_DATASET = "numericnlg"


def _folder(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(value).expanduser().absolute() if value else None


def home() -> Path:
    """The folder of the store, caches and checkpoints. It may not exist yet."""
    return _folder("NUMNLG_HOME") or platformdirs.user_data_path("numnlg", appauthor=False)


def cache_dir() -> Path:
    """A folder whose contents can be deleted at any time. It may not exist yet."""
    return home() / "cache"


def existing_data() -> Path | None:
    """The user's own copy of the data, which is only ever read."""
    return _folder("NUMNLG_DATA")


def data_dir() -> Path:
    """The folder that holds one folder for each published source, such as `numericnlg/`."""
    return existing_data() or home() / "data"


def bundled(name: str) -> Path:
    """The `data` or `submissions` folder that ships with numnlg, in a wheel or in a checkout."""
    package = Path(__file__).parents[1]
    in_wheel = package / "_bundled"
    return (in_wheel if in_wheel.is_dir() else package.parents[1]) / name


def submissions_dir() -> Path:
    """The folder of recorded systems that the board starts from."""
    return _folder("NUMNLG_SUBMISSIONS") or bundled("submissions")
