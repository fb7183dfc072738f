"""What a run records about its circumstances."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata


def library_versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in ("torch", "transformers", "tokenizers")}


@contextmanager
def stopwatch() -> Iterator[dict[str, float]]:
    """A dictionary that gets the block's wall time, and its CPU time, which other work on the machine inflates less."""
    times: dict[str, float] = {}
    started, cpu_started = time.monotonic(), time.process_time()
    yield times
    times.update(seconds=round(time.monotonic() - started, 1), cpu_seconds=round(time.process_time() - cpu_started, 1))
