"""From a path to bytes, and from bytes to text, whichever program saved them."""

import json
import logging
import re
from pathlib import Path

from numnlg import limits
from numnlg.errors import InputError

log = logging.getLogger(__name__)

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"PAR1\x15": "a Parquet file",
    b"\x80\x04\x95": "a pickle",
    b"\x80\x05\x95": "a pickle",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"{\\rtf": "a rich text document",
}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"\s*+```\w*+ *+\n")
_SAMPLE = 4096
_CURE = "Save it as UTF-8 text."


def read_bytes(path: Path | str) -> bytes:
    """The content of a user's file. A pipe, such as /dev/stdin, works too."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(limits.FILE_SIZE.most + 1)
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}. Check the path.") from error
    except IsADirectoryError as error:
        raise InputError(f"{path} is a folder. Give the path of a file.") from error
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{str(path)[:200]} cannot be read: {cause}. Check the path and its permissions.") from error
    limits.FILE_SIZE.check(len(content), str(path))
    return content


def _encoding(content: bytes) -> str:
    # Not charset-normalizer: even held to these encodings, it takes some valid UTF-8 that is rich in symbols for 1252.
    encoding = json.detect_encoding(content)
    # UTF-8 with a damaged byte still has more sound characters beyond ASCII than unsound ones. Windows-1252 has not.
    sound = content.decode("utf-8", "ignore")
    is_windows = len(content) - len(sound.encode()) > len(sound) - len(sound.encode("ascii", "ignore"))
    return "cp1252" if encoding == "utf-8" and is_windows else encoding


def unify_line_ends(text: str) -> str:
    # Python's csv module on Windows ends rows with \r\r\n unless told otherwise.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes, name: str, *, keep_line_ends: bool = False) -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252 bytes, with no BOM, and `\\n` at every line end.

    Split it with `split("\\n")`: `splitlines` also breaks at characters that belong inside a line. With
    `keep_line_ends`, they stay as they are, so that offsets index the file.

    >>> decode("a ± b\\r\\n".encode("utf-16"), "notes.txt")
    'a ± b\\n'
    """
    limits.FILE_SIZE.check(len(content), name)
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise InputError(f"{name} is {kind}, not plain text. {_CURE}")
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "ignore").count("\n") + 1
        kind = encoding.upper().removesuffix("-SIG")
        raise InputError(f"{name}, line {line}: a byte is not valid {kind}. {_CURE}") from error
    if len(_CONTROLS.findall(text, 0, _SAMPLE)) > max(4, min(len(text), _SAMPLE) / 20):
        raise InputError(f"{name} holds binary data, not text. {_CURE}")
    if encoding == "cp1252":
        log.warning("%s is not UTF-8, so it was read as Windows-1252. If that is wrong, save it as UTF-8.", name)
    text = text.lstrip("\ufeff")
    unified = unify_line_ends(text)
    limits.FILE_LINES.check(unified.count("\n"), name)
    return text if keep_line_ends else unified


def without_fence(text: str) -> str:
    """Data without the Markdown code fence that came with it from a chat. Every line keeps its number."""
    body = text.rstrip()
    if (opening := _FENCE.match(text)) and body.endswith("\n```"):
        return "\n" * opening[0].count("\n") + body[opening.end() :].removesuffix("```")
    return text


def read_text(path: Path | str) -> str:
    """A user's text file, as `decode` gives it."""
    return decode(read_bytes(path), str(path))
