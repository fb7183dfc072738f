"""The published files that numnlg knows: where they come from, and their checksums."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from numnlg.runtime import settings

_HOST = "https://raw.githubusercontent.com"


def published_url(*parts: str) -> str:
    """The address of a file in a repository on GitHub, or on the user's mirror of it."""
    return "/".join(filter(None, (os.environ.get("NUMNLG_MIRROR", "").rstrip("/") or _HOST, *parts)))


def blob_id(content: bytes) -> str:
    """What `git hash-object` prints for this content."""
    return hashlib.sha1(b"blob %d\0" % len(content) + content, usedforsecurity=False).hexdigest()


@dataclass(frozen=True)
class Source:
    """One repository, at a pinned commit."""

    name: str
    repository: str
    commit: str
    folder: str
    licence: str
    files: Mapping[str, str]
    """The git blob id of each file."""
    subfolders: Mapping[str, str] = field(default_factory=dict)
    """For a file that is published deeper inside `folder`, where. On this machine it lies beside the others."""

    def url(self, file: str) -> str:
        return published_url(self.repository, self.commit, self.folder, self.subfolders.get(file, ""), file)

    def path(self, file: str) -> Path:
        """Where the file is, or would be, on this machine."""
        return settings.data_dir() / self.name / file

    def is_published(self, file: str, content: bytes) -> bool:
        """Whether this is the file as published, allowing for the line ends that git on Windows gives it."""
        return self.files[file] == blob_id(content) or self.files[file] == blob_id(content.replace(b"\r\n", b"\n"))

    def state(self, file: str) -> Literal["missing", "published", "differs"]:
        path = self.path(file)
        if not path.is_file():
            return "missing"
        return "published" if self.is_published(file, path.read_bytes()) else "differs"


def sources() -> dict[str, Source]:
    manifest = json.loads((settings.bundled("data") / "manifest.json").read_bytes())
    return {name: Source(name, **entry) for name, entry in manifest.items()}
