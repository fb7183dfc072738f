"""Training on the accuracy task's 60 texts and predicting 30, as a whole command with its imports. The aim is 30 s.

    python tests/benchmarks/bench_accuracy_task.py [--repeats 3]

The 30 texts are renamed copies of training texts, so the test split is not needed.
"""

import argparse
import csv
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from numnlg.accuracy.box_scores import MODES
from numnlg.datasets.download import ensure_files

TEXTS = 30


def copy_data(folder):
    test_set = folder / "accuracy-task" / "test_set"
    test_set.mkdir(parents=True)
    games, _, box_scores = paths = ensure_files("accuracy-task", ["games.csv", "gsml.csv", "shared_task.jsonl"])
    for path in paths:
        shutil.copyfile(path, test_set.parent / path.name)
    header, *rows = csv.reader(games.read_text("utf-8-sig").splitlines(keepends=True))
    with (test_set / games.name).open("w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([header, *(["T" + row[0][1:], *row[1:]] for row in rows[:TEXTS])])
    (test_set / box_scores.name).write_text(box_scores.read_text("utf-8").replace('"S0', '"T0'), "utf-8")


def predict(folder, mode):
    command = [sys.executable, "-m", "numnlg", "accuracy-task", "predict", "--split", "test", "--mode", mode]
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, env={**os.environ, "NUMNLG_DATA": str(folder)}, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - started, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder:
        copy_data(Path(folder))
        for mode in MODES:
            wall, cpu = min(predict(folder, mode) for _ in range(repeats))
            print(f"{mode:9} {wall:5.1f} s, {cpu:5.1f} s of CPU (best of {repeats})")


if __name__ == "__main__":
    main()
