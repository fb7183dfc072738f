"""Scores, intervals and tests over several runs."""

import numpy as np
import pytest
from scipy import stats

import numnlg
from numnlg.metrics import MetricResult, metric_of
from numnlg.metrics.evaluation import Evaluation
from numnlg.metrics.permutation import swapped_differences
from numnlg.metrics.runs import mean_of_runs, mean_result, score_runs
from numnlg.metrics.significance import paired_p, permutation_p, rank_groups

KEY = "rouge-l"


def system(runs):
    return mean_result([MetricResult(metric_of(KEY), "", {KEY: np.array(run, float)}) for run in runs])


def compared(sample, a, b):
    ids = tuple(map(str, range(len(a[0]))))
    return numnlg.compare(*(Evaluation(sample.id, ids, {KEY: system(runs)}) for runs in (a, b)))[KEY]


def drawn(random, runs, seed_effect, examples=40):
    return 50 + random.normal(0, 5, (runs, examples)) + random.normal(0, seed_effect, (runs, 1))


def test_a_score_is_the_mean_of_the_runs_scores_even_at_corpus_level(sample, outputs):
    runs = [outputs, sample.references, ["No."] * len(sample)]
    alone = [numnlg.score(run, sample, ["bleu"]).scores["bleu"] for run in runs]
    bleu = score_runs(runs, sample, ["bleu"]).estimates["bleu"]
    assert bleu.runs == tuple(alone)
    assert (bleu.value, bleu.spread) == pytest.approx((np.mean(alone), np.std(alone, ddof=1)))
    assert (bleu.low, bleu.high) == (0, 100)


def test_a_run_in_which_a_share_is_undefined_is_left_out_of_its_mean(sample):
    silent = ["Hello."] * len(sample)
    share = score_runs([["EviNet reaches an F1 of 57.1.", *silent[1:]], silent], sample, ["accuracy"])
    estimate = share.estimates["contradicted-share"]
    assert (estimate.value, estimate.runs, estimate.spread) == (100, (100, None), None)


def test_identical_runs_are_worth_one(sample):
    a, b = drawn(np.random.RandomState(0), 2, 1)
    once, thrice = compared(sample, [a], [b]), compared(sample, [a] * 3, [b] * 2)
    assert (thrice.permutation_p, thrice.wilcoxon_p) == pytest.approx((once.permutation_p, once.wilcoxon_p))
    one, three = (system(runs).estimates[KEY] for runs in ([a], [a] * 3))
    assert (three.low, three.high, three.spread) == pytest.approx((one.low, one.high, 0))


def test_where_only_the_seed_matters_the_tests_are_students_and_welchs(sample):
    a, b = np.array([50.0, 53, 52]), np.array([47.0, 48, 51])
    found = compared(sample, *(np.repeat(means[:, None], 2000, axis=1) for means in (a, b)))
    welch = stats.ttest_ind(a, b, equal_var=False)
    assert (found.permutation_p, found.wilcoxon_p) == pytest.approx([welch.pvalue] * 2, abs=0.002)
    assert (found.difference.low, found.difference.high) == pytest.approx(welch.confidence_interval())
    estimate = system(np.repeat(a[:, None], 20, axis=1)).estimates[KEY]
    assert (estimate.low, estimate.high) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())


def test_where_the_seed_hardly_matters_the_tables_decide(sample):
    a, b = drawn(np.random.RandomState(1), 2, 0)
    close = compared(sample, [a - 0.001, a, a + 0.001], [b])
    assert close.permutation_p == pytest.approx(compared(sample, [a], [b]).permutation_p, abs=0.005)


def test_runs_that_differ_by_seed_fool_a_test_of_the_tables_but_not_this_one():
    random, over_tables, over_both = np.random.RandomState(0), 0, 0
    for _ in range(300):
        a, b = (system(drawn(random, 3, 3)) for _ in "ab")
        swapped = swapped_differences(a, b, 500)[KEY]
        over_tables += permutation_p(swapped, 1e-6) < 0.05
        over_both += paired_p(a, b, KEY, swapped) < 0.05
    assert over_tables > 120 and 3 <= over_both <= 21


def test_a_board_of_equals_that_differ_by_seed_has_one_rank_but_plain_gaps_part():
    def ranks(board):
        return rank_groups(sorted(map(system, board), key=lambda each: -each.totals[KEY]), KEY)

    random = np.random.RandomState(0)
    assert sum(2 in ranks([drawn(random, 3, 3) for _ in range(6)]) for _ in range(60)) <= 5
    singles = [drawn(random, 1, 0) - 30 for _ in range(30)]
    assert ranks([drawn(random, 2, 0.5), drawn(random, 3, 0.5), *singles])[:3] == [1, 1, 2]


@pytest.mark.parametrize("runs", [[], "text", None, [["one output"]] * 2, [["a"] * 10] * 51])
def test_what_is_no_list_of_runs_is_refused(sample, runs):
    with pytest.raises(numnlg.InputError):
        score_runs(runs, sample, ["length"])


def test_runs_on_other_examples_have_no_mean(sample, outputs):
    parts = [{id: "a"} for id in sample.ids[:2]]
    with pytest.raises(numnlg.InputError, match="Run 2 has other examples"):
        score_runs(parts, sample, ["length"], partial=True)
    with pytest.raises(numnlg.InputError, match="same examples"):
        mean_of_runs([numnlg.score(part, sample, ["length"], partial=True) for part in parts])
