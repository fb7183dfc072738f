"""A paper, from a LaTeX or Markdown file or from a zip archive of its sources."""

import io
import posixpath
import re
import zipfile
import zlib
from os import PathLike
from pathlib import Path

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.decode import decode, read_bytes
from numnlg.papers.latex import latex_paper
from numnlg.papers.markdown import markdown_paper
from numnlg.papers.paper import Paper
from numnlg.tables.latex.sources import Folder, Source

_LATEX = re.compile(r"^[^%\n`]*?\\(?:documentclass|begin\{(?:document|table|tabular)|input\{|section\{)", re.MULTILINE)
_MAIN = re.compile(rb"^[ \t]*(?:\xef\xbb\xbf)?\\documentclass(?![^\n]*\{(?:subfiles|standalone)\})", re.MULTILINE)
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd")
_FORMS = "Give the paper's main LaTeX file, a Markdown file, or a zip archive of its sources."


def _archive(content: bytes, name: str) -> tuple[Source, Folder]:
    """The main file of an archive, as Overleaf exports one. Nothing is written to disk."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith((".tex", ".sty", ".tab", ".txt", *_MARKDOWN_SUFFIXES))
                and not member.filename.startswith("__MACOSX/")
            ]
            limits.PAPER_FILES.check(len(members), name)
            limits.PAPER_UNPACKED_SIZE.check(sum(member.file_size for member in members), name)
            files = {}
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError("zipfile cannot bound the output of other compression methods")
                with archive.open(member) as file:
                    files[posixpath.normpath(member.filename.replace("\\", "/"))] = file.read(member.file_size)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        raise InputError(f"{name} is a zip archive that cannot be read. Unpack it, and give its main file.") from error
    mains = [path for path, text in files.items() if path.endswith(".tex") and _MAIN.search(text)]
    mains = mains or [path for path in files if path.lower().endswith(_MARKDOWN_SUFFIXES)]
    if not mains:
        raise InputError(f"{name} holds no LaTeX or Markdown document. {_FORMS}")
    if len(mains) > 1:
        named = [path for path in mains if posixpath.basename(path) == "main.tex"]
        if len(named) != 1:
            raise InputError(f"{name} holds several documents: {', '.join(mains[:5])}. Call the paper main.tex.")
        mains = named
    directory = posixpath.dirname(mains[0])
    folder = Folder(
        lambda path: files.get(posixpath.normpath(posixpath.join(directory, path))),
        directory and f"{directory}/",
        "Add it to the archive.",
    )
    return Source(mains[0], decode(files[mains[0]], mains[0], keep_line_ends=True)), folder


def read_paper(source: PathLike[str] | str | bytes, *, name: str = "The paper") -> Paper:
    """Read a paper from the path of its main file, or from the bytes of that file or of a zip archive.

    With bytes, which messages call `name`, no file on disk is read.
    """
    if isinstance(source, bytes):
        content, folder = source, Folder()
    else:
        content, folder, name = read_bytes(source := Path(source)), Folder.around(source), source.as_posix()
    if content.startswith(b"PK\x03\x04"):
        main, folder = _archive(content, name)
    elif content.startswith(b"%PDF-"):
        raise InputError(f"{name} is a PDF, whose tables cannot be read for sure. {_FORMS}")
    else:
        main = Source(name, decode(content, name, keep_line_ends=True))
    limits.PAPER_LENGTH.check(len(main.text), main.name)
    lowered = main.name.lower()
    if lowered.endswith(".tex") or (not lowered.endswith(_MARKDOWN_SUFFIXES) and _LATEX.search(main.text)):
        paper = latex_paper(main, folder)
    else:
        paper = markdown_paper(main)
    if not paper.tables:
        raise InputError(f"{main.name} holds no table. {_FORMS}")
    return paper
