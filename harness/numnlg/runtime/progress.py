"""Progress of long work. The library reports it; the command line and the app choose how to show it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Listener = Callable[[str, float, float], None]
"""Called with what is being done, how much of it is done, and the total."""

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the progress of all work in this block, on this thread, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, done: float, total: float) -> None:
    if listener := _listener.get():
        listener(task, done, total)


def track(items: Sequence[T], task: str) -> Iterator[T]:
    """Yield the items, reporting progress after each."""
    report(task, 0, len(items))
    for done, item in enumerate(items, 1):
        yield item
        report(task, done, len(items))
