"""Uses the store while something goes wrong. The arguments are the name of a function here, and its arguments."""

import os
import resource
import signal
import sys
from pathlib import Path

import duckdb

import numnlg
from numnlg.store import backup, open_store, results, schema


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def submit(name):
    sample = numnlg.load_split("sample")
    numnlg.submit(sample.references, sample, name, metrics=["rouge-l"])


def restore(file):
    backup.restore(Path(file), replace=True)


def killed_creating(name):
    schema.initialise = die
    submit(name)


def killed_submitting(name):
    results.now = die
    submit(name)


def killed_migrating(migrations):
    schema._MIGRATIONS = Path(migrations)
    duckdb.DuckDBPyConnection.commit = die
    with open_store():
        pass


def submit_to_full_disk(name):
    # Past this limit a write fails as it does on a full disk, and the test needs no file system of its own.
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    submit(name)


globals()[sys.argv[1]](*sys.argv[2:])
