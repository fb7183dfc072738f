"""Verified download of published files."""

import logging
import time
from collections.abc import Sequence
from pathlib import Path

from numnlg.datasets.sources import Source, sources
from numnlg.datasets.split import DATASETS
from numnlg.errors import UnavailableError
from numnlg.files.atomic import replacing
from numnlg.runtime import progress, settings

_ATTEMPTS = 3
_PAUSE_SECONDS = 0.3
_CONNECT_SECONDS = 4
_READ_SECONDS = 10
_SAMPLE_HINT = "\nTo try numnlg without the data, add --dataset sample."

log = logging.getLogger(__name__)


class _DownloadError(Exception):
    def __init__(self, reason: str, *, retry: bool) -> None:
        super().__init__(reason)
        self.retry = retry


def _receive(url: str, task: str) -> bytes:
    import requests

    content = bytearray()
    try:
        with requests.get(url, stream=True, timeout=(_CONNECT_SECONDS, _READ_SECONDS)) as response:
            if not response.ok:
                passing = response.status_code >= 500 or response.status_code == 429
                raise _DownloadError(f"the server answered {response.status_code}", retry=passing)
            total = int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_content(1 << 16):
                content += chunk
                # Content-Length counts compressed bytes, and so does `tell`.
                progress.report(task, response.raw.tell(), total)
    except requests.Timeout as error:
        raise _DownloadError("the host did not answer", retry=False) from error
    except requests.RequestException as error:
        reason = "the connection broke" if content else "the host cannot be reached"
        raise _DownloadError(reason, retry=True) from error
    progress.report(task, len(content), len(content))
    return bytes(content)


def _download(source: Source, file: str) -> None:
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            content = _receive(source.url(file), f"Downloading {file}")
            if not source.is_published(file, content):
                raise _DownloadError("what arrived has the wrong checksum", retry=True)
        except _DownloadError as error:
            if not error.retry or attempt == _ATTEMPTS:
                raise
            time.sleep(_PAUSE_SECONDS * attempt)
        else:
            with replacing(source.path(file)) as temporary:
                temporary.write_bytes(content)
            return


def _manual_steps(source: Source, files: Sequence[str]) -> str:
    return "\n".join(f"  {source.url(file)}\n    as {source.path(file)}" for file in files)


def _is_intact(source: Source, file: str) -> bool:
    state = source.state(file)
    if state == "differs":
        log.warning("%s is damaged, so it is downloaded again.", source.path(file))
    return state == "published"


def ensure_files(source_name: str, files: Sequence[str]) -> list[Path]:
    """The paths of these files of a source, downloading those that are missing or damaged.

    A copy named by `NUMNLG_DATA` is taken as it is and never written to.
    """
    source = sources()[source_name]
    instead = _SAMPLE_HINT if source.name in DATASETS else ""
    if folder := settings.existing_data():
        if missing := [file for file in files if not source.path(file).is_file()]:
            raise UnavailableError(
                f"NUMNLG_DATA ({folder}) lacks {', '.join(f'{source.name}/{file}' for file in missing)}. "
                f"Unset NUMNLG_DATA to let numnlg download it, or save\n{_manual_steps(source, missing)}{instead}"
            )
    else:
        missing = [file for file in files if not _is_intact(source, file)]
        for done, file in enumerate(missing):
            try:
                _download(source, file)
            except _DownloadError as error:
                raise UnavailableError(
                    f"Could not download {source.name}/{file}: {error}. To do it by hand, save\n"
                    f"{_manual_steps(source, missing[done:])}\n"
                    f"or set NUMNLG_DATA to a folder that holds {source.name}/.{instead}"
                ) from error
    return [source.path(file) for file in files]
