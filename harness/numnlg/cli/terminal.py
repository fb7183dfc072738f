"""Printing. Results go to stdout, everything else to stderr, and users' text is never read as markup."""

import io
import json
import logging
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.measure import Measurement
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from numnlg.errors import Message, NumnlgError, for_command
from numnlg.files.escaping import printable as printable
from numnlg.runtime import progress

_UNLIMITED = 10_000


def use_utf8() -> None:
    """Results are UTF-8, also where Windows would give redirected output a code page that lacks `−` or a name."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(*message: object) -> None:
    """A message for the person, on stderr."""
    print(printable(for_command(*message)), file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, right: Iterable[int] = ()) -> None:
    """A table whose columns `right` are right-aligned. It is never cut to fit the terminal."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    numeric = set(right)
    for index, title in enumerate(header):
        table.add_column(printable(title), justify="right" if index in numeric else "left")
    for row in rows:
        table.add_row(*map(printable, row))
    out = console()
    out.width = Measurement.get(out, out.options.update_width(_UNLIMITED), table).maximum
    out.print(table)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        text = for_command(record.msg)
        if isinstance(record.args, tuple) and record.args:
            text %= tuple(
                for_command(each) if isinstance(each, Message | NumnlgError) else each for each in record.args
            )
        elif record.args:
            text %= record.args
        say("Warning: " if record.levelno >= logging.WARNING else "", text)


class _Bars:
    """Progress bars, on screen only while some work is unfinished."""

    def __init__(self) -> None:
        columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
        self._bars = Progress(
            *columns, TimeRemainingColumn(), console=console(stderr=True), transient=True, redirect_stdout=False
        )
        self._tasks: dict[str, TaskID] = {}

    def __call__(self, task: str, done: float, total: float) -> None:
        if task not in self._tasks:
            self._bars.start()
            self._tasks[task] = self._bars.add_task(task)
        self._bars.update(self._tasks[task], completed=done, total=total or None)
        if done == total:
            self._bars.remove_task(self._tasks.pop(task))
        if not self._tasks:
            self.close()

    def close(self) -> None:
        if self._bars.live.is_started:
            self._bars.stop()


class _Lines:
    """Progress for a log file: a line now and then, and none for quick work."""

    _EVERY_SECONDS = 10

    def __init__(self) -> None:
        self._started: dict[str, tuple[float, float]] = {}
        self._last = time.monotonic()

    def __call__(self, task: str, done: float, total: float) -> None:
        now = time.monotonic()
        since, first = self._started.setdefault(task, (now, done))
        if done == total:
            del self._started[task]
        elif first < done < total and now - max(self._last, since) >= self._EVERY_SECONDS:
            self._last = now
            say(f"{task}: {done / total:.0%}, {(now - since) * (total - done) / (done - first):.0f} s left")

    def close(self) -> None:
        self._started.clear()


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's progress and warnings on stderr."""
    logs = [logging.getLogger(name) for name in ("numnlg", "numnlg_baselines")]
    handler = _Warnings()
    display = _Bars() if sys.stderr.isatty() else _Lines()
    for log in logs:
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        log.propagate = False
    try:
        with progress.listening(display):
            yield
    finally:
        display.close()
        for log in logs:
            log.removeHandler(handler)
            log.propagate = True
