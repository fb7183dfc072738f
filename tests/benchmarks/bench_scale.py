"""Time and peak memory at the usual size and at ten times that, as whole processes. Needs the test split.

With --bertscore it measures scoring with BERTScore instead, which takes minutes on a CPU. The first of those two runs
also embeds the references.
"""

import json
import os
import random
import sys
import tempfile
from pathlib import Path

from processes import numnlg

from numnlg import load_split, submit
from numnlg.datasets.loading import split_paths
from numnlg_baselines.template import Template

QUICK = "bleu,rouge-l,meteor,parent,accuracy"
TEST = load_split()
TABLES, DESCRIPTIONS = (json.loads(path.read_bytes()) for path in split_paths("numericnlg", "test"))
OUTPUTS = Template("template").generate(TEST.tables)


def score(folder, tables, descriptions, outputs, metrics):
    (folder / "numericnlg").mkdir(parents=True)
    for name, content in (("table_test", tables), ("table_desc_test", descriptions), ("../outputs", outputs)):
        (folder / "numericnlg" / f"{name}.json").write_text(json.dumps(content))
    home = folder.parent / "shared-home"
    return numnlg("score", folder / "outputs.json", "--metrics", metrics, NUMNLG_DATA=folder, NUMNLG_HOME=home)


def examples(folder, factor, metrics=QUICK):
    """The test split several times over, with outputs that differ, so that no cached score serves."""

    def copies(entries):
        return [{**each, "table_id_paper": f"{n}-{each['table_id_paper']}"} for n in range(factor) for each in entries]

    outputs = [f"{output} run {factor}-{n}." for n in range(factor) for output in OUTPUTS]
    return score(folder, copies(TABLES), copies(DESCRIPTIONS), outputs, metrics)


def examples_with_bertscore(folder, factor):
    return examples(folder, factor, f"{QUICK},bertscore")


def cells(folder, factor, targets=("Net1",)):
    """Twenty tables of ten columns."""
    generator = random.Random(0)
    rows = [["Model", f"Net{number}"] for number in range(20 * factor)]
    shape = {"row_headers": rows, "column_headers": [[f"Set{n}"] for n in range(10)], "target_entity": targets}
    shape |= {"metrics_loc": "column", "metrics_type": ["F1"] * 10}
    tables = [
        {**table, **shape, "contents": [[f"{generator.uniform(0, 99):.1f}" for _ in range(10)] for _ in rows]}
        for table in TABLES[:20]
    ]
    return score(folder, tables, DESCRIPTIONS, ["Net1 beats all other models, and gets 50.1 F1 on Set3."] * 20, QUICK)


def cells_half_targeted(folder, factor):
    """The most pairs of a target and a non-target that a table can have."""
    return cells(folder, factor, [f"Net{number}" for number in range(1, 20 * factor, 2)])


def systems(folder, factor):
    """Systems that keep different shares of the references' words, so that there are many rank groups."""
    generator = random.Random(0)
    os.environ |= {"NUMNLG_HOME": str(folder), "NUMNLG_SUBMISSIONS": str(folder / "none")}
    for number in range(20 * factor):
        share = generator.uniform(0.1, 0.4)
        outputs = [" ".join(w for w in text.split() if generator.random() < share) or "-" for text in TEST.references]
        submit(outputs, TEST, f"system-{number}", metrics=["rouge-l"])
    return numnlg("leaderboard")


jobs = {
    "score, 135 examples": examples,
    "score, 20 tables of 200 cells with one targeted row": cells,
    "score, 20 tables of 200 cells with half the rows targeted": cells_half_targeted,
    "leaderboard, 20 systems": systems,
}
if "--bertscore" in sys.argv:
    jobs = {"score with BERTScore, 135 examples": examples_with_bertscore}
with tempfile.TemporaryDirectory() as scratch:
    for title, job in jobs.items():
        usual, large = (job(Path(scratch, f"{job.__name__}-{factor}"), factor) for factor in (1, 10))
        print(
            f"{title}: {usual.seconds:.1f} s, {usual.megabytes:.0f} MB; ten times that: "
            f"{large.seconds:.1f} s, {large.megabytes:.0f} MB",
            flush=True,
        )
