"""Finding damage anywhere in a DuckDB file.

DuckDB tests a block's checksum only when it reads the block, and no statement reads them all. So they are
tested here too, in the storage format that `connection` pins.
"""

from pathlib import Path

import numpy as np

from numnlg.store.connection import connect

_HEADERS, _HEADER, _BLOCK = 3, 4096, 256 * 1024


def _holds(block: bytes) -> bool:
    words = np.frombuffer(block, "<u8")
    return bool(words[0] == np.bitwise_xor.reduce(words[1:] * np.uint64(0xBF58476D1CE4E5B9), initial=5381))


def is_intact(path: Path) -> bool:
    """Whether every block is as it was written, and enough are there. `NumnlgError` if DuckDB cannot open the file."""
    if path.stat().st_size < _HEADERS * _HEADER:
        return False
    written = 0
    with path.open("rb") as file:
        if not all(_holds(file.read(_HEADER)) for _ in range(_HEADERS)):
            return False
        # A free block may be blank, or cut from the end.
        while len(block := file.read(_BLOCK)) == _BLOCK:
            if _holds(block):
                written += 1
            elif block.strip(b"\0"):
                return False
    with connect(path) as connection:
        [(used,)] = connection.execute("SELECT used_blocks FROM pragma_database_size()").fetchall()
    return bool(written >= used)
