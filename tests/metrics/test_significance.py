from itertools import pairwise

import numpy as np
import pytest
from scipy import linalg, stats

import numnlg
from numnlg.metrics import Metric, MetricResult, ScoreSpec
from numnlg.metrics.comparison import compare_many, largest_differences
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.significance import bootstrap_p, holm, rank_groups


class Share(Metric):
    name = "share"
    scores = (ScoreSpec("share", "Share", "Wrong over decided.", higher_is_better=False),)

    def statistics(self, outputs, examples):
        raise NotImplementedError

    def aggregate(self, sums, count):
        return {"share": sums["wrong"] / sums["decided"]}


def result(values):
    return MetricResult(numnlg.metrics.metric_of("rouge-l"), "", {"rouge-l": np.array(values, dtype=float)})


def evaluation(sample, found):
    count = len(next(iter(found.statistics.values())))
    return Evaluation(sample.id, tuple(map(str, range(count))), {found.metric.name: found})


def noise(seed):
    return np.random.RandomState(seed).normal(20, 5, 135)


def centred(seed):
    return noise(seed) - noise(seed).mean()


def test_the_interval_agrees_with_scipys_and_never_moves():
    estimate = result(noise(0)).estimates["rouge-l"]
    expected = stats.bootstrap((noise(0),), np.mean, method="percentile", rng=0).confidence_interval
    assert (estimate.low, estimate.high) == pytest.approx(expected, abs=0.06)
    assert estimate == result(noise(0)).estimates["rouge-l"]


def test_comparison_agrees_with_scipys_tests(sample):
    a, b = noise(1), noise(1) + centred(2) - 0.8
    found = numnlg.compare(evaluation(sample, result(a)), evaluation(sample, result(b)))["rouge-l"]
    assert found.difference.value == pytest.approx(0.8)
    assert found.wilcoxon_p == pytest.approx(stats.wilcoxon(a, b).pvalue)
    assert found.bootstrap_p == pytest.approx(stats.ttest_rel(a, b).pvalue, abs=0.01)
    assert (found.wins, found.ties, found.losses) == (np.sum(a > b), 0, np.sum(a < b))


def test_equally_good_systems_differ_about_one_time_in_twenty():
    alarms = sum(bootstrap_p(result(noise(n)), result(noise(n + 1000)), "rouge-l") < 0.05 for n in range(200))
    assert 4 <= alarms <= 18


@pytest.mark.parametrize("rounding", [0, 1e-8])
def test_identical_systems_have_p_one(sample, rounding):
    a, b = (evaluation(sample, result(noise(0) + shift)) for shift in (0, rounding))
    found = numnlg.compare(a, b)["rouge-l"]
    assert (found.wilcoxon_p, found.bootstrap_p, found.ties, found.significant) == (1, 1, 135, False)


def test_one_example_proves_nothing():
    assert bootstrap_p(result([90]), result([10]), "rouge-l") == 1


def test_a_share_of_nothing_is_undefined_and_lower_can_be_better(sample):
    def share(wrong, decided):
        statistics = {"wrong": np.array(wrong, float), "decided": np.array(decided, float)}
        return evaluation(sample, MetricResult(Share(), "", statistics))

    silent, good, bad = share([0, 0, 0], [0, 0, 0]), share([0, 1, 0], [2, 2, 0]), share([2, 2, 1], [2, 2, 1])
    assert silent.scores == {"share": None}
    assert numnlg.compare(silent, good) == {}
    found = numnlg.compare(good, bad)["share"]
    assert (found.a, found.wins, found.ties, found.losses) == (0.25, 2, 0, 0)


def test_holm_is_monotone_and_capped():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9, 0.7]) == pytest.approx([0.05, 0.12, 0.12, 0.03, 1, 1])


def test_many_comparisons_are_corrected(sample):
    a, b = evaluation(sample, result(noise(1))), evaluation(sample, result(noise(1) + centred(2) - 0.8))
    alone, (together, _) = numnlg.compare(a, b)["rouge-l"], compare_many(a, [b, a])
    assert together["rouge-l"].wilcoxon_p == pytest.approx(2 * alone.wilcoxon_p)
    assert together["rouge-l"].bootstrap_p == pytest.approx(2 * alone.bootstrap_p)


def test_a_group_ends_where_a_system_is_worse_than_its_leader_not_its_neighbour():
    # The standard error of a difference is 0.625, so one step down is not significant and two are.
    ordered = [result(5 * linalg.hadamard(128)[n + 1] + 30 - n) for n in range(5)]
    assert all(bootstrap_p(a, b, "rouge-l") > 0.05 for a, b in pairwise(ordered))
    assert rank_groups(ordered, "rouge-l") == [1, 1, 2, 2, 3]


def test_examples_are_ordered_by_the_size_of_their_gap(sample):
    a, b = evaluation(sample, result([5, 5, 5])), evaluation(sample, result([4, 5, 9]))
    assert largest_differences(a, b, "rouge-l") == [("2", -4), ("0", 1)]


def test_results_on_different_examples_are_not_compared(sample, outputs):
    part = numnlg.score({sample.ids[0]: "a"}, sample, ["bleu"], partial=True)
    with pytest.raises(numnlg.InputError, match="same examples"):
        numnlg.compare(part, numnlg.score(outputs, sample, ["bleu"]))
