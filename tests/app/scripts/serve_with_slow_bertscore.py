"""`numnlg app`, with a stand-in for BERTScore that takes as long as the file named by the first argument exists."""

import sys
import time
from pathlib import Path

from numnlg import cli
from numnlg.metrics.bertscore import BertScore
from numnlg.runtime import progress

busy = Path(sys.argv[1])


def statistics(self, outputs, examples):
    while busy.exists():
        progress.report("Standing in", 1, 2)
        time.sleep(0.1)
    return [{"bertscore": 88.25, "cut": 0} for _ in outputs]


BertScore.statistics, BertScore.provenance = statistics, lambda self: {}
cli.main(["app", "--dataset", "sample", "--no-browser", *sys.argv[2:]])
