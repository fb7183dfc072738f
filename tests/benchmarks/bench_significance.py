"""By simulation: how often equally good systems are called different, and whether plain differences are found.

Needs no data. `python bench_significance.py 0.1` runs a tenth of the trials.
"""

import sys
import time

import numpy as np

from numnlg.metrics import MetricResult, metric_of
from numnlg.metrics.permutation import swapped_differences
from numnlg.metrics.significance import ALPHA, permutation_p, rank_groups

SCALE = float(sys.argv[1]) if len(sys.argv) > 1 else 1
RANDOM = np.random.RandomState(0)
FACTS = metric_of("contradicted-share")


def mean(ease):
    """Skewed, as overlap scores are."""
    return {"rouge-l": ease * RANDOM.gamma(4, 5, ease.size)}


def corpus_bleu(ease):
    length = RANDOM.poisson(40, ease.size) + 4
    counts = {"reference-tokens": np.round(45 * ease)}
    for order, rate in enumerate((0.35, 0.12, 0.05, 0.02), 1):
        counts[f"total-{order}"] = length - order + 1
        counts[f"matches-{order}"] = RANDOM.binomial(length - order + 1, np.minimum(1, rate * ease))
    return counts


def share(ease, claims=1.0):
    counts = {spec.key: np.zeros(ease.size) for spec in FACTS.scores}
    counts |= {name: np.zeros(ease.size) for name in ("undecided", "reference-has-fact")}
    return counts | {f"{verdict}-inferred": RANDOM.poisson(claims * ease) for verdict in ("supported", "contradicted")}


KINDS = {
    "a mean": ("rouge-l", mean),
    "corpus BLEU": ("bleu", corpus_bleu),
    "a share": ("contradicted-share", share),
    "a share of few claims": ("contradicted-share", lambda ease: share(ease, 0.05)),
}


def result(key, statistics):
    return MetricResult(metric_of(key), "", {name: np.asarray(row, float) for name, row in statistics.items()})


def equals(key, draw, systems, examples):
    """Equally good systems, best first. They find the same examples easy."""
    ease = RANDOM.uniform(0.5, 1.5, examples)
    drawn = [result(key, draw(ease)) for _ in range(systems)]
    return sorted((each for each in drawn if np.isfinite(each.totals[key])), key=lambda each: -each.totals[key])


def pair_differs(key, draw, examples):
    pair = equals(key, draw, 2, examples)
    return len(pair) == 2 and permutation_p(swapped_differences(*pair)[key], 1e-6) < ALPHA


def board_splits(key, draw, systems, examples):
    return 2 in rank_groups(equals(key, draw, systems, examples), key)


def rate(trials, happens, *arguments):
    trials = max(1, round(trials * SCALE))
    return f"{np.mean([happens(*arguments) for _ in range(trials)]):.1%} of {trials}"


for kind, model in KINDS.items():
    print(f"Equally good systems, on {kind}", flush=True)
    for examples in (2, 5, 10, 30, 135):
        print(f"  {examples} examples, pairs called different: {rate(2000, pair_differs, *model, examples)}")
    for examples in (10, 135):
        for systems, trials in ((5, 1000), (20, 1000), (100, 200)):
            split = rate(trials, board_splits, *model, systems, examples)
            print(f"  {examples} examples, boards of {systems} with a second rank: {split}", flush=True)

print("Half the systems score about 80, and half about 20")
for examples in (10, 135):
    for systems in (2, 20, 502, 1000):
        levels = np.repeat([80, 20], systems // 2)
        board = [result("rouge-l", {"rouge-l": RANDOM.normal(level, 5, examples)}) for level in levels]
        started = time.process_time()
        groups = rank_groups(sorted(board, key=lambda each: -each.totals["rouge-l"]), "rouge-l")
        parted = groups[systems // 2 - 1] < groups[systems // 2]
        seconds = time.process_time() - started
        print(f"  {examples} examples, {systems} systems: parted {parted}, {groups[-1]} ranks, {seconds:.2f} s of CPU")
