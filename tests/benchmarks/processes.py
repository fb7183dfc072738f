"""Timing whole processes, for the benchmarks."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    stdout: str


def python(*arguments, **environment):
    """Run Python to its end, and return its wall time, peak memory and output."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        variables = os.environ | {name: str(value) for name, value in environment.items()}
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=out, stderr=err, env=variables)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if status:
            sys.exit(err.read())
        return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), out.read())


def numnlg(*arguments, **environment):
    return python("-m", "numnlg", *arguments, **environment)
