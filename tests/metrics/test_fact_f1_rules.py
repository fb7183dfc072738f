"""The rules of Fact F1, on claims that are given as data, so that no reader has a say."""

from dataclasses import replace
from string import ascii_letters

import pytest

from numnlg.accuracy.findings import Finding
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.checker import Checked
from numnlg.accuracy.result_tables.claims import Amount, Cells, Compare, Gap, Outside, Rank, Value
from numnlg.accuracy.result_tables.fact_f1 import PARAGRAPH, fact_score
from numnlg.accuracy.result_tables.key_facts import topics
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import verify
from numnlg.tables.reading import read_table

TABLE = read_table("Model,F1,Recall\nAlpha,70.0,60.0\nBeta,75.0,65.0\nGamma,81.0,71.5\nOmega,82.4,73.2")
ALPHA, BETA, GAMMA, OMEGA = range(4)
VERDICTS = {Outcome.HOLDS: "supported", Outcome.UNCLEAR: "unverifiable", Outcome.FAILS: "contradicted"}


def at(row, column=0):
    return Cells((row,), (column,))


def best(row, **fields):
    return Rank(own=at(row), rival=Cells(tuple(set(range(4)) - {row}), (0,)), direction="better", **fields)


def beats(row, rival):
    return Compare(own=at(row), rival=at(rival), direction="better")


def value(row, column=0):
    return Value(own=at(row, column), amount=Amount(TABLE.rows[row][column].number, 1))


def gap(row, rival, column=0):
    amount = Amount(round(TABLE.rows[row][column].number - TABLE.rows[rival][column].number, 1), 1)
    return Gap(own=at(row, column), rival=at(rival, column), amount=amount)


def checked(claim, sentence, table=TABLE, start=0):
    result = verify(claim, Schema(table))
    cells = tuple({(cell.row, cell.column) for cell in result.cells})
    return Checked(Finding(start, start, "", VERDICTS[result.outcome], cells=cells), claim, sentence)


def score(*sentences, also=(), table=TABLE):
    """Each sentence is a list of claims, and one letter of the text."""
    found = [checked(claim, ascii_letters[i], table, i) for i, claims in enumerate(sentences) for claim in claims]
    return fact_score(ascii_letters, [*found, *also], Schema(table))


@pytest.mark.parametrize(
    ("sentences", "key_facts"),
    [
        ([[best(OMEGA)]], 0.5),
        ([[best(OMEGA), value(OMEGA)]], 2),
        ([[best(OMEGA)], [value(OMEGA)]], 2),
        ([[best(OMEGA)], [value(OMEGA)], [value(ALPHA)], [value(BETA)], [value(GAMMA)]], 0.625),
        ([[best(OMEGA), value(GAMMA)]], 0.5),
        ([[value(OMEGA)], [value(GAMMA)]], 0),
        ([[best(OMEGA), Value(own=at(OMEGA), amount=Amount(0, bound="above"))]], 0.5),
        ([[best(OMEGA, extent="some")]], 0),
        ([[best(ALPHA, negated=True)]], 0),
        ([[beats(OMEGA, ALPHA)]], 0),
        ([[Rank(own=at(OMEGA), rival=at(OMEGA, 1), direction="higher")]], 0),
        ([[beats(OMEGA, GAMMA)]], 0.5),
        ([[best(GAMMA, place=2), value(GAMMA)]], 2),
        ([[gap(OMEGA, ALPHA), value(OMEGA)]], 0),
        ([[gap(BETA, ALPHA), beats(BETA, ALPHA)]], 0),
        ([[best(OMEGA), gap(OMEGA, ALPHA), gap(ALPHA, OMEGA)]], 2),
        ([[best(OMEGA), gap(OMEGA, ALPHA), gap(OMEGA, BETA), gap(OMEGA, ALPHA, 1)]], 3),
        ([[best(OMEGA), beats(OMEGA, GAMMA), gap(OMEGA, GAMMA)]], 2.5),
        (
            [
                [best(OMEGA), value(OMEGA), gap(OMEGA, ALPHA), gap(OMEGA, BETA, 1)],
                [beats(OMEGA, GAMMA), gap(OMEGA, GAMMA), value(GAMMA)],
            ],
            7,
        ),
    ],
)
def test_recall_counts_the_key_facts_that_are_stated(sentences, key_facts):
    found = score(*sentences)
    assert (found.precision, found.recall) == pytest.approx((1, key_facts / 7))


def test_a_false_claim_halves_recall_and_an_undecided_one_counts_by_its_chance():
    assert score([best(OMEGA)], [best(ALPHA)], [best(BETA)]).recall == pytest.approx(0.5 / 7 / 4)
    guess = checked(best(ALPHA), "guess")
    doubted = replace(guess, finding=replace(guess.finding, verdict="unverifiable", probability=0.5))
    found = score([best(OMEGA)], also=[doubted])
    assert (found.precision, found.recall) == pytest.approx((0.5, 0.5**0.5 * 0.5 / 7))


def test_what_is_said_again_or_follows_from_a_wider_claim_does_not_raise_precision():
    assert score([best(OMEGA)], [Outside()]).precision == 0.5
    assert score([best(OMEGA)], [Outside()], [beats(OMEGA, ALPHA)]).precision == 0.5
    assert score([best(OMEGA)], [Outside()], [best(OMEGA)]).precision == pytest.approx(1 / 3)


def test_more_claims_than_a_paragraph_holds_dilute_recall():
    assert score([best(OMEGA)] * PARAGRAPH).recall == pytest.approx(0.5 / 7)
    assert score([best(OMEGA)] * PARAGRAPH * 2).recall == pytest.approx(0.5 / 14)


def test_claims_that_are_copied_from_the_caption_are_not_the_texts():
    schema, found = Schema(replace(TABLE, caption="Results. Omega is the best.")), [checked(best(OMEGA), "")]
    assert fact_score("omega is the best .", found, schema).f1 == 0
    assert fact_score("omega wins .", found, schema).f1 > 0


@pytest.mark.parametrize(
    ("text", "targets", "expected"),
    [
        ("Model,WER\nA,9\nB,12\nC,15", (), [[(0, 0)], [(1, 0)]]),
        ("Model,WER\nA,9\nB,12\nC,15", ("C",), [[(0, 0)], [(2, 0)]]),
        ("Model,F1\nA,9\nB,12\nOurs,7\nHuman,99", (), [[(1, 0)], [(2, 0)]]),
        ("Model,Precision,Recall,F1\nA,9,1,2\nB,5,5,5", (), [[(1, 1), (1, 2)], [(0, 0)]]),
        ("Model,F1,Params\nA,9,100M\nB,12,300M", (), [[(1, 0)]]),
        ("Model,F1\nA,9\nB,9", (), []),
    ],
)
def test_the_topics_are_the_leader_the_other_winners_and_the_challengers(text, targets, expected):
    assert [sorted(each.results) for each in topics(Schema(replace(read_table(text), targets=targets)))] == expected


def test_where_nothing_competes_the_values_are_the_key_facts():
    table = read_table("Model,F1,Recall\nAlpha,70.0,60.0")
    assert score([value(ALPHA)], table=table).recall == 0.5
    assert score(table=replace(table, rows=(), row_headers=())).f1 == 0
