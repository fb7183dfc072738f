"""Finding WordNet 3.0 for METEOR: NLTK's copy, the system's, or a download."""

import io
import logging
import os
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from numnlg.errors import UnavailableError

_SYSTEM_FOLDERS = ("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict")
_LEXICOGRAPHER_FILES = 45
# In a process of its own, because `nltk.download` has no timeout, and it reports failure only by returning False.
_DOWNLOAD = "import socket, sys, nltk; socket.setdefaulttimeout(5); sys.exit(not nltk.download('wordnet', quiet=True))"
_DOWNLOAD_SECONDS = 90
_CURE = (
    "Run `python -m nltk.downloader wordnet` on a machine with a network and copy ~/nltk_data here, "
    "or install the system's (Debian: apt-get install wordnet-base wordnet-sense-index)."
)

log = logging.getLogger(__name__)


class _Reader(WordNetCorpusReader):
    """Reads the English WordNet alone, also where it is packaged without the files that NLTK adds."""

    def open(self, file: str) -> Any:
        if file == "lexnames":  # Debian leaves it out, and METEOR never asks for the names.
            return io.StringIO("".join(f"{index} unnamed 0\n" for index in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def _locate() -> Any:
    for resource in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    for folder in filter(None, (os.environ.get("WNSEARCHDIR"), *_SYSTEM_FOLDERS)):
        if (Path(folder) / "data.noun").is_file():
            nltk.data.path.append(folder)  # NLTK refuses to read outside its search path.
            return folder
    return None


def _download() -> None:
    log.info("Downloading WordNet (11 MB) for METEOR.")
    try:
        subprocess.run([sys.executable, "-c", _DOWNLOAD], capture_output=True, timeout=_DOWNLOAD_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise UnavailableError(
            f"METEOR needs WordNet, which is not here and could not be downloaded. {_CURE}"
        ) from error


@cache
def load_wordnet() -> WordNetCorpusReader:
    try:
        if _locate() is None:
            _download()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message="The multilingual functions")
            reader = _Reader(_locate(), omw_reader=None)
        version = reader.get_version()
    except UnavailableError:
        raise
    except Exception as error:  # A damaged copy fails in as many ways as NLTK has readers.
        raise UnavailableError(f"This machine's WordNet cannot be read. Delete it. {_CURE}\n{error}") from error
    if version != "3.0":
        raise UnavailableError(f"METEOR is defined on WordNet 3.0, not {version}. {_CURE}\nIt is in {reader.root}.")
    return reader


def wordnet_origin() -> str:
    return "3.0, NLTK's" if "corpora" in str(load_wordnet().root) else "3.0, the system's"
