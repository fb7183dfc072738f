"""Files that appear whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from numnlg.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block ends without an error."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK" or path.name.endswith(".duckdb.wal")


def write_text(path: Path, text: str) -> None:
    """Write UTF-8, with line ends as given."""
    if path.is_char_device() or path.is_fifo():  # Such as /dev/stdout, which must not be replaced by a file.
        path.write_bytes(text.encode())
        return
    if _is_database(path):
        raise InputError(f"{path} is a store or a backup, which would be lost. Name another file.")
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())
