"""By simulation: how often equally good systems with several runs are called different. Needs no data."""

import numpy as np

from numnlg.metrics import MetricResult, metric_of
from numnlg.metrics.permutation import swapped_differences
from numnlg.metrics.runs import mean_result
from numnlg.metrics.significance import ALPHA, paired_p, permutation_p

KEY, EXAMPLES, TRIALS, SWAPS = "rouge-l", 135, 1000, 500
RANDOM = np.random.RandomState(0)


def system(runs, seed_effect):
    """Its scores vary by 5 with the table, by 5 more in each output, and by `seed_effect` with the run."""
    scores = RANDOM.normal(50, 5, EXAMPLES) + RANDOM.normal(0, 5, (runs, EXAMPLES))
    scores += RANDOM.normal(0, seed_effect, (runs, 1))
    return mean_result([MetricResult(metric_of(KEY), "", {KEY: run}) for run in scores])


def told_apart(runs, seed_effect):
    a, b = system(runs, seed_effect), system(runs, seed_effect)
    swapped = swapped_differences(a, b, SWAPS)[KEY]
    return permutation_p(swapped, a.metric.tolerance) < ALPHA, paired_p(a, b, KEY, swapped) < ALPHA


for seed_effect in (0, 1, 3):
    for runs in (2, 3, 5):
        tables, both = np.mean([told_apart(runs, seed_effect) for _ in range(TRIALS)], axis=0)
        print(f"seed effect {seed_effect}, {runs} runs: {tables:.1%} by the tables alone, {both:.1%} with the runs")
