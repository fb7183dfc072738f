"""Bytes kept on disk to save work. A damaged or unwritable cache only costs that work again."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

from numnlg.files.atomic import replacing
from numnlg.runtime import settings

_CHECK_BYTES = 4


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content, 1).to_bytes(_CHECK_BYTES)


class DiskCache:
    def __init__(self, name: str) -> None:
        self._folder = settings.cache_dir() / name

    def _path(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode()).hexdigest()[:32]

    def get(self, key: str) -> bytes | None:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        content = stored[_CHECK_BYTES:]
        return content if stored[:_CHECK_BYTES] == _checksum(content) else None

    def put(self, key: str, content: bytes) -> None:
        with suppress(OSError), replacing(self._path(key)) as temporary:
            temporary.write_bytes(_checksum(content) + content)
