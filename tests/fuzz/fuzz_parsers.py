"""Feed the parsers damaged input for a bounded time, and report crashes, broken promises and slow cases.

    python tests/fuzz/fuzz_parsers.py [TARGET ...] [--seconds 120] [--seed 0] [--out FOLDER]

Not part of CI. It exits with 1 if it found anything, and saves the shortest input for each fault: keep those as tests.
"""

import argparse
import csv
import io
import json
import logging
import math
import random
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

import openpyxl

from numnlg import limits
from numnlg.datasets import load_split
from numnlg.errors import InputError
from numnlg.files.grid import find_header, read_grid
from numnlg.outputs import clean_output, read_outputs, to_jsonl
from numnlg.tables.cell import parse_cell
from numnlg.tables.reading import read_table
from numnlg.text.sentences import sentence_spans
from numnlg.text.tokens import tokenise

SLOW_SECONDS = 1
SPLIT = load_split("sample", "test")
PIECES = [
    *"\"',;|\t\n\r :[]{}()<>*_`$#&%\\-+.019e±−†²٣İß\x00\x0c\x85\xa0\u0301\u2028\ufeff😀",
    *(
        "null",
        "NaN",
        "1e999",
        "\\ud800",
        "id",
        "output",
        "sep=",
        "```",
        "<think>",
        "</think>",
        "et al.",
        "|---|",
        "\\\\",
    ),
    *("\\multicolumn{9}{c}{a}", "\\caption{", SPLIT.ids[0]),
]


def delimited(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue().encode()


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def grids(rows):
    return [*(delimited(rows, delimiter) for delimiter in ",;\t"), workbook(rows)]


def output_files():
    pairs = [(id, 'Ours, "big", gets 85.3.') for id in SPLIT.ids[:3]]
    objects = [{"id": id, "output": text} for id, text in pairs]
    columns = {"id": SPLIT.ids[:2], "output": ["a", "b"]}
    shapes = [objects, dict(pairs), pairs, {"outputs": objects}, columns, ["a"] * len(SPLIT)]
    texts = [*map(json.dumps, shapes), "\n".join(map(json.dumps, objects)), "Ours wins.\n" * len(SPLIT)]
    return [*(text.encode() for text in texts), *grids([("id", "output"), *pairs]), *grids(pairs)]


TABLES = [
    *grids([["Table 1: Results"], ["", "Dev", ""], ["Model", "P", "R"], ["Base", 80.1, "-"], ["Ours", "82.4*", 7]]),
    b"Table 1: Results\n\n| Model | F1 |\n|---|--:|\n| Base | 80.1 |\n| Ours | **82.4** |\n",
    b"\\caption{A}\\begin{tabular}{lc}\nModel & $F_1$ \\\\ \\hline\nOurs & \\textbf{82.4} \\\\\n\\end{tabular}",
]
CELLS = [cell.text.encode() for table in SPLIT.tables for cell in table.cells()]
PROSE = [
    *(text.encode() for text in SPLIT.references),
    b"<think>a</think> Sure! Here is a summary:\n## A\n- **Ours** has $F_{1} \\pm 2$ [a](https://example.org).",
]


def check_outputs(content):
    for name in ("o.txt", "o.csv", "o.json"):
        try:
            outputs = read_outputs(content, SPLIT, name=name, partial=True)
        except InputError as error:
            assert name in str(error) and len(str(error).encode()) < 20_000, "a message without the file, or too long"
            continue
        again = read_outputs(to_jsonl(outputs.ids, outputs.texts).encode(), SPLIT, partial=True)
        assert (again.ids, again.texts) == (outputs.ids, outputs.texts), "stored outputs read back differently"


def check_grid(content):
    rows = read_grid(content, "grid")
    assert [row.line for row in rows] == sorted({row.line for row in rows}), "lines out of order"
    assert find_header(rows) in (None, *range(len(rows))), "no such row"


def check_table(content):
    table = read_table(content)
    assert all(len(row) == len(table.column_headers) for row in table.rows), "the table is not square"


def check_cell(text):
    cell = parse_cell(text)
    numbers = [cell.value, cell.spread, *cell.further]
    assert all(number is None or math.isfinite(number) for number in numbers), "a number is not finite"
    assert cell.decimals >= 0


def check_tokens(text):
    assert "".join(tokenise(text)) == "".join(text.lower().replace("−", "-").split()), "characters were lost"


def check_sentences(text):
    pieces = "".join(text[start:end] for start, end in sentence_spans(text))
    assert "".join(pieces.split()) == "".join(text.split()), "characters were lost or repeated"


def check_cleaning(text):
    assert len(clean_output(text)) <= len(text), "cleaning added text"


def on_text(check):
    return lambda content: check(content.decode(errors="replace")[: limits.OUTPUT_LENGTH.most])


TARGETS = {
    "outputs": (check_outputs, output_files()),
    "grid": (check_grid, TABLES),
    "table": (check_table, TABLES),
    "cell": (on_text(check_cell), CELLS),
    "tokens": (on_text(check_tokens), PROSE),
    "sentences": (on_text(check_sentences), PROSE),
    "cleaning": (on_text(check_cleaning), PROSE),
}


def mutated(content, rng):
    if content.startswith(b"PK") and rng.random() < 0.9:
        return mutated_workbook(content, rng)
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(content))
        end = start + rng.choice([0, 0, 1, 2, 8, 40, len(content)])
        elsewhere = rng.randint(0, len(content))
        piece = rng.choice([b"", rng.randbytes(1), content[elsewhere:][:12], *[rng.choice(PIECES).encode()] * 4])
        # A long run of one piece is what shows a quadratic pattern.
        content = content[:start] + piece * rng.choices([1, 2, 400, 20_000], [90, 6, 3, 1])[0] + content[end:]
    return content


def mutated_workbook(content, rng):
    """Damage inside the archive, where the checksums would otherwise catch everything."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        chosen = rng.choice([name for name in old.namelist() if name.startswith("xl/") and "theme" not in name])
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name), rng) if name == chosen else old.read(name))
    return file.getvalue()


class TooSlow(BaseException):
    """Not an Exception, so that no parser can take it for bad input."""


def interrupt(*_):
    raise TooSlow(f"more than {SLOW_SECONDS} s of processor time")


def fault_of(check, content):
    """Where and how the check fails, or None."""
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
        check(content)
    except InputError:
        pass
    except (Exception, TooSlow) as error:
        frame = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name != "interrupt"][-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {str(error)[:60]}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def fuzz(target, seconds, seed):
    """How many inputs were tried, and the shortest input for each fault."""
    check, seeds = TARGETS[target]
    rng, faults, tried = random.Random(seed), {}, 0
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        content = mutated(rng.choice(seeds), rng)
        tried += 1
        if fault := fault_of(check, content):
            faults[fault] = min(faults.get(fault, content), content, key=len)
    return tried, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; default: all")
    parser.add_argument("--seconds", type=float, default=120, help="processor time, shared among the targets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="where to save failing inputs; default: a temporary folder")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")
    logging.disable()
    signal.signal(signal.SIGVTALRM, interrupt)
    targets, found = options.targets or list(TARGETS), 0
    for target in targets:
        tried, faults = fuzz(target, options.seconds / len(targets), options.seed)
        print(f"{target}: {tried:,} inputs, {len(faults)} faults", flush=True)
        for fault, content in faults.items():
            found += 1
            options.out = options.out or Path(tempfile.mkdtemp(prefix="numnlg-fuzz-"))
            options.out.mkdir(parents=True, exist_ok=True)
            (path := options.out / f"{target}-{found}").write_bytes(content)
            print(f"  {fault}\n    {path}: {content[:120]!r}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
