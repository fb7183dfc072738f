from itertools import pairwise

import numpy as np
import pytest
from scipy import linalg, stats

import numnlg
from numnlg.metrics import Metric, MetricResult, ScoreSpec
from numnlg.metrics.comparison import compare_many, largest_differences
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.permutation import swapped_differences
from numnlg.metrics.significance import differs_from, holm, permutation_p, rank_groups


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


def p_of(a, b):
    return permutation_p(swapped_differences(a, b)[a.metric.name], a.metric.tolerance)


def best_first(results):
    return sorted(results, key=lambda each: -each.totals["rouge-l"])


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
    assert found.permutation_p == pytest.approx(stats.ttest_rel(a, b).pvalue, abs=0.01)
    assert (found.wins, found.ties, found.losses) == (np.sum(a > b), 0, np.sum(a < b))


@pytest.mark.parametrize(("examples", "fewest"), [(2, 0), (5, 0), (10, 12), (135, 12)])
def test_equally_good_systems_differ_at_most_one_time_in_twenty(examples, fewest):
    pairs = np.random.RandomState(0).gamma(4, 5, (400, 2, examples))
    assert fewest <= sum(p_of(*map(result, pair)) < 0.05 for pair in pairs) <= 28 * bool(fewest)


@pytest.mark.parametrize("examples", [10, 135])
def test_one_board_of_equals_in_twenty_has_a_second_rank(examples):
    boards = np.random.RandomState(0).gamma(4, 5, (200, 20, examples))
    assert 1 <= sum(2 in rank_groups(best_first(map(result, board)), "rouge-l") for board in boards) <= 16


@pytest.mark.parametrize("examples", [6, 10, 135])
def test_a_large_board_parts_plain_differences(examples):
    best, worst = result([100] * examples), result([0] * examples)
    assert rank_groups([best] * 2 + [worst] * 500, "rouge-l") == [1] * 2 + [2] * 500
    assert differs_from(best, [best, *[worst] * 30], "rouge-l") == [False, *[True] * 30]


def test_corpus_bleu_gets_the_exact_p_of_trading_the_texts(sample, outputs):
    from sacrebleu import corpus_bleu

    texts = [outputs[:5], [" ".join(text.split()[3:17]) for text in sample.references[:5]]]
    a, b = (numnlg.score(dict(zip(sample.ids, each, strict=False)), sample, ["bleu"], partial=True) for each in texts)

    def difference(*rows):
        ours, theirs = ([texts[row // 5][row % 5] for row in each] for each in rows)
        first, second = (corpus_bleu(each, [sample.references[:5]], lowercase=True).score for each in (ours, theirs))
        return abs(first - second)

    exact = stats.permutation_test(
        (range(5), range(5, 10)), difference, permutation_type="samples", alternative="greater"
    )
    assert numnlg.compare(a, b)["bleu"].permutation_p == pytest.approx(exact.pvalue)


def test_a_share_of_a_few_claims_takes_no_rank_of_its_own():
    def share(wrong):
        decided = np.array([1.0] * 4 + [0.0] * 131)
        return MetricResult(Share(), "", {"wrong": wrong * decided, "decided": decided})

    assert rank_groups([share(0), share(1)], "share") == [1, 1]


@pytest.mark.parametrize("rounding", [0, 1e-8])
def test_identical_systems_have_p_one(sample, rounding):
    a, b = (evaluation(sample, result(noise(0) + shift)) for shift in (0, rounding))
    found = numnlg.compare(a, b)["rouge-l"]
    assert (found.wilcoxon_p, found.permutation_p, found.ties, found.significant) == (1, 1, 135, False)


@pytest.mark.parametrize(("examples", "p"), [(1, 1), (2, 0.5), (5, 1 / 16), (6, 1 / 32)])
def test_winning_every_example_counts_from_six_examples(sample, examples, p):
    a, b = result(90 + np.arange(examples)), result([10] * examples)
    found = numnlg.compare(evaluation(sample, a), evaluation(sample, b))["rouge-l"].to_json()
    assert (found["permutation_p"], found["bootstrap_p"], found["significant"]) == (p, p, examples == 6)
    assert rank_groups([a, b], "rouge-l") == [1, 1 + (examples == 6)]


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
    assert together["rouge-l"].permutation_p == pytest.approx(2 * alone.permutation_p)


def test_a_group_ends_where_a_system_is_worse_than_its_leader_not_its_neighbour():
    # The standard error of a difference is 0.625, so one step down is not significant and two are.
    ordered = [result(5 * linalg.hadamard(128)[n + 1] + 30 - n) for n in range(5)]
    assert all(p_of(a, b) > 0.05 for a, b in pairwise(ordered))
    assert rank_groups(ordered, "rouge-l") == [1, 1, 2, 2, 3]


def test_examples_are_ordered_by_the_size_of_their_gap(sample):
    a, b = evaluation(sample, result([5, 5, 5])), evaluation(sample, result([4, 5, 9]))
    assert largest_differences(a, b, "rouge-l") == [("2", -4), ("0", 1)]


def test_results_on_different_examples_are_not_compared(sample, outputs):
    part = numnlg.score({sample.ids[0]: "a"}, sample, ["bleu"], partial=True)
    with pytest.raises(numnlg.InputError, match="same examples"):
        numnlg.compare(part, numnlg.score(outputs, sample, ["bleu"]))
