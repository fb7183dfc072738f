import math

import numpy as np
import pytest

from numnlg.datasets import Example
from numnlg.metrics.accuracy import Accuracy
from numnlg.tables.reading import read_table

TABLE = read_table("Table 1: Results\nModel,F1,Recall\nAlpha,80.1,70.0\nBeta,81.0,71.5\nOurs,82.4,73.2")
REFERENCE = "Our model outperforms Beta in F1. It reaches 82.4 F1."


def scores(*outputs, references=None):
    examples = [Example(str(i), TABLE, text, text) for i, text in enumerate(references or [REFERENCE] * len(outputs))]
    statistics = Accuracy().statistics(outputs, examples)
    sums = {key: np.array([sum(each[key] for each in statistics)]) for key in statistics[0]}
    return {key: float(score[0]) for key, score in Accuracy().aggregate(sums, len(outputs)).items()}


def test_facts_are_counted_by_kind_and_errors_by_category():
    found = scores("Ours gets 82.4 F1. Alpha gets 88.8 F1. Alpha beats Beta. Zeta beats Beta.", "Beta beats Alpha.")
    assert (found["supported-facts"], found["contradicted-facts"], found["contradicted-share"]) == (1, 1, 50)
    assert (found["supported-descriptive"], found["contradicted-inferred"], found["undecided-share"]) == (0.5, 0.5, 20)
    assert (found["number-errors"], found["word-errors"], found["name-errors"]) == (0.5, 0.5, 0)


def test_silence_does_not_look_like_accuracy():
    found = scores("", "Table 1 shows the results.")
    assert (found["supported-facts"], found["fact-f1"]) == (0, 0)
    assert math.isnan(found["contradicted-share"])


def test_a_repeated_fact_counts_once_however_it_is_worded():
    found = scores("Ours gets 82.4 F1. The F1 of our model is 82.4. Ours beats Beta. Beta is worse than ours.")
    assert found["supported-facts"] == 2


@pytest.mark.parametrize(
    ("output", "f1"),
    [
        ("With an F1 of 82.4, ours has a higher F1 than Beta.", 100),
        ("Ours gets 82.4 F1.", 200 / 3),
        ("Ours gets 82.4 F1. Ours has a lower F1 than Beta.", 50),
        ("Ours gets 82.4 F1. Alpha gets 80.1 F1. Beta gets 81.0 F1.", 40),
        ("82.4 81.0 80.1", 0),
    ],
)
def test_fact_f1_rewards_the_references_facts_and_nothing_else(output, f1):
    assert scores(output)["fact-f1"] == pytest.approx(f1)


def test_praise_that_fits_any_table_earns_less_than_naming_the_fact():
    reference = ["Ours outperforms Beta."]
    praise = "Our model outperforms the other models."
    assert scores("Ours beats Beta.", references=reference)["fact-f1"] == 100
    assert scores(praise, references=reference)["fact-f1"] == pytest.approx(25)
    assert scores(f"{praise} It is the best.", references=reference)["fact-f1"] < 25
    assert scores(praise, references=[praise])["fact-f1"] == pytest.approx(25)
    assert scores("Ours beats Beta.", references=[praise])["fact-f1"] == 100


@pytest.mark.parametrize("output", ["Our model is best.", "Our model is best by 2.5.", "Ours has the best F1."])
def test_a_sentence_that_needs_no_table_earns_at_most_a_quarter(output):
    assert 0 < scores(output, references=["Our model is best."])["fact-f1"] <= 25


def test_only_fact_f1_reads_the_reference():
    one, other = (scores(REFERENCE, references=[text]) for text in (REFERENCE, "No facts here."))
    assert one.pop("fact-f1") == 100
    assert math.isnan(other.pop("fact-f1"))
    assert one == other
