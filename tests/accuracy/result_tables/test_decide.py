"""The decision, on readings that are given to it."""

from dataclasses import dataclass

import pytest

from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.claims import Amount, Cells, Compare, Value
from numnlg.accuracy.result_tables.reading import Reading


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
        ([(value(2), 0.55), (value(3), 0.44)], "", "supported"),
        ([(value(2), 0.95), (value(3), 0.03)], "", "unverifiable"),
        ([(beats(1), 0.99)], "", "supported"),
        ([(beats(3), 0.995)], "", "contradicted"),
        ([(beats(3), 0.55), (beats(1), 0.44)], "", "unverifiable"),
    ],
)
def test_an_accusation_needs_every_plausible_reading_to_fail(tables, alternatives, doubt, verdict):
    reader = Given(Reading(0, 4, tuple(alternatives), doubt=doubt))
    (checked,) = Checker(tables["qa"], reader=reader).check("72.5")
    assert checked.finding.verdict == verdict
