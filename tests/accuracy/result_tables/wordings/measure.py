"""Counts the verdicts on invented tables with model-written, model-labelled claims: `+` true, `-` false.

The rules were revised with `studied.md` in view. Only totals are printed, so that `sealed.md` stays unstudied.
"""

import re
from collections import Counter
from pathlib import Path

from numnlg.accuracy import check
from numnlg.tables.reading import read_table

CLAIM = re.compile(r"^([-+]) (.*)", re.MULTILINE)
VERDICTS = ("contradicted", "supported", "undecided")


def verdicts(path):
    for section in re.split(r"^## .*\n", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        table = read_table(CLAIM.sub("", section))
        for label, text in CLAIM.findall(section):
            found = {finding.verdict for finding in check(table, text)}
            yield label, next((verdict for verdict in VERDICTS if verdict in found), "undecided")


if __name__ == "__main__":
    for name in ("studied", "sealed"):
        counts = Counter(verdicts(Path(__file__).with_name(f"{name}.md")))
        for label, truth in (("+", "true"), ("-", "false")):
            print(f"{name}, {truth} claims:", ", ".join(f"{counts[label, each]} {each}" for each in VERDICTS))
