"""The files of a LaTeX document. Only those inside its own folder or archive are ever read."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from numnlg import limits
from numnlg.files.decode import decode, read_bytes

LINE_END = re.compile(r"\r\r\n|\r\n?|\n")


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str
    """With its line ends as they are in the file."""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    def line(self, offset: int) -> int:
        """The line that the offset is on, from 1."""
        return bisect_right(self.line_starts, offset)

    def place(self, offset: int) -> str:
        return f"{self.name}, line {self.line(offset)}"


@dataclass
class Folder:
    """Where `\\input` looks. The default has no files, as befits pasted text."""

    read: Callable[[str], bytes | None] = lambda path: None
    """Gives the content at a relative path, or None."""
    prefix: str = ""
    """What goes before that path to name the file to the user."""
    cure: str = "Give all the files together, as a zip archive, or put that file's text in its place."
    _opened: dict[str, Source] = field(default_factory=dict)
    _characters: int = 0
    _files: int = 0

    @classmethod
    def around(cls, main: Path) -> "Folder":
        """The folder that a file on disk is in."""
        root = main.expanduser().parent.resolve()

        def read(path: str) -> bytes | None:
            try:
                found = (root / path).resolve()
                inside = found.is_relative_to(root) and found.is_file()
            except (OSError, ValueError, RuntimeError):
                return None
            return read_bytes(found) if inside else None

        prefix = "" if main.parent == Path() else f"{main.parent.as_posix()}/"
        return cls(read, prefix, f"Only files inside the folder of {main.name} are read: put it there.")

    def open(self, *paths: str) -> Source | None:
        """The first of these files that there is. A file counts towards the limits each time that it is opened."""
        for path in map(posixpath.normpath, paths):
            if path not in self._opened and (content := self.read(path)) is not None:
                name = self.prefix + path
                self._opened[path] = Source(name, decode(content, name, keep_line_ends=True))
            if source := self._opened.get(path):
                self._files += 1
                self._characters += len(source.text)
                limits.PAPER_FILES.check(self._files, f"With {source.name}, the paper")
                limits.PAPER_LENGTH.check(self._characters, f"With {source.name}, the paper")
                return source
        return None
