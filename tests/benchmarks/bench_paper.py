"""The time of `numnlg check` on an invented LaTeX paper of about 30 pages and 15 tables, start-up included."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SYSTEMS = [
    "Larch",
    "Rowan",
    "Sorrel",
    "Tern",
    "Plover",
    "Kestrel",
    "Alder",
    "Hazel",
    "Finch",
    "Heron",
    "Wren",
    r"\ours",
]
SETS = ["News", "Forum", "Legal", "Trivia"]
FILLER = (
    r"Following \citet{novak2020dense}, we encode each passage with $d=768$ dimensions and train for 10 epochs, "
    r"which keeps the \emph{cost} of one update below that of earlier work~\citep{ito2021fusion}. "
)


def section(number, draw, sentences):
    """Two pages: a table, three paragraphs of that many sentences about it, and six that are not."""
    scores = {system: [f"{draw.uniform(40, 80):.1f}" for _ in range(2 * len(SETS))] for system in SYSTEMS}
    rows = (" & ".join([system, *(rf"{each}$_{{\pm 0.3}}$" for each in row)]) for system, row in scores.items())
    groups = " & ".join(rf"\multicolumn{{2}}{{c}}{{{name}}}" for name in SETS)
    table = (
        rf"\begin{{table}}\caption{{Results.}}\label{{tab:{number}}}"
        rf"\begin{{tabular}}{{lcccccccc}}\toprule & {groups} \\"
        + "\nModel" + " & EM & F1" * len(SETS) + " \\\\\\midrule\n" + " \\\\\n".join(rows) + r"\end{tabular}\end{table}"
    )  # fmt: skip

    def claims():
        one, other = draw.sample(SYSTEMS[:-1], 2)
        place = draw.randrange(len(SETS))
        return (
            f"On {SETS[place]}, {one} reaches {scores[one][2 * place + 1]} F1, and {other} obtains an EM of "
            rf"{scores[other][2 * place]}. \ours outperforms {one} on {SETS[place]}, and has the highest F1 overall. "
        )

    about = [
        rf"\Cref{{tab:{number}}} shows the results. " + "".join(claims() for _ in range(sentences // 2))
        for _ in range(3)
    ]
    return "\n\n".join([rf"\section{{Part {number}}}", table, *about, *[FILLER * 6] * 6])


def measure(sentences):
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        sizes = [Path(folder, f"part{number}.tex").write_text(section(number, draw, sentences)) for number in range(15)]
        inputs = "".join(f"\\input{{part{number}}}\n" for number in range(15))
        paper = Path(folder, "main.tex")
        paper.write_text(rf"\newcommand{{\ours}}{{Quill\xspace}}\begin{{document}}{inputs}\end{{document}}")
        start, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = subprocess.run(
            [sys.executable, "-m", "numnlg", "check", paper, "--json"], capture_output=True, check=True
        )
        seconds = time.perf_counter() - start
    result, used = json.loads(run.stdout), resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{sum(sizes):,} characters, {len(result['tables'])} tables, {len(result['findings'])} findings")
    print(f"{seconds:.1f} s, {sum(used[:2]) - before:.1f} s of CPU, {used.ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    for sentences in (4, 10):
        measure(sentences)
