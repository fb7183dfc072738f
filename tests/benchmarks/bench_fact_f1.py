"""The tables of Fact F1 in docs/metrics.md, as Markdown. Needs the val split, and reads the records in submissions/.

The careful texts are the error-free paragraphs about val tables in JSON Lines files (`id`, `text`, `true`, `false`).
By default they are the checker's sealed ones, about whose tables it has learned nothing.
"""

import re
import sys
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.corpus.samples import read_paragraphs
from numnlg.accuracy.result_tables.corpus.sources import Source, corpus_folder
from numnlg.accuracy.result_tables.fact_f1 import fact_score
from numnlg.accuracy.result_tables.key_facts import races_of
from numnlg.baseline import baseline_class, baseline_names
from numnlg.board import leaderboard
from numnlg.datasets import load_split
from numnlg_baselines.fact_controls import Wording

PRAISE = "Our model outperforms all baselines by a large margin, which demonstrates its effectiveness."
OPPOSITES = (
    "best/worst better/worse highest/lowest higher/lower above/below ahead/behind outperforms/underperforms "
    "beats/trails leads/trails improves/degrades rises/falls raises/lowers largest/smallest strongest/weakest "
    "gain/loss gains/losses more/less increases/decreases"
)
FLIPPED = {a: b for pair in OPPOSITES.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
# Suadaa et al. (2021), Table 4: supported and contradicted facts per text, descriptive plus inferred.
RATED = {
    "template": (1.00 + 0.93, 0.01 + 0.11),
    "t5-copy": (0.04 + 0.78, 0.04 + 0.57),
    "t5": (0.05 + 0.50, 0.07 + 1.10),
    "gpt2": (0.03 + 0.43, 1.28 + 1.94),
}
FAMILIES = {"template": "Template", "t5-copy": "T5 with copy", "t5": "T5", "gpt2": "GPT-2"}

checker = cache(Checker)


@cache
def examined(table, text):
    """The text's score, and how many of its claims are supported and contradicted."""
    found = checker(table).check(text)
    verdicts = [each.finding.verdict for each in found]
    return fact_score(text, found, checker(table).schema), *map(verdicts.count, ("supported", "contradicted"))


def print_table(header, rows):
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print()


def row(title, tables, texts):
    scores = [examined(*pair)[0] for pair in zip(tables, texts, strict=True)]
    means = (fmean(getattr(score, part) for score in scores) for part in ("f1", "precision", "recall"))
    return [title, *(f"{100 * mean:.1f}" for mean in means)]


def corrupted(sample, share):
    """Numbers are moved and directions reversed. A larger share takes in the claims of a smaller one."""

    def wrong(word):
        if word[0][0].isdigit():
            return f"{float(word[0]) * 1.3 + 1:.{len(word[0].partition('.')[2])}f}"
        return FLIPPED.get(word[0].lower(), word[0])

    changes = [
        (start + word.start(), start + word.end(), wrong(word))
        for start, end in sample.true
        for word in re.finditer(r"(?<![\w@.])\d+(?:\.\d+)?|[A-Za-z]+", sample.text[start:end])
        if wrong(word) != word[0]
    ]
    changes = sorted(set(changes))
    Random(0).shuffle(changes)
    text = sample.text
    for start, end, word in sorted(changes[: round(share * len(changes))], reverse=True):
        text = text[:start] + word + text[end:]
    return text


def additions(table):
    """A key fact and its opposite, each one claim, about a measure that is drawn by chance."""
    say = Wording(table)
    race = Random(0).choice(races_of(say.schema) or [None])
    if race is None:
        return "", ""
    first, last = race[0].cell, race[-1].cell
    return tuple(f"{say.system(cell)} is the best on {say.measure(cell)}." for cell in (first, last))


def print_changes(tables, texts_by_title):
    changes = {
        "A true winner is named": lambda table, text: f"{text} {additions(table)[0]}",
        "A false claim is added, caught or not": lambda table, text: f"{text} {additions(table)[1]}",
        "The text is repeated": lambda table, text: f"{text} {text}",
        "Praise is added": lambda table, text: f"{text} {PRAISE}",
        "The caption is added": lambda table, text: f"{text} {table.caption}",
    }
    rows = {title: [] for title in changes}
    caught = []
    for texts in texts_by_title.values():
        for title, change in changes.items():
            pairs = [(examined(t, x), examined(t, change(t, x))) for t, x in zip(tables, texts, strict=True)]
            moves = [(100 * (after[0].f1 - before[0].f1), after[2] > before[2]) for before, after in pairs]
            rows[title].append(f"{fmean(move for move, _ in moves):+.1f}")
            if "false" in title:
                caught.append(f"{fmean([move for move, is_caught in moves if is_caught] or [0]):+.1f}")
    lines = [[title, *cells] for title, cells in rows.items()]
    print_table(["Change", *texts_by_title], [*lines[:2], ["A false claim is added, and caught", *caught], *lines[2:]])


def print_properties(paths):
    split = load_split("numericnlg", "val")
    sources = {example.id: Source(example.table, example.id) for example in split}
    careful = [each for path in paths for each in read_paragraphs(path, sources) if not each.errors]
    tables, texts = [each.table for each in careful], [each.text for each in careful]
    references = {example.table: example.reference for example in split}
    names = ["template", *(name for name in baseline_names() if name.startswith("control-"))]
    outputs = {name: baseline_class(name)(name).generate(tables) for name in names}
    rows = [row(f"`{name}`", tables, each) for name, each in outputs.items()]
    rows += [row("**Careful texts**", tables, texts), row("The references", tables, map(references.get, tables))]
    print(f"On {len(careful)} careful texts and their tables:\n")
    print_table(["Output", "Fact F1", "Precision", "Recall"], sorted(rows, key=lambda each: -float(each[1])))
    print_changes(tables, {"Careful texts": texts, "Template": outputs["template"]})
    shares = (0, 0.1, 0.25, 0.5, 0.75, 1)
    falling = [row("", tables, [corrupted(each, share) for each in careful])[1] for share in shares]
    print_table(["Claims corrupted", *(f"{share:.0%}" for share in shares)], [["Fact F1", *falling]])


def family_of(system):
    model, *parts = system.info.name.split("-")
    return f"{model}-copy" if "copy" in parts else model


def print_records():
    board = leaderboard()
    rows = []
    for family, (right, wrong) in RATED.items():
        scores = [each.system.scores for each in board.entries if each.rank and family_of(each.system) == family]
        if not scores or any(each.get("supported-facts") is None for each in scores):
            sys.exit("The records have no current Fact F1. Run `numnlg rescore --record submissions`.")
        keys = ("supported-facts", "contradicted-facts", "undecided-share", "fact-f1")
        supported, contradicted, undecided, f1 = (fmean(each[key] for each in scores) for key in keys)
        shares = (wrong / (right + wrong), contradicted / (supported + contradicted))
        rows.append([FAMILIES[family], *(f"{100 * share:.0f}" for share in shares), f"{undecided:.0f}", f"{f1:.1f}"])
    print_table(["Family", "Contradicted %, by the raters", "Contradicted %, here", "Undecided %", "Fact F1"], rows)


if __name__ == "__main__":
    print_properties([Path(each) for each in sys.argv[1:]] or [corpus_folder() / "sealed" / "cases.jsonl"])
    print_records()
