"""CPU time of the checker: on 135 texts, and as the text and the table grow. Needs the val split."""

import time

from numnlg.accuracy import check
from numnlg.datasets import load_split
from numnlg.tables import Table

TEXT = (
    "System 3 reaches 53.0 F1 on Set 1. Our model outperforms all baselines by 1.0 points on average. "
    "It is the best on every set, and System 2 is comparable to System 1. "
)


def seconds(pairs):
    start = time.process_time()
    for table, text in pairs:
        check(table, text)
    return time.process_time() - start


def table(rows, columns):
    return Table.build(
        row_headers=[*(f"System {row}" for row in range(rows - 1)), "Ours"],
        column_headers=[(f"Set {column}", "F1") for column in range(columns)],
        contents=[[f"{50 + row:.1f}"] * columns for row in range(rows)],
    )


def main():
    examples = load_split("numericnlg", "val").examples[:135]
    print(f"135 val references, with imports: {seconds((each.table, each.reference) for each in examples):.2f} s")
    for name, text in (("sentences", TEXT), ("one endless sentence", TEXT.replace(". ", ", "))):
        for repeats in (10, 30, 90):
            print(f"{len(text) * repeats:>6} characters, {name}: {seconds([(table(10, 6), text * repeats)]):.2f} s")
    for rows, columns in ((100, 10), (400, 10), (1600, 10), (10, 400), (10, 1600)):
        print(f"{rows:>6} x {columns} cells: {seconds([(table(rows, columns), TEXT)]):.2f} s")


if __name__ == "__main__":
    main()
