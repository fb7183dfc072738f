"""Flags for outputs that went wrong."""

import pytest

from numnlg import leaderboard, submit
from numnlg.outputs import align_outputs

TEXTS = [f"System {n} is best, by far." for n in range(10)]
FAULTS = {
    "sound": (TEXTS, ()),
    "empty": (["", "", *TEXTS[2:]], ("empty outputs",)),
    "stored with None": (["None", *TEXTS[1:]], ("empty outputs",)),
    "identical": (["The request failed."] * 2 + TEXTS[2:], ("identical outputs",)),
    "tokenised": ([f"system {n} is best , by far ." for n in range(10)], ("pre-tokenised",)),
}


def flags(name):
    return next(entry.flags for entry in leaderboard("sample").entries if entry.system.label == name)


@pytest.mark.parametrize("name", FAULTS)
def test_the_flag_needs_no_score_that_an_older_system_lacks(name, sample):
    texts, expected = FAULTS[name]
    submit(align_outputs(texts, sample, raw=True), sample, name, metrics=["bleu"])
    assert flags(name) == expected
