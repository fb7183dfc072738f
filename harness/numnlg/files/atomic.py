"""Files, and sets of files, that appear whole or not at all."""

import os
import shutil
import stat
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from numnlg.errors import Cure, InputError

_WAITING = ".new"
_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def _temporary(path: Path) -> Path:
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")


def _sync(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def check_folder(folder: Path, given_as: Cure | str) -> None:
    """Refuse, before any long work, a folder that can neither be written nor made. `given_as` is its option."""
    existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        cause = "cannot be written" if existing.is_dir() else "is a file"
        raise InputError(given_as, f" needs to write in the folder {existing}, and it {cause}. Choose another path.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block ends without an error."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = _temporary(path)
    try:
        yield temporary
        _sync(temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK" or path.name.endswith(".duckdb.wal")


def write_text(path: Path, text: str) -> None:
    """Write UTF-8, with line ends as given. A link stays a link, and a stream such as /dev/stdout is added to."""
    # By name too, since a stream that is redirected to a file looks like that file.
    if path.is_char_device() or path.is_fifo() or path.as_posix().startswith(_STREAMS):
        with path.open("ab") as stream:
            stream.write(text.encode())
        return
    if _is_database(path):
        raise InputError(f"{path} is a store or a backup, which would be lost. Name another file.")
    with replacing(Path(os.path.realpath(path)) if path.is_symlink() else path) as temporary:
        temporary.touch()
        if path.is_file():  # So that a file which was made private stays so.
            temporary.chmod(path.stat().st_mode | stat.S_IRUSR | stat.S_IWUSR)
        temporary.write_bytes(text.encode())


def _settle(folder: Path) -> None:
    if (waiting := folder / _WAITING).is_dir():
        for path in sorted(waiting.iterdir()):
            path.replace(folder / path.name)
        waiting.rmdir()


def write_together(folder: Path, texts: Mapping[str, str]) -> None:
    """Replace some files of a folder, so that `current` gives all the old ones or all the new ones, even after a kill.

    No portable call swaps two folders. So one rename makes the new files count, and they then move into place.
    """
    _settle(folder)
    temporary = _temporary(folder / "new")
    temporary.mkdir(parents=True)
    try:
        for name, text in texts.items():
            (temporary / name).write_bytes(text.encode())
            _sync(temporary / name)
        temporary.replace(folder / _WAITING)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
    _settle(folder)


def current(folder: Path, name: str) -> Path:
    """Where to read a file that `write_together` writes."""
    waiting = folder / _WAITING / name
    return waiting if waiting.is_file() else folder / name
