"""The decision, on readings that are given to it."""

from dataclasses import dataclass

import pytest

from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.claims import Amount, Cells, Compare, Value
from numnlg.accuracy.result_tables.evidence import weighed
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import verify


def value(row):
    return Value(own=Cells((row,), (1,)), amount=Amount(72.5, 1))


def beats(row):
    return Compare(own=Cells((2,), (1,)), rival=Cells((row,), (1,)), direction="better")


@dataclass
class Given:
    reading: Reading
    signature = "given"

    def read(self, text, table):
        return [self.reading]


@pytest.mark.parametrize(
    ("alternatives", "doubt", "verdict"),
    [
        ([(value(3), 0.99)], "", "supported"),
        ([(value(2), 0.995)], "", "contradicted"),
        ([(value(2), 0.995)], "the sentence cites another table", "unverifiable"),
        ([(value(3), 0.8), (value(2), 0.19)], "", "supported"),
        ([(value(2), 0.59), (value(3), 0.1)], "", "unverifiable"),
        ([(beats(1), 0.99)], "", "supported"),
        ([(beats(3), 0.995)], "", "contradicted"),
        ([(beats(3), 0.55), (beats(1), 0.44)], "", "unverifiable"),
    ],
)
def test_an_accusation_needs_every_plausible_reading_to_fail(tables, alternatives, doubt, verdict):
    reader = Given(Reading(0, 4, tuple(alternatives), doubt=doubt))
    (checked,) = Checker(tables["qa"], reader=reader).check("72.5")
    assert checked.finding.verdict == verdict


@pytest.mark.parametrize(("sentence", "row"), [((0, 20), 2), ((20, 40), 3)])
def test_a_cell_that_one_number_fits_is_not_meant_by_another_in_its_sentence(tables, sentence, row):
    def wrong(row):
        return Value(own=Cells((row,), (1,)), amount=Amount(68.9, 1))

    readings = [
        Reading(0, 4, ((value(3), 0.99),), (0, 20)),
        Reading(9, 13, ((wrong(3), 0.6), (wrong(2), 0.4)), sentence),
    ]
    verified = [(each, [verify(claim, Schema(tables["qa"])) for claim, _ in each.alternatives]) for each in readings]
    assert weighed(verified)[1][0].fails.claim == wrong(row)
