"""Raters' links. Where the app is reached belongs to this machine, so it is kept beside the store and not in it."""

import hashlib
import re
from pathlib import Path

from numnlg.errors import InputError, option
from numnlg.files.atomic import write_text
from numnlg.runtime import settings
from numnlg.store import open_store, studies
from numnlg.store.study_rows import Rater, Study

DEFAULT_URL = "http://127.0.0.1:8501"


def app_address(url: str | None) -> str:
    url = DEFAULT_URL if url is None else url
    if not re.fullmatch(r"https?://[^\s/?#\[\]]+(/[^\s?#]*)?|https?://\[[0-9a-fA-F:]+\][^\s?#]*", url):
        raise InputError(
            option("url"), f" is '{url}'. Give the app's address as raters reach it, such as {DEFAULT_URL}."
        )
    return url.rstrip("/")


def _path(study: Study) -> Path:
    # Not by id, which a restored store may give to another study.
    identity = hashlib.sha256(f"{study.name}\n{study.created_at.isoformat()}".encode()).hexdigest()[:16]
    return settings.home() / "study-urls" / f"{identity}.txt"


def remember_address(study: Study, url: str) -> None:
    write_text(_path(study), app_address(url))


def link(rater: Rater, url: str | None = None) -> str:
    """The rater's private address, in the app at `url`: by default the one that their study was created with."""
    if url is None:
        with open_store() as store:
            holder = studies.holder_of(store, rater.key)
        if holder and (path := _path(holder[0])).exists():
            url = path.read_text(encoding="utf-8").strip()
    return f"{app_address(url)}/?rater={rater.key}"
