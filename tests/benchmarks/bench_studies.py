"""What a rater waits for after each answer, in a validation study of the default size that is almost done.

    python tests/benchmarks/bench_studies.py

Five systems (copies of the val references), 30 tables and 3 scripted raters, in a store of its own.
"""

import os
import statistics
import tempfile
import time

from numnlg import systems
from numnlg.datasets import load_split
from numnlg.store import open_store
from numnlg.studies import create_study, human_results, open_screen, save_answer, study_report

TIMED = 20


def measure(title, work, repeats=1):
    times = []
    for repeat in range(repeats):
        cpu, wall = time.process_time(), time.perf_counter()
        work(repeat)
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    cpu, wall = map(statistics.median, zip(*times, strict=True))
    print(f"{title}: {cpu:.3f} s of CPU, {wall:.3f} s in all")


def accept(key, position):
    found = [finding for finding in open_screen(key, position).findings if finding.is_error]
    marks = [{"start": each.start, "end": each.end, "category": each.category} for each in found]
    save_answer(key, position, {"marks": marks}, 1)


def main():
    split = load_split("numericnlg", "val")
    labels = [systems.submit(split.references, split, name, metrics=["length"]).system.label for name in "abcde"]
    raters = []
    measure("Create", lambda _: raters.extend(create_study("s", "validation", labels, split="val")))
    with open_store():
        for rater in raters:
            progress = open_screen(rater.key).progress
            for position in range(TIMED, progress.total):
                save_answer(rater.key, position, {"marks": []}, 1)
    measure("Save an answer and fetch a screen", lambda position: accept(raters[0].key, position), TIMED)
    measure("Results for the board", lambda _: human_results(split.id), 3)
    measure("Report", lambda _: study_report("s"), 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as none:
        os.environ.update(NUMNLG_HOME=home, NUMNLG_SUBMISSIONS=none)
        main()
