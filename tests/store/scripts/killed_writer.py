"""Writes the first argument's record into each other folder in turn, and is killed one step later each time."""

import os
import signal
import sys
from pathlib import Path

from numnlg.store.records.folder import read_record, write_record


def die_after(steps):
    def step(event, arguments):
        nonlocal steps
        if event in ("open", "os.rename", "os.mkdir", "os.rmdir", "os.remove") and (steps := steps - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(step)


record = read_record(Path(sys.argv[1]))
for steps, folder in enumerate(sys.argv[2:]):
    if not os.fork():
        die_after(steps)
        write_record(Path(folder), record)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
