"""Finding WordNet 3.0 for METEOR: NLTK's copy, the system's, or a download."""

import hashlib
import io
import logging
import os
import sys
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from numnlg.datasets.sources import published_url
from numnlg.errors import UnavailableError
from numnlg.files.atomic import replacing
from numnlg.metrics.wordnet import FILES, WordNet
from numnlg.runtime import settings

_ARCHIVE = "nltk/nltk_data/444941def3726b7d12605b5cfdbf2f906af152a9/packages/corpora/wordnet.zip"
# Of the files inside, joined in the order of FILES. conda-forge's nltk_data 2022.05.27 is that commit, unpacked.
_SHA256 = "841dfa40450b15937eff30c29f0675b5b07428857410e1d484f640d6543d8ee8"
# In bytes, in the same order.
_SIZES = (4786655, 15300280, 38301, 523980, 2772517, 38033, 824127, 3155426, 23019, 162816, 516696, 85)
_SYSTEM_FOLDERS = ("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict")
_NLTK_PARENTS = ("~", "~/AppData/Roaming", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib", "/usr/share", "/usr/local/share")  # fmt: skip  # noqa: E501

log = logging.getLogger(__name__)


def _downloaded() -> Path:
    return settings.home() / "wordnet.zip"


def _cure() -> str:
    return (
        f"Save {published_url(_ARCHIVE)} as wordnet.zip in NUMNLG_HOME, or install the system's "
        f"(Debian: apt-get install wordnet-base).\nNUMNLG_HOME is {settings.home()}."
    )


def _copies() -> Iterator[tuple[Path, str]]:
    """Each archive or folder on this machine, and whose it is."""
    if _downloaded().is_file():
        yield _downloaded(), "NLTK's"
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    for folder in (*named, *(f"{parent}/nltk_data" for parent in _NLTK_PARENTS)):
        corpora = Path(os.path.expanduser(folder)) / "corpora"  # noqa: PTH111 (pathlib raises where there is no home)
        yield from (
            (corpora / name, "NLTK's") for name in ("wordnet", "wordnet.zip") if os.access(corpora / name, os.R_OK)
        )
    for folder in filter(None, (os.environ.get("WNSEARCHDIR"), *_SYSTEM_FOLDERS)):
        if os.access(Path(folder) / "data.noun", os.R_OK):
            yield Path(folder), "the system's"


def _unpack(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {file: archive.read(f"wordnet/{file}") for file in FILES}


def _checksum(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files[file] for file in FILES)).hexdigest()


def _is_published(content: bytes) -> bool:
    try:
        return _checksum(_unpack(content)) == _SHA256
    except Exception:  # A damaged archive raises anything from KeyError to zlib.error.
        return False


def _download() -> Path:
    from numnlg.runtime.transfer import DownloadError, download

    log.info("Downloading WordNet (11 MB, once) for METEOR.")
    try:
        content = download(published_url(_ARCHIVE), _is_published)
    except DownloadError as error:
        raise UnavailableError(
            f"METEOR needs WordNet, which is not here and could not be downloaded: {error}. {_cure()}"
        ) from error
    with replacing(_downloaded()) as temporary:
        temporary.write_bytes(content)
    return _downloaded()


def read_files(copy: Path) -> dict[str, bytes]:
    """The content of each of `FILES`, from a folder or from NLTK's archive."""
    return {file: (copy / file).read_bytes() for file in FILES} if copy.is_dir() else _unpack(copy.read_bytes())


def _is_whole(files: dict[str, bytes]) -> bool:
    """Distributions patch a few entries, so no checksum fits all copies. A file that is cut short shows in its size."""
    return all(abs(len(files[file]) - size) <= size / 1000 for file, size in zip(FILES, _SIZES, strict=True))


def find_wordnet() -> tuple[Path, str]:
    """The archive or folder to read, and whose it is. It is downloaded if this machine has none."""
    return next(_copies(), None) or (_download(), "NLTK's")


@cache
def load_wordnet() -> WordNet:
    copy, origin = find_wordnet()
    try:
        files = read_files(copy)
        if b"WordNet 3.0 Copyright" not in files["data.adj"][:2000]:
            raise ValueError("it is not version 3.0, on which METEOR is defined")
        if not _is_whole(files):
            raise ValueError("a file is incomplete")
        return WordNet(files, origin)
    except Exception as error:  # As above.
        raise UnavailableError(
            f"This machine's WordNet is damaged, or is not version 3.0. {_cure()}\nThe copy is {copy}: {error}."
        ) from error
