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
    found = scores("Ours gets 82.4 F1. Alpha gets 88.8 F1. Alpha beats Beta.", "Beta beats Alpha.")
    assert (found["supported-facts"], found["contradicted-facts"], found["contradicted-share"]) == (1, 1, 50)
    assert (found["supported-descriptive"], found["contradicted-inferred"], found["undecided-share"]) == (0.5, 0.5, 0)
    assert (
        scores("Ours gets 82.4 F1. The difference between Ours and Beta is statistically significant.")[
            "undecided-share"
        ]
        > 0
    )
    assert (found["number-errors"], found["word-errors"], found["name-errors"]) == (0.5, 0.5, 0)


def test_silence_does_not_look_like_accuracy():
    found = scores("", "Table 1 shows the results.")
    assert [found[key] for key in ("supported-facts", "fact-f1", "fact-precision", "fact-recall")] == [0] * 4
    assert math.isnan(found["contradicted-share"])


def test_a_repeated_fact_counts_once_however_it_is_worded():
    found = scores("Ours gets 82.4 F1. The F1 of our model is 82.4. Ours beats Beta. Beta is worse than ours.")
    assert found["supported-facts"] == 2


def test_the_worked_example_of_the_docs():
    text = "Ours has the best F1, 82.4. Beta comes second with 81.0."
    found = scores(text)
    assert (found["fact-precision"], found["fact-recall"]) == pytest.approx((100, 400 / 7))
    assert found["fact-f1"] == pytest.approx(72.7, abs=0.05)
    found = scores(f"{text} Alpha has a recall of 75.0.")
    assert (found["fact-precision"], found["fact-recall"]) == pytest.approx((80, 200 / 7))
    assert found["fact-f1"] == pytest.approx(42.1, abs=0.05)


def test_a_systems_fact_f1_is_the_mean_over_its_texts():
    assert scores(REFERENCE, "")["fact-f1"] == pytest.approx(scores(REFERENCE)["fact-f1"] / 2)


def test_no_score_reads_the_reference():
    one, other = (scores("Ours has the best F1, 82.4.", references=[text]) for text in (REFERENCE, ""))
    assert one["fact-f1"] > 0
    assert one == pytest.approx(other, nan_ok=True)
