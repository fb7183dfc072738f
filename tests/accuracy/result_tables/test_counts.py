import pytest

from numnlg.accuracy.result_tables.claims import Cells, Compare
from numnlg.accuracy.result_tables.reader.counts import recounted, stated_counts
from numnlg.accuracy.result_tables.reader.tokens import read_sentences
from numnlg.accuracy.result_tables.schema import Schema


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("It wins on all three sets.", {3}),
        ("It wins on both sets.", {2}),
        ("It wins on both Chats and Patents.", set()),
        ("It wins with the three-layer encoder.", set()),
        ("It wins, and all four baselines are slow.", set()),
    ],
)
def test_the_counts_in_a_claims_clause(tables, text, counts):
    (sentence,) = read_sentences(text, Schema(tables["qa"]).abbreviations)
    assert stated_counts(sentence.tokens, 1, {1}) == counts


def test_a_stated_count_favours_the_readings_with_that_many_lines(tables):
    def beats(*rows):
        return Compare(own=Cells((3,), (0,)), rival=Cells(rows, (0,)), direction="better")

    chances = recounted({beats(0): 0.6, beats(0, 1, 2): 0.4}, {3}, Schema(tables["qa"]))
    assert chances[beats(0, 1, 2)] > 0.75
    assert sum(chances.values()) <= 1
