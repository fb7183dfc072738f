"""`numnlg app`, with a stand-in for BERTScore that takes until the file named by the argument appears."""

import sys
import time
from pathlib import Path

from numnlg import cli
from numnlg.metrics.bertscore import BertScore
from numnlg.runtime import progress

release = Path(sys.argv[1])


def statistics(self, outputs, examples):
    while not release.exists():
        progress.report("Standing in", 1, 2)
        time.sleep(0.1)
    return [{"bertscore": 88.25, "cut": 0} for _ in outputs]


BertScore.statistics, BertScore.provenance = statistics, lambda self: {}
cli.main(["app", "--dataset", "sample", "--port", "0", "--no-browser"])
