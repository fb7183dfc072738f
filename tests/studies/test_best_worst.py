import json
from collections import Counter

import pytest

from numnlg.studies import export_study, study_report


def rater(grammaticality, coherence, conciseness):
    """Each criterion is an order of the systems' first letters, best first."""
    orders = {"grammaticality": grammaticality, "coherence": coherence, "conciseness": conciseness}

    def decide(screen):
        a, b = (text[0] for text in screen.texts)
        return {criterion: "a" if order.index(a) < order.index(b) else "b" for criterion, order in orders.items()}

    return decide


@pytest.fixture
def three(submit):
    return [submit(name, f"{name[0].upper()} {{n}}.").label for name in ("xena", "yuri", "zoe")]


def test_a_whole_study_gives_the_papers_table_5(three, create, play, alpha_by_definition):
    keys = create("best-worst", three)
    screens = play(keys["ann"], rater("XYZ", "XYZ", "XYZ"))
    play(keys["bo"], rater("XYZ", "YXZ", "YZX"))
    play(keys["cy"], rater("XYZ", "XZY", "ZXY"))
    assert Counter("".join(sorted(text[0] for text in each.texts)) for each in screens) == {"XY": 2, "XZ": 2, "YZ": 2}

    figures = study_report("s").figures
    scores = {name: list(each["scores"].values()) for name, each in figures["systems"].items()}
    assert scores == {
        "xena": pytest.approx([100, 100 * (5 - 1) / 6, 0]),
        "yuri": pytest.approx([0, 0, 0]),
        "zoe": pytest.approx([-100, 100 * (1 - 5) / 6, 0]),
    }
    xena = figures["systems"]["xena"]
    assert (xena["texts"], xena["raters"], xena["ratings"]) == (2, 3, 12)
    assert xena["majority"]["conciseness"] == {"won": 2, "tied": 0, "lost": 2}
    assert figures["agreement"]["alpha_grammaticality"] == 1
    coherence = alpha_by_definition(2 * ["101", "111", "110", "010", "000", "001"])
    assert figures["agreement"]["alpha_coherence"] == pytest.approx(coherence)

    for row in map(json.loads, export_study("s", "jsonl", rater="ann").splitlines()):
        assert row[f"system_{row['coherence']}"] == min(row["system_a"], row["system_b"])


def test_two_raters_who_disagree_tie(three, create, play):
    keys = create("best-worst", three[:2], panel=["ann", "bo"], tables=1)
    play(keys["ann"], rater("XY", "XY", "XY"))
    play(keys["bo"], rater("XY", "YX", "XY"))
    assert " ".join(study_report("s").sheets[0].rows[0]) == "xena 100.00 0.00 100.00 1/0/0 0/1/0 1/0/0 1 2 2"
    settled = map(json.loads, export_study("s", "jsonl", "settled").splitlines())
    assert [(row["winner"], row["tie"]) for row in settled] == [("xena", False), (None, True), ("xena", False)]
