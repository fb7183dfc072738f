"""What Fact F1 promises, on seeded tables and through the checker as it ships."""

from functools import cache
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.fact_f1 import fact_score
from numnlg.baseline import baseline_class, baseline_names
from numnlg.tables import Table

SYSTEMS = ("BiLSTM", "CRF", "Transformer", "CNN", "SVM", "BERT", "ELMo", "GRU")
MEASURES = ("F1", "Accuracy", "BLEU", "ROUGE", "MRR")
SEEDS = range(12)


class Case:
    """A table whose last row is "Ours" and leads one time in three, as in papers, with a careful text about it."""

    def __init__(self, seed):
        random = Random(seed)
        self.measures = random.sample(MEASURES, 3)
        names = [*random.sample(SYSTEMS, random.randint(3, 5)), "Ours"]
        self.ranking = random.sample(names[:-1], len(names) - 1)
        self.ranking.insert(seed % 3, "Ours")
        columns = [sorted(random.sample(range(400, 900), len(names)), reverse=True) for _ in self.measures]
        self.values = {name: [column[place] / 10 for column in columns] for place, name in enumerate(self.ranking)}
        self.table = Table.build(
            name="Table 1",
            caption="Results on the test set.",
            row_headers=names,
            column_headers=self.measures,
            contents=[[f"{value:.1f}" for value in self.values[name]] for name in names],
            metrics=self.measures,
            targets=["Ours"],
        )
        self.checker = Checker(self.table)

    def careful(self, wrong=0):
        """The first `wrong` of its four sentences have a false number."""
        (leader, *_, last), (one, other, _) = self.ranking, self.measures
        rival = self.ranking[1] if leader == "Ours" else "Ours"
        top, near, low = (self.values[name] for name in (leader, rival, last))
        off = [3.3 * (place < wrong) for place in range(4)]
        return (
            f"{leader} achieves the best {one}, with {top[0] + off[0]:.1f}. "
            f"It outperforms {last} by {top[0] - low[0] + off[1]:.1f} points of {one}. "
            f"On {other}, {leader} is {top[1] - near[1] + off[2]:.1f} points ahead of {rival}. "
            f"{rival} has a lower {one} than {leader}, at {near[0] - off[3]:.1f}."
        )

    def output(self, name):
        return baseline_class(name)(name).generate([self.table])[0]

    def cells(self, names):
        cells = ((name, *cell) for name in names for cell in zip(self.values[name], self.measures, strict=True))
        return " ".join(f"{name} scores {value:.1f} on {measure}." for name, value, measure in cells)


case_of = cache(Case)


@cache
def f1(seed, text):
    checker = case_of(seed).checker
    return fact_score(text, checker.check(text), checker.schema).f1


def scores(write):
    return [f1(seed, write(case_of(seed))) for seed in SEEDS]


def mean(write):
    return fmean(scores(write))


def template(case):
    return case.output("template")


@pytest.mark.parametrize("base", [Case.careful, template])
def test_a_false_claim_costs_more_than_a_true_one_adds(base):
    def with_claim(error):
        def write(case):
            name = case.ranking[1]
            return f"{base(case)} {name} scores {case.values[name][2] + error:.1f} on {case.measures[2]}."

        return write

    def with_ranking(case):
        return f"{base(case)} {case.ranking[1]} is the runner-up on {case.measures[2]}."

    gain = max(0, mean(with_claim(0)) - mean(base), mean(with_ranking) - mean(base))
    assert mean(base) - mean(with_claim(3.3)) > gain


@pytest.mark.parametrize(
    "addition",
    [
        Case.careful,
        lambda case: f"In terms of {case.measures[0]}, {case.ranking[0]} is better than all other systems.",
        lambda case: "Our model performs best, which demonstrates the effectiveness of our approach.",
        lambda case: case.table.caption,
    ],
    ids=["repeated", "reworded", "praise", "caption"],
)
def test_saying_nothing_new_does_not_raise_the_score(addition):
    # The reader sees neighbouring sentences, so a verdict may change with them.
    assert mean(lambda case: f"{case.careful()} {addition(case)}") <= mean(Case.careful) + 0.01


@pytest.mark.parametrize("listed", [lambda case: [], lambda case: ["Ours"], lambda case: case.ranking])
@pytest.mark.parametrize(
    "guess",
    [
        lambda case: "Our model is the best.",
        lambda case: "Our model may well outperform the baselines in some cases.",
        lambda case: " ".join(f"{name} is the best." for name in sorted(case.ranking)),
    ],
    ids=["ours", "hedged", "everybody"],
)
def test_guesses_stay_well_below_the_template(guess, listed):
    assert mean(lambda case: f"{guess(case)} {case.cells(listed(case))}") < 0.6 * mean(template)


def test_careful_texts_beat_the_template_by_far():
    assert mean(Case.careful) > 1.3 * mean(template) > 0


@pytest.mark.parametrize("name", [name for name in baseline_names() if name.startswith("control-")])
def test_only_the_ceiling_is_above_a_careful_text(name):
    assert (mean(lambda case: case.output(name)) > mean(Case.careful)) == (name == "control-key-facts")


def test_the_score_falls_with_every_claim_that_is_corrupted():
    means = [mean(lambda case, wrong=wrong: case.careful(wrong)) for wrong in range(5)]
    assert all(before > after for before, after in pairwise(means))
    assert means[-1] < means[0] / 4
