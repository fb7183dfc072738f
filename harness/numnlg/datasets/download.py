"""Verified download of published files."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from numnlg.datasets.dataset import Dataset
from numnlg.datasets.sources import Source, sources
from numnlg.errors import Cure, Message, UnavailableError
from numnlg.files.atomic import replacing
from numnlg.runtime import settings

_SAMPLE_HINT = Message(
    "\nTo try numnlg without the data, use ", Cure("dataset", "`load_split('sample')`", "--dataset sample"), "."
)

log = logging.getLogger(__name__)


def _manual_steps(source: Source, files: Sequence[str]) -> str:
    return "\n".join(f"  {source.url(file)}\n    as {source.path(file)}" for file in files)


def _is_intact(source: Source, file: str) -> bool:
    state = source.state(file)
    if state == "differs":
        log.warning("%s is damaged, so it is downloaded again.", source.path(file))
    return state == "published"


def _fetch(source: Source, files: Sequence[str], instead: str) -> None:
    from numnlg.runtime.transfer import DownloadError, download

    for done, file in enumerate(files):
        try:
            content = download(source.url(file), partial(source.is_published, file))
        except DownloadError as error:
            raise UnavailableError(
                f"Could not download {source.name}/{file}: {error}. To do it by hand, save\n"
                f"{_manual_steps(source, files[done:])}\nor set NUMNLG_DATA to a folder that holds {source.name}/.",
                instead,
            ) from error
        with replacing(source.path(file)) as temporary:
            temporary.write_bytes(content)


def _ensure(source: Source, files: Sequence[str], instead: str = "") -> list[Path]:
    if folder := settings.existing_data():
        if missing := [file for file in files if not source.path(file).is_file()]:
            raise UnavailableError(
                f"NUMNLG_DATA ({folder}) lacks {', '.join(f'{source.name}/{file}' for file in missing)}. "
                f"Unset NUMNLG_DATA to let numnlg download it, or save\n{_manual_steps(source, missing)}",
                instead,
            )
    elif missing := [file for file in files if not _is_intact(source, file)]:
        _fetch(source, missing, instead)
    return [source.path(file) for file in files]


def ensure_files(source_name: str, files: Sequence[str]) -> list[Path]:
    """The paths of these files of a source, downloading those that are missing or damaged.

    A copy named by `NUMNLG_DATA` is taken as it is and never written to.
    """
    return _ensure(sources()[source_name], files)


def ensure_dataset_files(dataset: Dataset, files: Sequence[str]) -> None:
    """As `ensure_files`. The files of a data set without a source must be there already."""
    if dataset.source:
        _ensure(dataset.source, files, _SAMPLE_HINT)
    elif missing := [file for file in files if not (dataset.folder / file).is_file()]:
        raise UnavailableError(f"{dataset.title} has no download. Save {', '.join(missing)} in {dataset.folder}.")
